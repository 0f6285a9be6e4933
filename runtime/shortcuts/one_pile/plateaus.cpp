// A few moves that each shrink the pile by a factor, as in "divide by 2 to 6 and round down".
//
// Conditions: there are finitely many moves, and what each leaves never falls as the pile grows. Each is legal in some
// intervals of piles, and leaves less than the pile.
// Theorem: call a run of piles with the same answer a plateau. A pile has the same answer as the one before it for as
// long as the same moves are legal, and each of its options stays on its plateau.

#include <algorithm>
#include <array>

#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

/// Both are functions of Variable 0, the size of the pile.
struct Jump {
    schema::Term is_legal, left;
};

/// It begins after the one before it. In misère play its value is 0 for P and 1 for N.
struct Plateau {
    Integer last;
    std::int64_t value;
};

class Plateaus final : public Method {
public:
    /// The piles up to `floor` have no move.
    Plateaus(Pile pile, std::vector<Jump> jumps, const Integer& floor)
        : pile_(std::move(pile)), jumps_(std::move(jumps)) {
        of(Play::Normal).push_back({floor, 0});
        of(Play::Misere).push_back({floor, 1});
    }

    [[nodiscard]] Evidence evidence() const override {
        return {"plateaus of equal values",
                {"What each move leaves never falls as the pile grows."},
                {"So the answer stays the same until an option leaves its own plateau, which is found by bisection."}};
    }

    std::optional<Integer> sg(Values coordinates) override { return value_of(coordinates, Play::Normal); }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Integer> value = value_of(coordinates, play);
        return value ? std::optional(outcome_if_losing(*value == 0)) : std::nullopt;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted /*wanted*/) override {
        return options_worth(coordinates, Play::Normal, sg);
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted /*wanted*/) override {
        return options_worth(coordinates, play, 0);
    }

    std::optional<SgCounts> sg_counts(const Integer& first, const Integer& last, const Integer& step) override {
        const Values ends[] = {{&first.value(), 1}, {&last.value(), 1}};
        if (!value_of(ends[0], Play::Normal) || !value_of(ends[1], Play::Normal)) return std::nullopt;
        const Integer lowest = pile_.counts_up ? -last : first, count = (last - first) / step + 1;
        SgCounts counts;
        Integer before = 0;
        for (const Plateau& plateau : of(Play::Normal)) {
            poll_budget();
            const Integer through = std::clamp<Integer>((plateau.last - lowest) / step + 1, 0, count);
            if (through > before) counts.push_back({plateau.value, plateau.value, through - before});
            before = through;
        }
        return counts;
    }

private:
    std::vector<Plateau>& of(Play play) { return plateaus_[play == Play::Normal ? 0 : 1]; }

    const Plateau& plateau_at(const Integer& size, Play play) {
        return *std::ranges::lower_bound(of(play), size, {}, &Plateau::last);
    }

    std::optional<Integer> value_of(Values coordinates, Play play) {
        const std::optional<Integer> size = pile_.size_in(coordinates);
        if (!size) return std::nullopt;
        while (of(play).back().last < *size) {
            // It looks beyond the pile asked about, so that ascending questions share their plateaus too.
            const Integer ahead = *size < 0 ? *size / 2 : 2 * *size;
            if (!extend(play, std::min(ahead, pile_.sizes.highest.value_or(ahead)))) return std::nullopt;
        }
        return plateau_at(*size, play).value;
    }

    /// Works out the next pile, and those up to `last` that are like it. It returns false if the conditions fail there.
    bool extend(Play play, Integer last) {
        std::vector<Plateau>& plateaus = of(play);
        const Integer size = plateaus.back().last + 1;
        std::vector<bool> seen(jumps_.size() + 2);
        for (const auto& [is_legal, left] : jumps_) {
            poll_budget();
            const std::optional<Spans> legal = spans_where(is_legal, {{size, last}});
            if (!legal) return false;
            if (legal->empty()) continue;
            if (legal->front().first > size) {
                last = legal->front().first - 1;
                continue;
            }
            const Integer option = value_at(left, size);
            if (option >= size) return false;
            const Plateau& reached = plateau_at(option, play);
            seen[reached.value] = true;
            const schema::Term& function = left;
            last = last_where(legal->front(), [&](const Integer& n) { return value_at(function, n) <= reached.last; });
        }
        const std::int64_t mex = std::find(seen.begin(), seen.end(), false) - seen.begin();
        const std::int64_t value = play == Play::Normal ? mex : seen[0] || !seen[1] ? 1 : 0;
        if (plateaus.size() == plateaus.capacity()) reserve_memory(2 * plateaus.size(), sizeof(Plateau));
        if (plateaus.back().value != value) plateaus.push_back({last, value});
        plateaus.back().last = last;
        return true;
    }

    std::optional<Options> options_worth(Values coordinates, Play play, const Integer& value) {
        const std::optional<Integer> size = pile_.size_in(coordinates);
        if (!size || !value_of(coordinates, play)) return std::nullopt;
        Options options;
        for (const auto& [is_legal, left] : jumps_) {
            if (!is_true_at(is_legal, *size)) continue;
            const Integer option = value_at(left, *size);
            if (value == plateau_at(option, play).value) options.push_back(pile_.position_with(coordinates, option));
        }
        return options;
    }

    const Pile pile_;
    const std::vector<Jump> jumps_;
    std::array<std::vector<Plateau>, 2> plateaus_;
};

}  // namespace

std::unique_ptr<Method> recognise_plateaus(const Rulebook& rules) {
    // A move that takes a fixed amount leaves no plateau longer than that.
    const auto is_no_jump = [](const schema::LinearMove& step) {
        return step.has_amount || step.deltas[0].change.is_constant();
    };
    if (!rules.pile || std::ranges::any_of(rules.pile->steps, is_no_jump)) return nullptr;
    const Pile& pile = rules.pile->pile;
    const schema::Term size = pile.term();
    std::vector<Jump> jumps;
    std::optional<Integer> floor;
    for (const schema::LinearMove& step : rules.pile->steps) {
        Sizes legal = pile.sizes;
        for (const schema::Term& condition : step.conditions) legal.narrow(condition, size);
        const auto as_function = [&](const schema::Term& term) { return substitute(term, size, schema::amount()); };
        jumps.push_back({as_function(all_of(step.conditions)), as_function(step.after(pile.axis))});
        if (!legal.lowest || !never_falls(jumps.back().left, legal)) return nullptr;
        floor = std::min(floor.value_or(*legal.lowest), *legal.lowest - 1);
    }
    return std::make_unique<Plateaus>(pile, std::move(jumps), floor.value_or(0));
}

}  // namespace grundy::one_pile
