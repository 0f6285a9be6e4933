#pragma once

// Small questions about moves, for drawing and for playing.

#include <cstddef>

#include "runtime/solve/solver.h"

namespace grundy::explore {

/// Whether a position is played for points.
bool is_scored(const Value& position);
/// Whether it has more moves than that, counting each way to make one. Quick however many it has.
bool has_more_moves_than(Solver& solver, const Value& position, std::size_t count);
/// What the mover scores by a move of a scored game.
Value gain_of(Solver& solver, const Value& move);
/// A move's label as safe text; empty if it has none.
std::string label_text(const Value& move);

/// A move that keeps the best outcome or score, in a position that has a move. Where that is cheap to know, it wins
/// soonest or loses latest. `seen` is the set of the positions so far, round which a winner must not go for ever.
Value perfect_move(Solver& solver, const Value& position, const Value& seen);

}  // namespace grundy::explore
