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

/// `move n - 1 or n - 2`, in an item of a Destination.
void check_alternatives(const FunctionContext& function, const Node& item);

/// `if outcome(p)`.
void check_condition(FunctionContext& function, const Node& condition);

/// `outcome(p) == "win"`, in a Comparison.
void check_outcome_name(FunctionContext& function, const Node& comparison);

/// An expression that stands as a statement, but does nothing.
void check_unused_value(FunctionContext& function, const Node& expression);

}  // namespace grundy::lower
