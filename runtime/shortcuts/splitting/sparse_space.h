// The sparse space of a splitting game (Winning Ways, chapter 4).
//
// Call a pile common if the bits of its value under some mask have odd parity, and rare otherwise. Two common piles,
// or two rare ones, have a rare Nim-sum, so every split with a common Nim-sum has a rare part. That holds for any
// mask, and pays when rare piles are few. The parity of the pile's size may serve as one more bit under the mask.
#pragma once

#include <optional>
#include <vector>

#include "runtime/shortcuts/splitting/pile_values.h"

namespace grundy::splitting {

class SparseSpace {
public:
    /// The space in which every value is rare, so that no split can be passed over.
    SparseSpace() = default;
    /// The space with the fewest rare piles, or the one above if even those are too many to help.
    /// `amount_parity` is given if all amounts taken before a split have that parity.
    static SparseSpace best_for(const PileValues& values, std::optional<int> amount_parity);

    /// Whether `value` is common for this pile; if so, it arises only from splits with a part in rare_piles().
    bool is_common(Nimber value, Pile pile) const { return __builtin_parity(key(value, pile) & mask_); }
    bool is_trivial() const { return mask_ == 0; }
    /// The non-empty rare piles in ascending order; none if no value is common.
    const std::vector<Pile>& rare_piles() const { return rare_piles_; }

    /// Piles must be recorded in ascending order.
    void record(Pile pile, Nimber value) {
        if (!is_trivial() && pile > 0 && !is_common(value, pile)) rare_piles_.push_back(pile);
    }

private:
    std::uint64_t key(Nimber value, Pile pile) const { return std::uint64_t{value} * 2 + (pile + amount_parity_) % 2; }

    std::uint64_t mask_ = 0;
    int amount_parity_ = 0;
    std::vector<Pile> rare_piles_;
};

}  // namespace grundy::splitting
