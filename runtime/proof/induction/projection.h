#pragma once

// From one move that works at one position to formulas for the move, in the manner of Cooper's elimination: if a
// linear condition has a solution, it has one within a short distance of where one of its comparisons turns.
//
//     1 <= t <= a and a - t == b,  at a = 9, b = 4, t = 5      gives      t = a - b

#include <cstddef>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"

namespace grundy::proof {

/// Choices of terms in the Axes for the first `variables` Variables. The condition holds at the example, and also at
/// the example's axes under each choice.
std::vector<Terms> generalise_solution(const Term& condition, std::size_t variables, const Assignment& example);

}  // namespace grundy::proof
