#pragma once

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// Runs the top frame from its step until it returns, and pops it, also if an exception passes. A generator without a
/// visitor instead stops at its next item, and stays on the stack. Rules return their verdict as an int, or none.
Value interpret(Engine& engine);

}  // namespace grundy::vm
