#pragma once

#include <functional>

#include "runtime/solve/effort.h"
#include "runtime/solve/solver.h"
#include "runtime/vm/machine.h"

namespace grundy {

/// What every part of one solver shares.
struct Tools {
    Machine& machine;
    Solver& solver;  // For positions of other games, which go back through the choice of a method.
    SolverOptions options;
    Effort effort;
};

}  // namespace grundy
