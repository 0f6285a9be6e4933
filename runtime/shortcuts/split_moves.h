// Reads the rules of a game on one pile as cuts: take some amount, and leave the rest as so many non-empty piles.
#pragma once

#include <optional>
#include <vector>

#include "runtime/schema/schema.h"
#include "runtime/shortcuts/splitting/split_rule.h"

namespace grundy {

struct SplitMove {
    splitting::Cut cut;
    /// `leave` and `move` may write empty piles too. They have no moves, but they show in a listed option.
    int empty_piles = 0;

    /// What this move leaves, given the piles that are not empty.
    [[nodiscard]] Value option(const Game& game, std::vector<Integer> piles) const;
};

/// Nothing unless the pile takes every size from 0 up, and the cuts are exactly its moves at every size. Rules that
/// only ever move to a single pile are left to the theorems for those.
std::optional<std::vector<SplitMove>> read_split_moves(const schema::Schema& schema);

}  // namespace grundy
