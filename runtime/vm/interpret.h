#pragma once

#include <exception>

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// Runs from the top frame's step until `last` returns, and pops the frames, also if an exception passes. A generator
/// without a visitor instead stops at its next item, and stays on the stack. Rules return their verdict as an int, or
/// none. Native code may give a `failure`, to be thrown as if by that step.
Value interpret(Engine& engine, Frame& last, const std::exception_ptr* failure = nullptr);

inline Value interpret(Engine& engine) { return interpret(engine, *engine.stack.top()); }

// What the loop does with a step that has left its fast path.

/// Performs the instruction of the top frame's step in full, and moves the step on. A call to a closure only pushes
/// its frame, and leaves the step for its return to finish.
void perform(Engine& engine, Frame& frame);

/// What the top frame's step gives to its caller: it is a Return, MakePosition, MakeGame or Reject.
Value frame_result(Frame& frame);

/// Hands the move of the frame's step to its sink, or the item to its visitor, and says whether they want more.
bool hand_out(Frame& frame);
bool hand_out(const Frame& frame, const ir::Instruction& instruction, Values operands);

}  // namespace grundy::vm
