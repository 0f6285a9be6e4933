#pragma once

#include <optional>

#include "runtime/proof/arithmetic/oracle.h"
#include "runtime/proof/induction/rules.h"

namespace grundy::proof {

/// Terms whose tuple falls, in lexicographic order, from a position to each part that any move leaves. A negative
/// term counts as 0, so the tuple cannot fall forever, and play ends.
struct Ranking {
    Terms terms;

    /// The terms as they count: none below 0.
    [[nodiscard]] Terms ranks() const;
};

/// Picks from templates what fits the moves seen so far, and asks Z3 for a move that the choice does not explain.
std::optional<Ranking> find_ranking(const Rules& rules, Oracle& oracle);

}  // namespace grundy::proof
