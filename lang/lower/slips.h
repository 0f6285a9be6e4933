#pragma once

// Refuses code that could run, but would not mean what its author thinks. Each error says how to write either meaning.

#include "lang/lower/context.h"

namespace grundy::lower {

/// `10^9`, in a Binary chain.
void check_caret(const FunctionContext& function, const Node& chain);

/// `++i`, in a Unary.
void check_prefix_increment(const FunctionContext& function, const Node& unary);

/// `x =+ 1`, in an Assignment.
void check_reversed_sign(const FunctionContext& function, const Node& assignment);

/// `x => { x }`, in a Lambda.
void check_lambda_body(const FunctionContext& function, const Node& lambda);

/// `move n - 1 or n - 2`, in an item of a Destination or in Amounts.
void check_alternatives(const FunctionContext& function, const Node& item);

/// `n == 1 or 2`, in an Or or an And.
void check_bare_alternative(const FunctionContext& function, const Node& chain);

/// `if outcome(p)`, in whatever is tested for truth.
void check_condition(const FunctionContext& function, const Node& condition);

/// `any(outcome(p) for p in ps)`, in the Call of a builtin.
void check_conditions_given(const FunctionContext& function, std::string_view builtin, const Node& call);

/// `outcome(p) == "win"`, in a Comparison.
void check_compared_answers(const FunctionContext& function, const Node& comparison);

/// An expression that stands as a statement, but does nothing. Where no later answer can suffer, it only warns.
void check_unused_value(FunctionContext& function, const Node& expression);

/// Refuses the calls of a Postfix that are certain to fail: wrong arguments for a known function or game, and methods.
void check_calls(FunctionContext& function, const Node& chain);

}  // namespace grundy::lower
