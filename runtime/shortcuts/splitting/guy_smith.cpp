#include "runtime/shortcuts/splitting/guy_smith.h"

#include <algorithm>

namespace grundy::splitting {
namespace {

constexpr Pile kShortStretch = 128;

}  // namespace

Pile piles_needed(const SplitRule& rule, Pile period, Pile start) {
    const Pile one_round = std::max<Pile>(start, 1) + period;
    Pile needed = 2 * one_round;
    for (const Cut& cut : rule) {
        const Pile to_keep_unequal = cut.unequal && cut.parts == 2 ? period : 0;
        needed = std::max(needed, std::max(cut.parts, 1) * one_round + cut.most + to_keep_unequal);
    }
    return needed;
}

bool can_prove_period(const SplitRule& rule) {
    return std::ranges::none_of(
        rule, [](const Cut& cut) { return cut.most == kEndless || cut.or_more || (cut.unequal && cut.parts > 2); });
}

std::optional<ProvedPeriod> prove_period(const SplitRule& rule, const PileValues& values) {
    if (!can_prove_period(rule) || values.size() < 2) return std::nullopt;
    // A proof needs start + period to lie in the first half of the table, so the second half repeats at that distance.
    // By the theorem of Fine and Wilf, it then repeats at no distance that is less than the least period.
    // A short stretch is much quicker to look for, and in most tables that have no period it is not found.
    if (values.distance_to_repeat(std::min(values.size() / 2, kShortStretch)) == 0) return std::nullopt;
    const Pile period = values.distance_to_repeat(values.size() / 2);
    if (period == 0) return std::nullopt;
    Pile start = values.size() - period;
    while (start > 0 && values[start - 1] == values[start - 1 + period]) --start;
    const Pile needed = piles_needed(rule, period, start);
    if (needed > values.size()) return std::nullopt;
    return ProvedPeriod{period, start, needed};
}

}  // namespace grundy::splitting
