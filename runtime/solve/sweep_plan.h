#pragma once

#include <optional>

#include "runtime/solve/depth_first.h"

namespace grundy {

/// An order in which to fill a box so that each position comes after its moves. It is a guess from a sample of the
/// moves: a wrong one wastes time and no more, since a cell is only ever written from finished cells.
struct SweepPlan {
    Box box;
    std::array<int, kMaxDenseAxes> axes;   // The outermost loop first.
    std::array<int, kMaxDenseAxes> steps;  // By axis: 1 or -1.
    double work = 0;                       // About how many moves it looks at, with a few more for each position.
};

/// A plan, if the paused search seems bound to visit much of a box anyway and the moves go one way through it. The
/// search has entered `seen` positions, which bounds both the box and the work of planning.
std::optional<SweepPlan> plan_sweep(Graph& graph, const DepthFirst& search, std::int64_t seen);

}  // namespace grundy
