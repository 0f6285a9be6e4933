#pragma once

#include <exception>

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// Runs from the top frame's step until `last` returns, and pops the frames, also if an exception passes. A generator
/// without a visitor instead stops at its next item, and stays on the stack. Rules return their verdict as an int, or
/// none. Native code may give a `failure`, to be thrown as if by that step.
Value interpret(Engine& engine, Frame& last, const std::exception_ptr* failure = nullptr);

inline Value interpret(Engine& engine) { return interpret(engine, *engine.stack.top()); }

}  // namespace grundy::vm
