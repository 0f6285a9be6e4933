// Reads the rules of a game on one pile as cuts: take some amount, and leave the rest as so many non-empty piles.
#pragma once

#include <optional>
#include <vector>

#include "runtime/schema/schema.h"
#include "runtime/shortcuts/splitting/split_rule.h"

namespace grundy {

struct SplitRules {
    splitting::SplitRule cuts = {};
    splitting::Pile least_pile = 0;  // 0 or 1.
};

/// Nothing unless the pile takes every size from 0 or 1 up, and the cuts are exactly its moves at every size.
std::optional<SplitRules> read_split_rules(const schema::Schema& schema);

/// What a cut leaves, given the piles that are not empty.
Value option_of(const splitting::Cut& cut, const Game& game, std::vector<Integer> piles);

}  // namespace grundy
