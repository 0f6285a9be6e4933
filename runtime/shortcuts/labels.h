#pragma once

#include "runtime/solve/method.h"

namespace grundy {

/// Finds the labels of the moves that a theorem has picked, without going through the other moves.
///
/// Conditions: every move is a step with no hazard and at most one loop variable, and some coordinate changes by a
/// non-zero multiple of that variable plus terms free of it. The position reached then fixes the variable.
std::unique_ptr<Method> recognise_labels(const Subject& subject);

}  // namespace grundy
