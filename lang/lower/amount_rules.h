#pragma once

// The rules that loop over a set of amounts.

#include "lang/lower/context.h"

namespace grundy::lower {

void lower_take(FunctionContext& function, const Node& rule);
void lower_multiply(FunctionContext& function, const Node& rule);

}  // namespace grundy::lower
