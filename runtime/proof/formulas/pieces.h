#pragma once

#include <optional>

#include "runtime/proof/formulas/clauses.h"

namespace grundy::proof {

/// A formula for the labels that costs less than `most_cost`: a condition, unless they `are_numbers`. For numbers it is
/// `piece if condition else piece if ...`, where a piece is a constant, or a feature that is scaled and shifted, and
/// perhaps then divided or reduced by a modulus.
std::optional<Fit> fit_examples(const Vocabulary& vocabulary, const Examples& examples, bool are_numbers,
                                double most_cost, ClauseMemory& memory);

}  // namespace grundy::proof
