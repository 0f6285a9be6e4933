#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// More items than this are collected one by one, so that they need not all sit in temporaries at once.
constexpr std::size_t kMostItemsAtOnce = 64;

/// A Tuple, a List or Braces.
Operand lower_collection(FunctionContext& function, const Node& node, int into);

/// A list of items, or of what a single Comprehension makes.
Operand lower_list(FunctionContext& function, std::span<const Node> items, Span span, int into = ir::kNowhere);

/// An expression or a Spread, as an operand of a call or a list.
Operand lower_item(FunctionContext& function, const Node& item);

}  // namespace grundy::lower
