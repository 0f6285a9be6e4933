#include "lang/lower/loops.h"

#include "lang/lower/assignments.h"
#include "lang/lower/expressions.h"
#include "lang/lower/variables.h"
#include "lang/names/bindings.h"

namespace grundy::lower {

void open_loop(CodeBuilder& code, Loop& loop, Op begin, std::vector<Operand> in, int item, Span span) {
    loop.state = code.add_temporaries(ir::kLoopSlots);
    code.emit(begin, span, std::move(in), loop.state);
    loop.head = code.here();
    code.jump(Op::Next, span, {slot_operand(loop.state)}, loop.exhausted);
    code.set_out(item);
}

void open_for_loop(FunctionContext& function, Loop& loop, const Node& target, Operand iterable, Span span) {
    const std::optional<int> variable = assignable_slot(function, target);
    const int item = variable ? *variable : function.code.add_temporaries();
    open_loop(function.code, loop, Op::BeginEach, {iterable}, item, span);
    if (!variable) assign(function, target, slot_operand(item));
}

void close_loop(CodeBuilder& code, Loop& loop, Span span) {
    code.place(loop.next_round);
    code.emit(Op::Loop, span).target = loop.head;
    code.place(loop.exhausted);
}

void Clauses::open(std::span<const Node> clauses) {
    for (const Node& clause : clauses) {
        if (clause.is(Kind::IfClause)) lower_branch(function_, clause[0], false, skip());
        if (clause.is(Kind::ForClause)) open_for(clause, lower_expression(function_, clause[1]));
    }
}

void Clauses::open_for(const Node& clause, Operand iterable) {
    names::Bindings bindings;
    bindings.add_target(clause[0]);
    for (const Node* name : bindings.assigned) scope_.add_variable(name->text);
    open_for_loop(function_, loops_.emplace_back(), clause[0], iterable, function_.span(clause[1]));
}

int Clauses::open_values(Op begin, std::vector<Operand> in, const Node* name, Span span) {
    const int item = name != nullptr ? scope_.add_variable(name->text) : function_.code.add_temporaries();
    open_loop(function_.code, loops_.emplace_back(), begin, std::move(in), item, span);
    return item;
}

void Clauses::close(Span span) {
    for (; !loops_.empty(); loops_.pop_back()) close_loop(function_.code, loops_.back(), span);
    function_.code.place(end_);
}

}  // namespace grundy::lower
