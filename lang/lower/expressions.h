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

// Lists, sets and maps.

/// More items than this are collected one by one, so that they need not all sit in temporaries at once.
constexpr std::size_t kMostItemsAtOnce = 64;

/// A Tuple, a List or Braces.
Operand lower_collection(FunctionContext& function, const Node& node, int into);

/// A list of items, or of what a single Comprehension makes.
Operand lower_list(FunctionContext& function, std::span<const Node> items, Span span, int into = ir::kNowhere);

/// An expression or a Spread, as an operand of a call or a list.
Operand lower_item(FunctionContext& function, const Node& item);

// Calls, subscripts and fields.

/// A value followed by calls, subscripts and fields.
Operand lower_postfix(FunctionContext& function, const Node& chain, int into);

/// Whether a suffix is `[i:j]`.
inline bool is_slice(const Node& suffix) { return suffix.is(Kind::Index) && suffix[0].is(Kind::Slice); }

/// The key of `[key]`, or the name of `.name` as a string.
Operand lower_key(FunctionContext& function, const Node& suffix);

}  // namespace grundy::lower
