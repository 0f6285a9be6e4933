#pragma once

#include "runtime/vm/arguments.h"
#include "runtime/vm/engine.h"

namespace grundy::vm {

/// What a position outside its game's bounds gives.
enum class OutOfBounds : std::uint8_t { Error, Unset };

/// Calls anything that can be called, and runs it to its end.
Value call_value(Engine& engine, const Value& callee, CallArguments arguments, OutOfBounds mode = OutOfBounds::Error);
Value call_with_copies(Engine& engine, const Value& callee, Values arguments, OutOfBounds mode = OutOfBounds::Error);
/// The quick way to call `operands[0]` on the rest: a builtin that gets each parameter, or a game that gets small
/// piles. Otherwise it does nothing, and gives unset.
Value call_without_binding(Engine& engine, std::span<Value> operands);
Value call_builtin(const BuiltinFunction& function, CallArguments arguments);

/// Pushes a frame that is ready to run and returns unset, unless a memo function knows the answer.
Value begin_call(const Closure& closure, CallArguments arguments);
Frame& push_frame(Engine& engine, Routine& routine, std::span<Value> bound, Values captures, Value self);

/// Ends the call of a memo function that runs in `frame`. An unset answer abandons it.
void finish_memo_call(Engine& engine, Frame& frame, const Value& answer);

/// Machine::run_rules, by the game's own routine or by a copy of it with more slots. The first of those get `extras`.
ir::Verdict run_rules_by(Engine& engine, Routine& rules, const Game& game, Values coordinates, MoveSink& sink,
                         Values extras = {});

}  // namespace grundy::vm
