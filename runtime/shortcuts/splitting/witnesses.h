// Once the values have turned periodic, the split that gave a pile an option gives it to the pile a period later too.
// Such a split may lie millions of piles in, so it is kept. The period is only a guess, and each split is checked.
#pragma once

#include <optional>
#include <unordered_map>

#include "runtime/shortcuts/splitting/pile_values.h"

namespace grundy::splitting {

/// A split of a pile: what is taken first, and the smaller part. It is legal for all larger piles too.
struct Witness {
    Pile amount;
    Pile part;
};

class RecurringWitnesses {
public:
    /// Call it before each pile.
    void review(const PileValues& values) {
        if (values.size() < next_review_) return;
        next_review_ = values.size() + values.size() / 32;
        const Pile period = values.distance_to_repeat(kStretch);
        if (period != period_) known_.clear();
        period_ = period;
    }

    /// For the first pile without a value.
    [[nodiscard]] std::optional<Witness> find(const PileValues& values, Nimber option) const {
        const auto known = period_ == 0 ? known_.end() : known_.find(key_of(values, option));
        if (known == known_.end()) return std::nullopt;
        const auto [amount, part] = known->second;
        if ((values[part] ^ values[values.size() - amount - part]) != option) return std::nullopt;
        return known->second;
    }

    void keep(const PileValues& values, Nimber option, const Witness& witness) {
        if (period_ == 0) return;
        if (known_.size() == kMostKept) known_.clear();
        known_[key_of(values, option)] = witness;
    }

private:
    static constexpr Pile kStretch = 4096;  // So many values must have come before for a period to be guessed.
    static constexpr std::size_t kMostKept = 1 << 18;

    [[nodiscard]] Pile key_of(const PileValues& values, Nimber option) const {
        return option * period_ + values.size() % period_;
    }

    Pile period_ = 0;
    Pile next_review_ = 2 * kStretch;
    std::unordered_map<Pile, Witness> known_;
};

}  // namespace grundy::splitting
