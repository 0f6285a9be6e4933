#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// Refuses the calls of a Postfix that are certain to fail: wrong arguments for a known function or game, and methods.
void check_calls(FunctionContext& function, const Node& chain);

}  // namespace grundy::lower
