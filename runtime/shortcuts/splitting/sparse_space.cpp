#include "runtime/shortcuts/splitting/sparse_space.h"

namespace grundy::splitting {
namespace {

/// With more rare piles than one in this many, it is quicker to run through all the splits.
constexpr Pile kPilesPerRarePile = 10;

/// The Walsh-Hadamard transform: turns counts by key into, for each mask, the even keys' count less the odd keys'.
void to_parity_balances(std::vector<Pile>& counts) {
    for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
        for (std::size_t low = 0; low < counts.size(); ++low) {
            if ((low & bit) != 0) continue;
            const Pile odd = counts[low | bit];
            counts[low | bit] = counts[low] - odd;
            counts[low] += odd;
        }
    }
}

}  // namespace

SparseSpace SparseSpace::best_for(const PileValues& values, std::optional<int> amount_parity) {
    SparseSpace space;
    space.amount_parity_ = amount_parity.value_or(0);
    std::vector<Pile> balances(2 * std::size_t{values.bound()});
    for (Pile pile = 0; pile < values.size(); ++pile) ++balances[space.key(values[pile], pile)];
    to_parity_balances(balances);

    for (std::size_t mask = 0; mask < balances.size(); mask += amount_parity ? 1 : 2) {
        if (balances[mask] < balances[space.mask_]) space.mask_ = mask;
    }
    const Pile rare_count = (values.size() + balances[space.mask_]) / 2;
    if (rare_count * kPilesPerRarePile > values.size()) return {};
    for (Pile pile = 0; pile < values.size(); ++pile) space.record(pile, values[pile]);
    return space;
}

}  // namespace grundy::splitting
