#pragma once

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// Performs the instruction of the top frame's step in full, and moves the step on. A call to a closure only pushes
/// its frame, and leaves the step for its return to finish.
void perform(Engine& engine, Frame& frame);

/// What the top frame's step gives to its caller: it is a Return, MakePosition, MakeGame or Reject.
Value frame_result(Frame& frame);

/// Hands the move of the frame's step to its sink, and says whether the rules should go on.
bool offer_move(Frame& frame);
bool offer_split_or_leave(Frame& frame);

}  // namespace grundy::vm
