// Several piles in one position, as in `take {1, 3} from any xs`.
//
// Conditions: each move changes one pile, and looks at no other; a theorem for one pile covers each of them; the piles
// of a `sorted` list all have the same rules.
// Theorem (Sprague, Grundy): the position is the sum of its piles, so its value is the Nim-sum of theirs. If they are
// tame, so is the position, and it is fickle if they all are (Conway).

#include <algorithm>
#include <map>

#include "base/budget.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/delegate.h"

namespace grundy {
namespace {

using schema::LinearMove;
using schema::Term;

class SeparatePiles final : public Method {
public:
    SeparatePiles(const Rulebook& rules, std::vector<SharedMethods> piles)
        : game_(rules.subject.game), schema_(rules.schema), piles_(std::move(piles)) {}

    [[nodiscard]] Evidence evidence() const override {
        Evidence found = asker_.evidence();
        found.theorem =
            "a sum of separate piles" + (found.theorem.empty() ? "" : ", and for a single pile " + found.theorem);
        found.conditions.insert(found.conditions.begin(), "Each move changes one pile and looks at no other.");
        found.conclusions.emplace_back("The position's value is the Nim-sum of the piles' values.");
        if (last_play_ == Play::Misere) {
            found.conclusions.emplace_back(
                "The piles are tame, so misère play differs only when no pile has a value above 1.");
        }
        return found;
    }

    std::optional<Integer> sg(Values coordinates) override {
        last_play_ = Play::Normal;
        const auto sizes = axes_of(schema_, coordinates);
        return sizes ? nim_sum(*sizes) : std::nullopt;
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<bool> fickle = play == Play::Misere ? is_fickle(coordinates) : std::nullopt;
        const std::optional<Integer> value = fickle ? sg(coordinates) : std::nullopt;
        if (!fickle || !value) return std::nullopt;
        last_play_ = play;
        return outcome_if_losing(*value == (*fickle ? 1 : 0));
    }

    std::optional<bool> is_fickle(Values coordinates) override {
        const auto sizes = axes_of(schema_, coordinates);
        if (!sizes) return std::nullopt;
        bool are_fickle = true;
        for (std::size_t axis = 0; axis < sizes->size(); ++axis) {
            if (!piles_[axis]) continue;
            const Values size(&(*sizes)[axis].value(), 1);
            const auto fickle = asker_.ask(piles_[axis], [&](Method& method) -> std::optional<bool> {
                const std::optional<bool> exchanges = method.is_fickle(size);
                const std::optional<Integer> value = exchanges ? method.sg(size) : std::nullopt;
                return exchanges && value ? std::optional(*exchanges && *value <= 1) : std::nullopt;
            });
            if (!fickle) return std::nullopt;
            are_fickle = are_fickle && *fickle;
        }
        return are_fickle;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        const auto sizes = axes_of(schema_, coordinates);
        const std::optional<Integer> total = sizes ? nim_sum(*sizes) : std::nullopt;
        if (!sizes || !total) return std::nullopt;
        Options options;
        for (std::size_t axis = 0; axis < sizes->size() && (wanted == Wanted::All || options.empty()); ++axis) {
            if (!piles_[axis]) continue;
            const Values size(&(*sizes)[axis].value(), 1);
            const auto left = asker_.ask(piles_[axis], [&](Method& method) -> std::optional<Options> {
                const std::optional<Integer> own = method.sg(size);
                return own ? method.options_with_sg(size, *own ^ *total ^ sg, wanted) : std::nullopt;
            });
            if (!left) return std::nullopt;
            std::vector<Integer> next = *sizes;
            for (const Value& option : *left) {
                poll_budget();
                next[axis] = Integer(option);
                options.push_back(position_at(schema_, game_, next));
            }
        }
        return options;
    }

private:
    std::optional<Integer> nim_sum(const std::vector<Integer>& sizes) {
        Integer total = 0;
        for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
            if (!piles_[axis]) continue;
            const auto value = asker_.ask(piles_[axis], [&](Method& method) {
                return method.sg({&sizes[axis].value(), 1});
            });
            if (!value) return std::nullopt;
            total ^= *value;
        }
        return total;
    }

    const Game& game_;
    const schema::Schema schema_;
    const std::vector<SharedMethods> piles_;  // Each is asked about a pile's bare size, and is null if it has no moves.
    Asker asker_;
    Play last_play_ = Play::Normal;  // Of the last question, which the evidence is about.
};

bool looks_elsewhere(const Term& term, int axis) {
    const auto is_other = [&](const Term& part) { return part.op() == schema::Op::Axis && part.index() != axis; };
    return find_part(term, is_other) != nullptr;
}

/// A step that changes one pile and looks at no other, as if that pile were axis 0 of a game of its own.
struct LoneStep {
    int axis;  // In the schema.
    LinearMove step;
    schema::Terms bounds;
};

std::optional<LoneStep> as_lone_step(const schema::Schema& schema, const LinearMove& step) {
    if (step.deltas.size() != 1) return std::nullopt;
    const int axis = step.deltas[0].axis;
    if (looks_elsewhere(step.deltas[0].change.term(), axis) || looks_elsewhere(all_of(step.guard()), axis))
        return std::nullopt;
    const auto alone = [&](const Term& term) { return substitute(term, Term::axis(axis), Term::axis(0)); };
    LoneStep lone{axis, transformed(step, alone), {}};
    lone.step.deltas[0].axis = 0;
    // The guards already keep every move within all the bounds, so those that tie two piles together may be left out.
    for (const Term& bound : schema.axes[axis].bounds) {
        if (!looks_elsewhere(bound, axis)) lone.bounds.push_back(alone(bound));
    }
    return lone;
}

/// Finds the methods for piles, once for all those that have the same rules.
class PileMethods {
public:
    PileMethods(const Subject& subject, const std::vector<LoneStep>& steps) : subject_(subject), steps_(steps) {}

    /// For a pile that has the steps with these indexes, of which there is at least one.
    const SharedMethods& of(const std::vector<int>& indexes) {
        SharedMethods& known = by_indexes_[indexes];
        if (known) return known;
        const schema::Schema own{.shapes = {{}}, .sorted = {false}, .axes = {{"n", 0, steps_[indexes[0]].bounds}}};
        schema::Terms rules{all_of(own.axes[0].bounds)};
        std::vector<LinearMove> steps;
        for (const int index : indexes) {
            const LinearMove& step = steps.emplace_back(steps_[index].step);
            rules.insert(rules.end(), {step.deltas[0].change.term(), all_of(step.guard())});
        }
        SharedMethods& alike = by_rules_[rules];
        if (!alike) alike = std::make_shared<Methods>(recognise({subject_, own, std::move(steps), true}).methods);
        return known = alike;
    }

private:
    const Subject& subject_;
    const std::vector<LoneStep>& steps_;
    std::map<std::vector<int>, SharedMethods> by_indexes_;
    std::map<schema::Terms, SharedMethods> by_rules_;
};

}  // namespace

std::unique_ptr<Method> recognise_separate_piles(const Rulebook& rules) {
    const schema::Schema& schema = rules.schema;
    if (!rules.steps || (schema.shapes.size() == 1 && schema.shapes[0].kind == schema::Shape::Kind::Int))
        return nullptr;
    std::vector<LoneStep> steps;
    for (const LinearMove& step : *rules.steps) {
        std::optional<LoneStep> lone = as_lone_step(schema, step);
        if (!lone) return nullptr;
        steps.push_back(*std::move(lone));
    }
    std::vector<std::vector<int>> steps_by_pile(rules.axis_count());
    rules.for_each_placement(
        [&](int step, std::span<const int> axes) { steps_by_pile[axes[steps[step].axis]].push_back(step); });
    PileMethods methods(rules.subject, steps);
    std::vector<SharedMethods> piles;
    for (std::size_t coordinate = 0; coordinate < schema.shapes.size(); ++coordinate) {
        for (int element = 0; element < schema.shapes[coordinate].length; ++element) {
            const std::vector<int>& own = steps_by_pile[piles.size()];
            SharedMethods pile = own.empty() ? nullptr : methods.of(own);
            if ((pile && pile->empty()) || (element > 0 && schema.sorted[coordinate] && pile != piles.back()))
                return nullptr;
            piles.push_back(std::move(pile));
        }
    }
    return std::make_unique<SeparatePiles>(rules, std::move(piles));
}

}  // namespace grundy
