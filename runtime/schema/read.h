#pragma once

// Reads schemas from the IR, by running it on symbols: constants fold, short loops unroll, and functions are inlined.
// Code that does not reduce gives nothing, after bounded work. Call these inside a PureScope, since they read globals.

#include <functional>
#include <optional>
#include <vector>

#include "runtime/schema/schema.h"

namespace grundy {
class Machine;
}

namespace grundy::schema {

/// The schema has its axes and their bounds by then.
using MoveTaker = std::function<bool(const Schema&, const MoveSchema&)>;

struct Reading {
    /// One for each coordinate; if empty, all are ints. The work is in proportion to the lengths of the lists.
    std::vector<Shape> shapes = {};
    bool labels = false;
    /// If not empty, one for each parameter of a family: a value to fold in, or unset to leave it symbolic.
    std::vector<Value> fixed_parameters = {};
    bool bounds_only = false;  // The rules are not read, and the schema has no moves.
    /// If the reading fails, this is set to the code at which it did.
    Span* stopped_at = nullptr;
    /// If given, it gets each move in place of the schema, and ends the reading by returning false. Every loop is then
    /// unrolled, however long it is, and the reading goes on for as long as moves keep coming.
    MoveTaker take_move = {};
};

/// Of a game of normal play. A family's parameters stay symbolic, as ints from 1 up; a game's are folded in.
/// Bookkeeping coordinates and list elements may be negative, but the schema leaves such positions out: it adds
/// 0 <= axis to their bounds, and a move that might break that is a hazard.
std::optional<Schema> read_schema(Machine& machine, const Game& game, const Reading& reading = {});

/// What a function returns, wherever none of the hazards holds.
struct Formula {
    Term value;
    Terms hazards;
};

/// Applies a script's function, such as `(a, b) => abs(a - b) <= 1`, to ints. The result is an int or a condition.
std::optional<Formula> read_function(Machine& machine, const Value& function, const Terms& arguments);

/// Every coordinate of the position written with only the first `given` of them, in terms of those axes; all are ints.
std::optional<Terms> read_defaults(Machine& machine, const Game& game, int given);

/// The default of the parameter or coordinate that follows these, a family's parameters being first. It may be a
/// Constant of any type, and so may they. It means nothing where the default raises an error.
std::optional<Term> read_default(Machine& machine, const Game& game, const Terms& given);

}  // namespace grundy::schema
