// Take from 1 to f(n), as in "up to half".
//
// Condition: f(n + 1) - f(n) is always 0 or 1.
// Theorem (Levine): the piles n - f(n)..n hold each of the values 0..f(n) once. So sg(n) = f(n) where f has just grown,
// and otherwise it is the value that has just dropped out, sg(n - f(n) - 1). While f stays the same, all those steps
// are equal, and are made at once.

#include <algorithm>

#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

class MaximumNim final : public IntervalMethod {
public:
    MaximumNim(const SharedRule& rule, bool eager) : IntervalMethod(rule), eager_(eager) {}

    [[nodiscard]] Evidence evidence() const override {
        return evidence_for("Levine's recurrence for Maximum Nim", "The most, f(n), grows by 0 or 1 at each pile.",
                            "So sg(n) = f(n) where f has just grown, and sg(n - f(n) - 1) elsewhere.");
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        // Once the walks have been as long as one through all the blocks of P positions, those take over.
        const std::optional<Integer> size = size_in(coordinates);
        if (play == Play::Misere || !size || longest_step_ * extra_steps_ > *size - rule().floor) return std::nullopt;
        const std::optional<Integer> value = sg(coordinates);
        return value ? std::optional(outcome_if_losing(*value == 0)) : std::nullopt;
    }

private:
    [[nodiscard]] Integer most_at(const Integer& size) const {
        return size <= rule().floor ? 0 : std::max<Integer>(size - rule().lowest_option(size), 0);
    }

    /// How many steps of most + 1 can be made from the pile, up to `limit`, with `most` staying the same.
    [[nodiscard]] Integer equal_steps(const Integer& pile, const Integer& most, int direction,
                                      const Integer& limit) const {
        const Integer step = direction * (most + 1);
        return last_where({0, limit}, [&](const Integer& count) { return most_at(pile + count * step) == most; });
    }

    std::optional<Integer> value_of(const Integer& size) override {
        constexpr std::int64_t kFewSteps = 64, kEndlessSteps = 1 << 30, kLargestTable = 10'000'000;
        const Integer heap = size - rule().floor, top = most_at(size);
        if (std::min(top, heap / (top + 1)) > kEndlessSteps) return std::nullopt;
        // Once the walks have cost as much as a table would, the sliding mex takes over.
        if (!eager_ && heap < std::min(extra_steps_, kLargestTable)) return std::nullopt;
        longest_step_ = top + 1;
        if (walk_.last != size) walk_ = {size, size};
        for (std::int64_t steps = 0;; poll_budget()) {
            const Integer most = most_at(walk_.first);
            if (most == 0) return most;
            const Integer pile = walk_.first - equal_steps(walk_.first, most, -1, heap) * (most + 1);
            if (most > most_at(pile - 1)) return most;
            walk_.first = pile - (most + 1);
            if (++steps > kFewSteps) ++extra_steps_;
        }
    }

    /// A value first comes where f reaches it, and comes again each time that it drops out.
    std::vector<Span> sizes_worth(const Integer& size, const Integer& value) override {
        const Integer lowest = size - most_at(size);
        if (value > size - lowest) return {};
        Integer pile = rule().floor;
        if (value > 0) pile = last_where({pile, size}, [&](const Integer& n) { return most_at(n) < value; }) + 1;
        while (pile < lowest) {
            poll_budget();
            const Integer most = most_at(pile);
            pile += equal_steps(pile, most, 1, (lowest - 1 - pile) / (most + 1)) * (most + 1);
            const Span later{pile + most, size};
            pile = last_where(later, [&](const Integer& n) { return n - most_at(n) <= pile; }) + 1;
        }
        return {{pile, pile}};
    }

    const bool eager_;
    Span walk_{rule().floor, rule().floor};  // The last pile asked about, and a smaller one that has its value.
    Integer longest_step_ = 0;               // Of the last walk.
    std::int64_t extra_steps_ = 0;           // Of all the walks, beyond the first few of each.
};

}  // namespace

std::unique_ptr<Method> recognise_maximum_nim(const Rulebook& rules) {
    const SharedRule& rule = rules.interval;
    const auto rises = [&](const schema::Term& amount) { return never_falls(amount, rule->domain); };
    if (!rule || !rule->starts_at_one() || !std::ranges::all_of(rule->most, rises)) return nullptr;
    return rule->lowest_option_rises ? std::make_unique<MaximumNim>(rule, rules.subject.eager) : nullptr;
}

}  // namespace grundy::one_pile
