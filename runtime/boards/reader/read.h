#pragma once

// Reads the rules of a game as a table of local moves, by running them once on a board whose cells are all unknown.
// Code that does not reduce gives an obstacle, after bounded work. Call these inside a PureScope, since they read
// globals.

#include <functional>
#include <optional>

#include "runtime/boards/reader/move_table.h"

namespace grundy {
class Machine;
}

namespace grundy::boards {

struct Reading {
    /// If given, it gets each move in place of the table, and ends the reading by returning false.
    std::function<bool(const LocalMove&)> visit = {};
    std::int64_t most_steps = INT64_MAX;  // Instructions.
    std::size_t most_nodes = 1 << 21;     // Of decision diagrams.
};

/// Of a partizan game, it gives the moves of the side that `mover` is in it.
MoveTable read_moves(Machine& machine, const Game& game, const Layout& layout, const Reading& reading = {});

/// Runs the rules at one position, and hands on the coordinates of each option until `visit` gives false.
void for_each_step(Machine& machine, const Game& game, Values coordinates, const std::function<bool(Values)>& visit);

struct Board {
    Layout layout;
    MoveTable table;
};

/// Reads the moves of both sides. Widens the layout until play from this position stays within it. Unless the table has
/// an obstacle, that play meets no hazard. Requires a position that fits the layout.
Board read_board(Machine& machine, const Game& game, Layout layout, Values coordinates, const Reading& reading = {});

}  // namespace grundy::boards
