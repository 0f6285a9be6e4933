// The values of piles 0, 1, 2, ..., laid out so that vector code can run through the ways to split a total in two.
#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "runtime/shortcuts/splitting/kernels.h"
#include "runtime/shortcuts/splitting/split_rule.h"
#include "runtime/tables/layout.h"

namespace grundy::splitting {

/// The splits of `total` into a and total - a, for first <= a < end.
struct Splits {
    Pile total;
    Pile first;
    Pile end;
};

/// All splits of `total` into two non-empty piles, the smaller first.
inline Splits splits_of(Pile total, bool unequal) { return {total, 1, (unequal ? total - 1 : total) / 2 + 1}; }

/// Holds each value twice, in the narrowest type that fits: in ascending order of pile, and in descending order.
class PileValues {
public:
    Pile size() const { return size_; }
    Nimber operator[](Pile pile) const {
        return std::visit([pile](const auto& store) -> Nimber { return store.ascending[pile]; }, store_);
    }
    Nimber largest() const { return largest_; }
    /// A power of two above every value, and so above every Nim-sum of values.
    Nimber bound() const { return bound_; }

    DenseView view() const;

    void push_back(Nimber value);

    /// The least a among these splits with the Nim-sum `target`, which must be below bound(); 0 if there is none.
    Pile find_split(const Splits& splits, Nimber target) const;
    /// Sets seen[x] for the Nim-sum x of each of these splits.
    void mark_splits(const Splits& splits, std::uint8_t* seen) const;
    /// The same, for the splits of `total` that have one of `piles` as a part. Each must be less than `total`.
    void mark_splits_at(Pile total, std::span<const Pile> piles, std::uint8_t* seen) const;

    /// The least p > 0 such that the last `length` values also stand p places earlier, or 0.
    Pile distance_to_repeat(Pile length) const;

private:
    template <typename T>
    struct Store {
        std::vector<T> ascending;
        std::vector<T> descending;
        Pile capacity;

        /// An array whose element a is the value of pile `total` - a.
        const T* down_from(Pile total) const { return descending.data() + (capacity - 1 - total); }
        void set(Pile pile, Nimber value) { ascending[pile] = descending[capacity - 1 - pile] = value; }
    };

    template <typename T>
    void move_to_store(Pile capacity);

    std::variant<Store<std::uint8_t>, Store<std::uint16_t>, Store<std::uint32_t>> store_;
    Kernels kernels_ = kernels_for(widest_vector_unit());
    Pile size_ = 0;
    Nimber largest_ = 0;
    Nimber bound_ = 1;
};

}  // namespace grundy::splitting
