#include "runtime/shortcuts/one_pile/window_rules.h"

#include <algorithm>
#include <numeric>

#include "runtime/schema/entail.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/one_pile/amounts.h"
#include "runtime/value/collections/list.h"

namespace grundy::one_pile {
namespace {

using schema::LinearMove;
using schema::Schema;
using schema::Term;
using schema::Terms;

/// Follows the moves from state to state. Each function gives false where the rules are not of this kind.
class WindowReader {
public:
    explicit WindowReader(const Pile& pile) : rules_{pile} {}

    bool saw_pile_grow = false;

    int state_for(std::vector<Value> coordinates) {
        const auto [entry, is_new] = rules_.numbers.emplace(make_list(coordinates), rules_.states.size());
        if (is_new) rules_.states.push_back({std::move(coordinates)});
        return entry->second;
    }

    /// `known` is the schema of the first state, or null.
    std::optional<WindowRules> read(const Subject& subject, const Schema* known) {
        constexpr std::size_t kMostStates = 256;
        for (int state = 0; state < std::ssize(rules_.states); ++state) {
            if (rules_.states.size() > kMostStates) return std::nullopt;
            const auto schema =
                known != nullptr
                    ? *known
                    : schema::read_schema(subject.machine, subject.game,
                                          {with_one_free(rules_.states[state].coordinates, rules_.pile.axis)});
            if (!schema || !add_state(state, *schema)) return std::nullopt;
        }
        return finish();
    }

    std::optional<WindowRules> read(const PileRules& lone) {
        const std::vector<Value> coordinates{Value::small(0)};
        for (const LinearMove& step : lone.steps) {
            if (!add_steps(state_for(coordinates), lone.pile.sizes, step, coordinates)) return std::nullopt;
        }
        return finish();
    }

private:
    std::optional<WindowRules> finish() {
        if (!number_rows() || !order_states()) return std::nullopt;
        return std::move(rules_);
    }

    /// A step or a verdict, before the origin is known.
    struct Draft {
        int state;
        Term condition;
        std::optional<Outcome> verdict = {};
        Integer taken = 0, least_size = 0;
        int next_state = 0;
    };

    bool add_state(int state, Schema schema) {
        const std::optional<Sizes> sizes = sizes_of(schema, rules_.pile);
        for (const auto& [condition, verdict] : std::exchange(schema.verdicts, {})) {
            const bool is_won = verdict == ir::Verdict::Win;
            drafts_.push_back({state, rules_.pile.turned(condition),
                               verdict == ir::Verdict::Draw ? Outcome::D : outcome_if_losing(!is_won)});
        }
        if (!sizes || !has_only_steps(schema)) return false;
        if (state == 0) rules_.pile.sizes = *sizes;
        for (schema::MoveSchema& move : std::exchange(schema.moves, {})) {
            // Constants go into the next state at once, as they need not be ints.
            std::vector<Value> next = rules_.states[state].coordinates;
            std::erase_if(move.changes, [&](const schema::Change& change) {
                if (change.axis == rules_.pile.axis || !change.value.is_constant()) return false;
                next[change.axis] = change.value.value();
                return true;
            });
            schema.moves = {std::move(move)};
            const auto steps = linear_moves(schema);
            if (!steps) return false;
            for (const LinearMove& step : *steps) {
                if (!add_steps(state, *sizes, rules_.pile.turned(step), next)) return false;
            }
        }
        return true;
    }

    bool add_steps(int state, const Sizes& sizes, const LinearMove& step, const std::vector<Value>& next) {
        constexpr std::int64_t kMostSteps = 20'000;
        Amounts choices(step.guard(), step.has_amount);
        const Term is_small = at_most(schema::amount(), WindowRules::kMostIfUnstated);
        if (!choices.bounds.highest && entails({}, step.guard(), is_small))
            choices.bounds.highest = WindowRules::kMostIfUnstated;
        const std::optional<Taken> taken = taken_by(step, rules_.pile.axis);
        const std::optional<Integer> count = choices.most_count();
        if (!taken || !count || !choices.bounds.highest || *count + std::ssize(drafts_) > kMostSteps) return false;
        bool is_fine = true;
        choices.for_each(*choices.bounds.highest, [&](const Integer& choice) {
            Draft draft{.state = state, .condition = {}, .taken = (*taken)(choice)};
            saw_pile_grow = saw_pile_grow || draft.taken < 0;
            is_fine = is_fine && draft.taken >= 0 && set_guard(draft, sizes, choices.on_position, choice) &&
                      set_next_state(draft, step, next, choice);
            drafts_.push_back(std::move(draft));
        });
        return is_fine;
    }

    bool set_guard(Draft& draft, const Sizes& sizes, const Terms& guard, const Integer& choice) const {
        Sizes legal{sizes.lowest, std::nullopt};
        Terms others;
        for (const Term& part : guard) {
            Term condition = substitute(part, schema::amount(), choice);
            if (!legal.narrow(condition, rules_.pile.term())) others.push_back(std::move(condition));
        }
        if (legal.highest) others.push_back(at_most(rules_.pile.term(), *legal.highest));
        draft.condition = all_of(std::move(others));
        draft.least_size = legal.lowest.value_or(0);
        return legal.lowest.has_value();
    }

    bool set_next_state(Draft& draft, const LinearMove& step, std::vector<Value> next, const Integer& choice) {
        for (const auto& [axis, change] : step.deltas) {
            if (axis == rules_.pile.axis) continue;
            const Term value = change.without(Term::axis(axis)).term();
            if (value.uses(schema::Op::Axis)) return false;
            next[axis] = evaluate(value, {.variables = {&choice, 1}});
        }
        draft.next_state = next.size() == 1 ? 0 : state_for(std::move(next));
        return true;
    }

    bool number_rows() {
        std::optional<Integer> origin;
        for (const Draft& draft : drafts_) {
            const Integer left = draft.least_size - draft.taken;
            if (!draft.verdict) origin = std::min(origin.value_or(left), left);
        }
        rules_.origin = origin.value_or(0);
        for (const Draft& draft : drafts_) {
            poll_budget();
            const std::optional<int> condition = add_condition(draft);
            if (!condition) return false;
            WindowRules::State& state = rules_.states[draft.state];
            if (draft.verdict) {
                state.endings.push_back({*condition, *draft.verdict});
                continue;
            }
            const Integer first = draft.least_size - rules_.origin;
            if (first > PeriodicCondition::kLatestStart) return false;
            state.steps.push_back({draft.taken.as_small(), first.as_small(), draft.next_state, *condition});
            rules_.window = std::max(rules_.window, draft.taken.as_small());
            rules_.turning_points.insert(first.as_small());
        }
        return true;
    }

    std::optional<int> add_condition(const Draft& draft) {
        if (draft.condition.is_true() && !draft.verdict) return WindowRules::kAlways;
        const Term size = rules_.pile.term();
        auto condition = PeriodicCondition::of(substitute(draft.condition, size, size + rules_.origin), size);
        if (!condition) return std::nullopt;
        rules_.turning_points.insert(condition->turning_points().begin(), condition->turning_points().end());
        rules_.cycle = std::lcm(rules_.cycle, condition->period());
        if (rules_.cycle > PeriodicCondition::kLongestPeriod) return std::nullopt;
        rules_.conditions.push_back(*std::move(condition));
        return std::ssize(rules_.conditions) - 1;
    }

    /// False if steps within one row can go round in a circle.
    bool order_states() {
        std::vector<bool> is_placed(rules_.states.size());
        const auto is_ready = [&](const WindowRules::Step& step) { return step.back > 0 || is_placed[step.state]; };
        while (rules_.order.size() < rules_.states.size()) {
            const std::size_t placed = rules_.order.size();
            for (auto state = static_cast<int>(rules_.states.size()) - 1; state >= 0; --state) {
                const auto& steps = rules_.states[state].steps;
                if (is_placed[state] || !std::ranges::all_of(steps, is_ready)) continue;
                is_placed[state] = true;
                rules_.order.push_back(state);
            }
            if (rules_.order.size() == placed) return false;
        }
        return true;
    }

    WindowRules rules_;
    std::vector<Draft> drafts_;
};

std::optional<WindowRules> read_either_way(const Subject& subject, int axis, const std::vector<Value>& start,
                                           const Schema* known) {
    for (const bool counts_up : {false, true}) {
        WindowReader reader(Pile{&subject.game, axis, counts_up});
        reader.state_for(start);
        std::optional<WindowRules> rules = reader.read(subject, known);
        if (rules || !reader.saw_pile_grow) return rules;
    }
    return std::nullopt;
}

}  // namespace

std::optional<WindowRules> window_rules(const PileRules& rules) { return WindowReader(rules.pile).read(rules); }

std::optional<WindowRules> window_rules(const Subject& subject, const Schema& schema) {
    return read_either_way(subject, 0, {Value::small(0)}, &schema);
}

std::optional<WindowRules> window_rules(const Subject& subject, int axis, const std::vector<Value>& start) {
    return read_either_way(subject, axis, start, nullptr);
}

std::optional<std::vector<Value>> default_state(const Subject& subject) {
    const std::optional<Terms> defaults = schema::read_defaults(subject.machine, subject.game, 1);
    if (!defaults) return std::nullopt;
    std::vector<Value> coordinates{Value::small(0)};
    for (const Term& term : std::span(*defaults).subspan(1)) {
        if (!term.is_constant()) return std::nullopt;
        coordinates.push_back(term.value());
    }
    return coordinates;
}

std::vector<schema::Shape> with_one_free(Values coordinates, int axis) {
    std::vector<schema::Shape> shapes;
    for (const Value& coordinate : coordinates) shapes.push_back({schema::Shape::Kind::Fixed, 1, coordinate});
    shapes[axis] = {};
    return shapes;
}

}  // namespace grundy::one_pile
