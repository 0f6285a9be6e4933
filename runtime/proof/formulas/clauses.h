#pragma once

#include <optional>

#include "runtime/proof/arithmetic/deadline.h"
#include "runtime/proof/formulas/atoms.h"

namespace grundy::proof {

/// A condition that is true at the wanted rows and false at the unwanted, and costs less than `most_cost`.
///
/// It covers one side with clauses, each a conjunction of atoms that accepts no row of the other side. A beam search
/// finds the clause that covers the most for its cost, then the next, and so on. Both sides are tried.
std::optional<Fit> fit_condition(const AtomSpace& space, const Sides& sides, double most_cost,
                                 const Deadline& deadline);

}  // namespace grundy::proof
