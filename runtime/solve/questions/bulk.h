#pragma once

// Questions about many positions of one game at once.

#include "runtime/solve/questions/part_solver.h"

namespace grundy::solve {

// Of every position whose leading coordinates lie in the ranges.

/// Nested lists, with none for a position that is out of bounds.
Value sg_values_in(PartSolver& parts, const Game& game, Values ranges);
Value losing_positions_in(PartSolver& parts, const Game& game, Values ranges);

// Counts over the piles whose sizes are in a finite collection. Sizes that are out of bounds are passed over.

SgCounts sg_counts_in(PartSolver& parts, const Game& game, const Value& sizes);
/// How many of the piles are P. The game need have no SG values.
Integer count_losing_in(PartSolver& parts, const Game& game, const Value& sizes);

}  // namespace grundy::solve
