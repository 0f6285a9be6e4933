#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// Any statement but those that stand only at the very top of a script, which module.h lowers.
void lower_statement(FunctionContext& function, const Node& statement);

}  // namespace grundy::lower
