#pragma once

// The end of a rule: the instruction that offers its move, with the `gain` and the label.

#include "lang/lower/next_position.h"

namespace grundy::lower {

/// Admits the position and offers it.
void offer_position(FunctionContext& function, const Node& rule, NextPosition& next);

/// Absent if the rule has no `as`.
Operand lower_label(FunctionContext& function, const Node& rule);

/// Records where the rules first hold something, in one of ir::Game's spans.
inline void note_first(Span& first, Span span) {
    if (first.file == nullptr) first = span;
}

}  // namespace grundy::lower
