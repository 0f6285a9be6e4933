#pragma once

#include "lang/diagnostic.h"
#include "runtime/vm/call_stack.h"

namespace grundy::vm {

/// Gives a diagnostic that has no place the innermost one in the user's own code, and notes the calls that led there.
void place_error(Diagnostic& diagnostic, const Frame* top);

}  // namespace grundy::vm
