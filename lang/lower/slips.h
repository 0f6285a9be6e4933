#pragma once

// Warnings on code that is valid, but seldom means what its author thinks.

#include "lang/lower/context.h"

namespace grundy::lower {

/// `10^9`, in a Binary chain.
void check_caret(const FunctionContext& function, const Node& chain);

/// `++i`, in a Unary.
void check_prefix_increment(const FunctionContext& function, const Node& unary);

/// `x => { x }`, in a Lambda.
void check_lambda_body(const FunctionContext& function, const Node& lambda);

/// `assert (condition, "message")`.
void check_assert(const FunctionContext& function, const Node& statement);

/// An expression that stands as a statement, but does nothing.
void check_unused_value(FunctionContext& function, const Node& expression);

}  // namespace grundy::lower
