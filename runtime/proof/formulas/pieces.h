#pragma once

#include <optional>

#include "runtime/proof/arithmetic/deadline.h"
#include "runtime/proof/formulas/clauses.h"

namespace grundy::proof {

/// A formula for the labels, as `piece if condition else piece if ...`, that costs less than `most_cost`. A piece is a
/// constant, or a feature that is scaled and shifted, and perhaps then divided or reduced by a modulus.
std::optional<Fit> fit_pieces(const AtomSpace& space, const Examples& examples, double most_cost, ClauseMemory& memory,
                              const Deadline& deadline);

}  // namespace grundy::proof
