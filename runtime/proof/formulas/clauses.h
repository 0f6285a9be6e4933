#pragma once

#include <optional>

#include "runtime/proof/formulas/atoms.h"

namespace grundy::proof {

/// The clauses of earlier fits with one vocabulary, to fewer examples. Their atoms name features by place_of().
using ClauseMemory = std::vector<std::vector<Atom>>;

/// A condition that is true at the wanted rows and false at the unwanted, and costs less than `most_cost`.
///
/// It covers one side with clauses, each a conjunction of atoms that accepts no row of the other side. A beam search
/// finds the clause that covers the most for its cost, then the next, and so on. Both sides are tried.
/// A good clause may be found only by luck, so those in `memory` compete too, and the new ones join them.
std::optional<Fit> fit_condition(const AtomSpace& space, const Sides& sides, double most_cost, ClauseMemory& memory);

}  // namespace grundy::proof
