#pragma once

#include "lang/lower/context.h"
#include "lang/lower/item_flow.h"
#include "lang/lower/next_position.h"

namespace grundy::lower {

/// What the rules of one game have held so far.
struct RulesContext {
    ir::Game& game;
    ItemFlow items;
    const Node* first_move = nullptr;
    const Node* looped_verdict = nullptr;  // The latest verdict inside a loop.
    int verdict_loop = ir::kNowhere;       // The head of the outermost loop around it.
    int mover_slot = ir::kNowhere;
};

/// `take`, `multiply`, `move`, `leave`, `end`, or a verdict.
void lower_rule(FunctionContext& function, const Node& rule);

// The rules that loop over a set of amounts.

void lower_take(FunctionContext& function, const Node& rule);
void lower_multiply(FunctionContext& function, const Node& rule);

// The end of a rule: the instruction that offers its move, with the `gain` and the label.

/// Admits the position and offers it.
void offer_position(FunctionContext& function, const Node& rule, NextPosition& next);

/// Absent if the rule has no `as`.
Operand lower_label(FunctionContext& function, const Node& rule);

/// Records where the rules first hold something, in one of ir::Game's spans.
inline void note_first(Span& first, Span span) {
    if (first.file == nullptr) first = span;
}

}  // namespace grundy::lower
