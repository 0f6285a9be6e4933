#include "runtime/shortcuts/one_pile/subtraction.h"

#include <algorithm>
#include <map>

#include "runtime/shortcuts/one_pile/periodic_condition.h"
#include "runtime/value/print/print.h"

namespace grundy::one_pile {
namespace {

constexpr std::int64_t kMostListedAmounts = 100'000;

/// The f for which the conditions say just that the move leaves at least f.
std::optional<Integer> floor_in(const schema::Terms& conditions, const Pile& pile, const Taken& taken) {
    if (conditions.size() != 1 || conditions[0].op() != schema::Op::LessEqual) return std::nullopt;
    const std::vector<schema::Linear> rows = inequalities_of(conditions[0]);
    if (rows.size() != 1) return std::nullopt;
    const schema::Linear floor = linear(pile.term() - taken.scale * schema::amount() - taken.shift) - rows[0];
    return floor.is_constant() ? std::optional(floor.constant) : std::nullopt;
}

/// Adds what the choices take as progressions. If they neither end soon nor repeat soon, it adds nothing and returns
/// false.
bool add_progressions(const Amounts& choices, const Integer& first, const Taken& taken, std::vector<Progression>& all) {
    const auto add_one = [&](const Integer& choice) { all.push_back({taken(choice), taken(choice)}); };
    const auto add_from = [&](const Integer& choice, const Integer& step) {
        const std::optional<Integer>& end = choices.bounds.highest;
        if (end && choice > *end) return;
        const auto last = end ? std::optional(taken(*end - (*end - choice) % step)) : std::nullopt;
        all.push_back({taken(choice), last, taken.scale * step});
    };
    if (choices.filters.empty()) return add_from(first, 1), true;
    if (const auto count = choices.most_count(); count && *count <= kMostListedAmounts && choices.bounds.highest) {
        return choices.for_each(*choices.bounds.highest, add_one), true;
    }
    const schema::Term shifted = substitute(all_of(choices.filters), schema::amount(), schema::amount() + first);
    const auto filter = PeriodicCondition::of(shifted, schema::amount());
    if (!filter || filter->start() > kMostListedAmounts) return false;
    choices.for_each(first + filter->start() - 1, add_one);
    for (std::int64_t n = filter->start(); n < filter->start() + filter->period(); ++n) {
        if (filter->holds(n)) add_from(first + n, filter->period());
    }
    return true;
}

bool is_single(const Progression& progression) { return progression.last == progression.first; }

Integer divide_by_common_factor(std::vector<Progression>& progressions) {
    Integer common = 0;
    for (const Progression& one : progressions) common = gcd(gcd(common, one.first), is_single(one) ? 0 : one.step);
    for (Progression& one : progressions) {
        one = {one.first / common, one.last ? std::optional(*one.last / common) : std::nullopt, one.step / common};
    }
    return common;
}

std::vector<Progression> with_intervals_joined(const std::vector<Progression>& progressions) {
    std::multimap<std::pair<Integer, Integer>, Progression> by_step_and_first;
    for (Progression one : progressions) {
        if (is_single(one)) one.step = 1;
        by_step_and_first.emplace(std::pair(one.step, one.first), one);
    }
    std::vector<Progression> joined;
    for (const auto& [order, one] : by_step_and_first) {
        Progression* const before = joined.empty() || one.step != 1 ? nullptr : &joined.back();
        if (before == nullptr || (before->last && *before->last + 1 < one.first)) {
            joined.push_back(one);
        } else if (before->last) {
            before->last = one.last ? std::optional(std::max(*before->last, *one.last)) : std::nullopt;
        }
    }
    return joined;
}

Integer losing_value(Play play) { return play == Play::Normal ? 0 : 1; }

}  // namespace

bool Subtraction::is_made_of_intervals() const {
    return irregular.empty() && std::ranges::all_of(progressions, [](const Progression& one) { return one.step == 1; });
}

std::optional<Integer> Subtraction::upper_bound() const {
    Integer bound = 0;
    for (const Progression& one : progressions) {
        if (!one.last) return std::nullopt;
        bound = std::max(bound, *one.last);
    }
    for (const auto& [choices, taken] : irregular) {
        if (!choices.bounds.highest) return std::nullopt;
        bound = std::max(bound, taken(*choices.bounds.highest));
    }
    return bound;
}

std::vector<std::int64_t> Subtraction::members_up_to(std::int64_t most) const {
    std::vector<std::int64_t> members;
    const auto add = [&](const Integer& member) {
        poll_budget();
        if (members.size() == members.capacity()) reserve_memory(2 * members.size(), sizeof(std::int64_t));
        members.push_back(member.as_small());
    };
    for (const Progression& one : progressions) {
        const Integer last = std::min<Integer>(one.last.value_or(most), most);
        for (Integer member = one.first; member <= last; member += one.step) add(member);
    }
    for (const auto& part : irregular) {
        const Taken& taken = part.second;
        part.first.for_each((most - taken.shift) / taken.scale, [&](const Integer& choice) { add(taken(choice)); });
    }
    if (!std::is_sorted(members.begin(), members.end())) std::sort(members.begin(), members.end());
    members.erase(std::unique(members.begin(), members.end()), members.end());
    return members;
}

std::optional<Subtraction> as_subtraction(const PileRules& rules) {
    std::optional<Integer> floor;
    Subtraction game{rules.pile};
    for (const schema::LinearMove& step : rules.steps) {
        const Amounts choices(step.guard(), step.has_amount);
        const std::optional<Taken> taken = taken_by(step, rules.pile.axis);
        const std::optional<Integer>& first = choices.bounds.lowest;
        if (!taken || !first || (*taken)(*first) < 1 || (step.has_amount && taken->scale < 1)) return std::nullopt;
        const std::optional<Integer> own_floor = floor_in(choices.on_position, rules.pile, *taken);
        if (!own_floor || (floor && floor != own_floor)) return std::nullopt;
        floor = own_floor;
        if (!add_progressions(choices, *first, *taken, game.progressions)) game.irregular.emplace_back(choices, *taken);
    }
    if (!floor || (game.progressions.empty() && game.irregular.empty())) return std::nullopt;
    game.floor = *floor;
    if (game.irregular.empty()) game.scale = divide_by_common_factor(game.progressions);
    game.progressions = with_intervals_joined(game.progressions);
    return game;
}

Evidence SubtractionMethod::evidence() const {
    Evidence found = evidence_for_heaps();
    std::vector<std::string>& conditions = found.conditions;
    conditions.insert(conditions.begin(), "The amounts are the same at every heap.");
    if (game.pile.counts_up) {
        conditions.push_back("The heap is what is left to add before " + brief((-game.floor).value()) + ".");
    } else if (game.floor != 0) {
        conditions.push_back("The heap is what lies above " + brief(game.floor.value()) + ".");
    }
    if (game.scale != 1)
        conditions.push_back("Heaps and amounts are counted in units of " + brief(game.scale.value()) + ".");
    if (last_play_ == Play::Misere) {
        found.conclusions.emplace_back("In misère play the P positions are those with sg 1 (Ferguson).");
        found.hypotheses.emplace_back("the heap is played alone, and not in a sum");
    }
    return found;
}

std::optional<Integer> SubtractionMethod::heap_in(Values coordinates) const {
    const std::optional<Integer> size = game.pile.size_in(coordinates);
    if (!size) return std::nullopt;
    const Integer above = std::max<Integer>(*size - game.floor, 0);
    return game.scale == 1 ? above : above / game.scale;
}

std::optional<Integer> SubtractionMethod::sg(Values coordinates) {
    last_play_ = Play::Normal;
    const std::optional<Integer> heap = heap_in(coordinates);
    return heap ? value_of(*heap) : std::nullopt;
}

std::optional<Outcome> SubtractionMethod::outcome(Values coordinates, Play play) {
    const std::optional<Integer> value = sg(coordinates);
    last_play_ = play;
    return value ? std::optional(outcome_if_losing(*value == losing_value(play))) : std::nullopt;
}

std::optional<Options> SubtractionMethod::options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) {
    const std::optional<Integer> heap = heap_in(coordinates), size = game.pile.size_in(coordinates);
    if (!heap || !size || !value_of(*heap)) return std::nullopt;
    Options options;
    for (const Span& heaps : options_worth(*heap, sg)) {
        add_options(options, heaps, wanted, [&](const Integer& left) {
            return game.pile.position_with(coordinates, *size - (*heap - left) * game.scale);
        });
    }
    return options;
}

std::optional<Options> SubtractionMethod::losing_options(Values coordinates, Play play, Wanted wanted) {
    last_play_ = play;
    return options_with_sg(coordinates, losing_value(play), wanted);
}

std::optional<bool> SubtractionMethod::is_fickle(Values coordinates) {
    return heap_in(coordinates) ? std::optional(true) : std::nullopt;
}

// By Ferguson's pairing, a pattern that holds from heap 0 never holds for the piles below the floor too.
std::optional<Period> SubtractionMethod::period(const Integer& limit) {
    const std::optional<Period> found = game.pile.is_plain() ? period_of_heaps(limit) : std::nullopt;
    if (!found) return std::nullopt;
    return Period{found->period * game.scale, found->saltus, game.floor + found->start * game.scale};
}

std::optional<SgCounts> SubtractionMethod::sg_counts(const Integer& first, const Integer& last, const Integer& step) {
    if (!game.pile.is_plain() || game.scale != 1 || step != 1 || first < game.floor) return std::nullopt;
    return counts_of_heaps({first - game.floor, last - game.floor});
}

std::optional<AnswerView> SubtractionMethod::view_of(DenseView table) const {
    if (!game.pile.is_plain() || game.scale != 1 || !game.floor.is_small()) return std::nullopt;
    table.low[0] = game.floor.as_small();
    return AnswerView{table, 0};
}

}  // namespace grundy::one_pile
