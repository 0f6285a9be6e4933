#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// Emits the code of an expression, and returns where its value is: in slot `into` if that is given; else in a
/// constant, a variable or a new temporary. `into` is written only after all else is read.
Operand lower_expression(FunctionContext& function, const Node& node, int into = ir::kNowhere);

/// Jumps to `target` if the truth of the condition is `when`, and else goes on.
void lower_branch(FunctionContext& function, const Node& condition, bool when, Label& target);

/// The instruction for a binary operator, such as `+` or `not in`.
Op binary_op(std::string_view sign);

}  // namespace grundy::lower
