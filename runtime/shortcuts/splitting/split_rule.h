// The rules of a take-and-split game on one pile, as plain data.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <vector>

namespace grundy::splitting {

using Pile = std::int64_t;
using Nimber = std::uint32_t;

inline constexpr Pile kEndless = std::numeric_limits<Pile>::max();

/// One kind of move: take one of least, least + step, ... up to most, and leave exactly `parts` non-empty piles.
/// A cut that may take nothing must leave at least two piles, so that play ends.
struct Cut {
    Pile least = 0;
    Pile most = least;
    Pile step = 1;
    int parts = 1;
    bool unequal = false;  // The piles left must all differ.
    bool or_more = false;  // More piles than `parts`, which is then at least 3, may be left too.
    /// `leave` and `move` may write empty piles too. They have no moves, but they show in a listed option.
    int empty_piles = 0;

    friend bool operator==(const Cut&, const Cut&) = default;
};

using SplitRule = std::vector<Cut>;

}  // namespace grundy::splitting
