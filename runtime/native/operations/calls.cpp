// Closures and calls: inlined where possible, else a call to native code, else handed over.

#include "runtime/native/translate/topics.h"
#include "runtime/native/translate/translator.h"
#include "runtime/vm/reducers.h"

namespace grundy::native {
namespace {

bool make_closure_symbol(Operation& operation) {
    vm::Routine& routine = operation.flow.frame().routine->program.routines[operation.instruction.detail];
    // A memo function must be one object, to have one table.
    if (routine.function.kind == ir::Function::Kind::Memo) return false;
    operation.give(Symbol::compound(Form::Closure, operation.fetch_from(0), &routine));
    return true;
}

vm::Routine* routine_of(const Symbol& callee) {
    const vm::Closure* closure = vm::as_closure(callee.constant);
    return closure != nullptr ? closure->routine : callee.routine;
}

void append_captures(std::vector<Symbol>& slots, const Symbol& closure) {
    for (const Symbol& capture : closure.parts) slots.push_back(capture.borrowed());
    if (!closure.is_constant()) return;
    for (const Value& capture : closure.constant.as<vm::Closure>().captures) slots.push_back(Symbol::known(capture));
}

bool inline_reducer(Translator& translator, Operation& operation, const vm::BuiltinFunction& builtin) {
    if (operation.operand_count() != 2 || operation.operand(1).form != Form::Closure) return false;
    vm::Routine& generator = *operation.operand(1).routine;
    if (generator.function.kind != ir::Function::Kind::Generator) return false;
    vm::Routine* reducer = vm::reducer_for(builtin, generator);
    if (reducer == nullptr || !translator.can_inline(*reducer)) return false;
    translator.inline_call(*reducer, operation.fetch(1).parts, Symbol::unset());
    return true;
}

bool fits_parameters(const vm::Routine& routine, std::size_t given) {
    const std::vector<ir::Parameter>& parameters = routine.function.parameters;
    for (std::size_t index = given; index < parameters.size(); ++index) {
        if (!parameters[index].has_default) return false;
    }
    return given <= parameters.size();
}

void inline_closure(Translator& translator, Operation& operation, vm::Routine& routine) {
    Symbol callee = operation.fetch(0);
    std::vector<Symbol> slots = operation.fetch_from(1);
    slots.resize(routine.parameter_count, Symbol::unset());
    append_captures(slots, callee);
    translator.inline_call(routine, std::move(slots), std::move(callee));
}

void call_native(Translator& translator, Operation& operation) {
    Flow& flow = operation.flow;
    const Value closure = operation.operand(0).constant;
    std::vector<bool> takes_int;
    // Whatever may exit comes before any argument is taken.
    for (std::size_t index = 1; index < operation.operand_count(); ++index) {
        takes_int.push_back(operation.operand(index).is_int());
        if (!takes_int.back()) flow.word(operation.operand(index));
    }
    std::vector<Reg> arguments = {flow.code.add(flow.depth(), 1)};
    for (std::size_t index = 1; index < operation.operand_count(); ++index) {
        arguments.push_back(takes_int[index - 1] ? operation.operand(index).number()
                                                 : operation.fetch_owned_word(index).reg);
    }
    arguments.push_back(flow.attention);
    flow.secure();
    const Reg word =
        flow.checked(flow.code.call_sibling(translator.module.function_for(closure, takes_int), arguments));
    if (operation.instruction.out == ir::kNowhere) return flow.drop(Symbol::word(word, Hold::Owned));
    operation.give(Symbol::word(word, Hold::Owned));
    narrow_results(operation);
}

bool call_closure(Translator& translator, Operation& operation, vm::Routine& routine) {
    constexpr std::size_t kLargestCallee = 600;
    if (routine.function.kind != ir::Function::Kind::Plain || !fits_parameters(routine, operation.operand_count() - 1))
        return false;
    if (translator.can_inline(routine)) {
        inline_closure(translator, operation, routine);
        return true;
    }
    if (operation.flow.unit.is_kernel() || !operation.operand(0).is_constant() ||
        routine.function.code.size() > kLargestCallee)
        return false;
    operation.flow.unit.calls_functions = true;
    call_native(translator, operation);
    return true;
}

bool translate_plain_call(Translator& translator, Operation& operation) {
    const Symbol& callee = operation.operand(0);
    if (vm::Routine* routine = routine_of(callee)) return call_closure(translator, operation, *routine);
    if (const vm::BuiltinFunction* builtin = vm::as_builtin(callee.constant)) {
        return inline_reducer(translator, operation, *builtin) || translate_intrinsic(operation, builtin->intrinsic);
    }
    if (operation.flow.unit.is_kernel()) return make_own_position(translator, operation);
    try_table(operation);
    return false;
}

}  // namespace

bool translate_call(Translator& translator, Operation& operation) {
    if (operation.instruction.op == ir::Op::MakeClosure) return make_closure_symbol(operation);
    if (operation.instruction.op != ir::Op::Call) return false;
    if (operation.step.action == vm::Action::Call && translate_plain_call(translator, operation)) return true;
    const Value& callee = operation.operand(0).constant;
    const vm::BuiltinFunction* builtin = vm::as_builtin(callee);
    Unit& unit = operation.flow.unit;
    if (builtin != nullptr && builtin->builtin.effect == Effect::Question && operation.step.seen != 0)
        unit.asks_questions = true;
    if (builtin == nullptr && !callee.is<Game>()) unit.calls_functions = true;
    return false;
}

}  // namespace grundy::native
