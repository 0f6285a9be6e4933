// Calls to quick.h, which stand between an instruction's specialised code and its general path.

#include <algorithm>

#include "runtime/native/emit/words.h"
#include "runtime/native/translate/quick.h"
#include "runtime/native/translate/topics.h"
#include "runtime/value/collections/collections.h"

namespace grundy::native {
namespace {

using ir::Op;

template <class Function>
Reg call_quick(Operation& operation, Function* function, std::initializer_list<Reg> arguments) {
    const Reg result = operation.code.call(function, arguments);
    operation.require(operation.code.test(Test::NotEqual, result, helpers::kFailed));
    return result;
}

Reg letters_of(Unit& unit) {
    if (unit.letters.empty()) {
        for (int code = 0; code < kAsciiCodes; ++code) unit.letters.push_back(make_string(std::string(1, code)));
    }
    return Reg::address(unit.letters.data());
}

bool give_item(Operation& operation, Reg word) {
    operation.give(operation.loaded(word, Hold::Fleeting));
    return true;
}

bool give_truth_if(Operation& operation, Reg word, bool wanted) {
    operation.give_truth(operation.code.test(Test::Equal, word, words::of(Value::boolean(wanted))));
    return true;
}

bool recall_answer(Operation& operation, const vm::Closure& function) {
    const std::size_t count = operation.operand_count() - 1;
    const bool is_memo = function.routine->function.kind == ir::Function::Kind::Memo;
    if (!is_memo || std::cmp_not_equal(count, function.routine->parameter_count) || count > Flow::kScratchWords) {
        return false;
    }
    if (!operation.may_be_ints_from(1)) return false;
    Flow& flow = operation.flow;
    flow.unit.kept.push_back(operation.operand(0).constant);
    for (std::int64_t index = 0; std::cmp_less(index, count); ++index) {
        const Reg word = operation.small_word(operation.integer(index + 1));
        flow.code.store(Memory::Scratch, flow.code.word_address(flow.scratch, index), word);
    }
    return give_item(operation, call_quick(operation, quick::recall, {Reg::address(&function), flow.scratch}));
}

bool look_up_call(Operation& operation) {
    if (operation.step.action != vm::Action::Call || operation.instruction.out == ir::kNowhere) return false;
    const Value callee = operation.operand(0).constant;
    if (const vm::Closure* function = vm::as_closure(callee)) return recall_answer(operation, *function);
    const vm::BuiltinFunction* builtin = vm::as_builtin(callee);
    const std::size_t count = operation.operand_count() - 1;
    if (builtin != nullptr && builtin->intrinsic == vm::Intrinsic::Len && count == 1) {
        const Reg size = call_quick(operation, quick::size_of, {operation.word(1)});
        operation.give(Symbol::integer(words::small_in(operation.code, size)));
        return true;
    }
    if (builtin == nullptr || builtin->intrinsic != vm::Intrinsic::Get || count < 2 || count > 3) return false;
    const Reg fallback = count == 3 ? operation.word(3) : words::of(Value::none());
    return give_item(operation, call_quick(operation, quick::get, {operation.word(1), operation.word(2), fallback}));
}

bool look_up_by_op(Operation& operation) {
    const Op op = operation.instruction.op;
    switch (op) {
        case Op::Index:
            return give_item(operation,
                             call_quick(operation, quick::item_of,
                                        {operation.word(0), operation.word(1), letters_of(operation.flow.unit)}));
        case Op::In:
        case Op::NotIn:
            return give_truth_if(operation, call_quick(operation, quick::has, {operation.word(1), operation.word(0)}),
                                 op == Op::In);
        case Op::Equal:
        case Op::NotEqual:
            return give_truth_if(operation,
                                 call_quick(operation, quick::are_equal, {operation.word(0), operation.word(1)}),
                                 op == Op::Equal);
        case Op::Not:
            return give_truth_if(operation, call_quick(operation, quick::truth_of, {operation.word(0)}), false);
        case Op::JumpIfTrue:
        case Op::JumpIfFalse:
            operation.jump_if(operation.code.test(Test::Equal,
                                                  call_quick(operation, quick::truth_of, {operation.word(0)}),
                                                  words::of(Value::boolean(op == Op::JumpIfTrue))));
            return true;
        case Op::Update:
        case Op::UpdateGlobal:
            return update_through(operation, [&](Reg container, std::size_t key) {
                const bool creates = key + 2 == operation.operand_count() && operation.instruction.combine == Op::Copy;
                return call_quick(operation, quick::place_in, {container, operation.word(key), creates ? 1 : 0});
            });
        case Op::Call: return look_up_call(operation);
        default: return false;
    }
}

}  // namespace

bool look_up(Operation& operation) {
    if ((operation.step.seen & (vm::kSeenGeneral | vm::kSeenSurprise)) == 0) return false;
    for (std::size_t index = 0; index < operation.operand_count(); ++index) {
        // Making a Value of it would cost a kernel's later instructions their specialised code.
        const Symbol& operand = operation.operand(index);
        const bool is_key = operand.form == Form::List && operation.instruction.in[index].last_use;
        if (operand.is_compound() && operand.form != Form::Tuple && !is_key) return false;
    }
    operation.is_careful = true;
    return look_up_by_op(operation);
}

}  // namespace grundy::native
