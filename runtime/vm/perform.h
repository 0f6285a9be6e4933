#pragma once

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// Performs the instruction of the top frame's step in full, and moves the step on. A call to a closure only pushes
/// its frame, and leaves the step for its return to finish.
void perform(Engine& engine, Frame& frame);

/// What the top frame's step gives to its caller: it is a Return, MakePosition, MakeGame or Reject.
Value frame_result(Frame& frame);

/// Hands the move of the frame's step to its sink, or the item to its visitor, and says whether they want more.
bool hand_out(Frame& frame);
bool hand_out(const Frame& frame, const ir::Instruction& instruction, Values operands);

}  // namespace grundy::vm
