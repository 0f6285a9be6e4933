#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// Emits `begin` (BeginEach or BeginAmounts) and the head of its loop, which puts each item in slot `item`.
void open_loop(CodeBuilder& code, Loop& loop, Op begin, std::vector<Operand> in, int item, Span span);

/// The same for `for target in iterable`.
void open_for_loop(FunctionContext& function, Loop& loop, const Node& target, Operand iterable, Span span);

/// Emits the jump back to the head. The code that follows runs when the loop is exhausted.
void close_loop(CodeBuilder& code, Loop& loop, Span span);

/// The `for` and `if` clauses of a comprehension or a rule. The code between open() and close() runs for each match.
class Clauses {
public:
    explicit Clauses(FunctionContext& function) : function_(function), temporaries_(function.code), scope_(function) {}

    /// Opens those of `clauses` that are a ForClause or an IfClause.
    void open(std::span<const Node> clauses);
    void open_for(const Node& clause, Operand iterable);
    /// A loop over the values that `begin` gives; returns the slot of each, which is the variable `name` if given.
    int open_values(Op begin, std::vector<Operand> in, const Node* name, Span span);
    void close(Span span);

    /// Where to jump to pass over the present match.
    Label& skip() { return loops_.empty() ? end_ : loops_.back().next_round; }

private:
    FunctionContext& function_;
    TemporaryScope temporaries_;
    InnerScope scope_;
    std::deque<Loop> loops_;
    Label end_;
};

}  // namespace grundy::lower
