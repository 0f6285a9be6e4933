// The general path of every instruction: its operands go to helpers::perform, and its results come back as Words.

#include "runtime/native/emit/words.h"
#include "runtime/native/translate/helpers.h"
#include "runtime/native/translate/operation.h"
#include "runtime/vm/functions.h"

namespace grundy::native {
namespace {

using ir::Op;

bool is_for_the_vm_alone(Op op) {
    return op == Op::Return || op == Op::Verdict || op == Op::Reject || op == Op::MakePosition || op == Op::MakeGame ||
           op == Op::LoadParam || op == Op::FailAssert;
}

bool hands_out(Op op) { return op == Op::Yield || op == Op::Offer || op == Op::OfferSplit || op == Op::OfferLeave; }

/// The form that the result is certain to have, or else Word.
Form result_form(Operation& operation) {
    const Op op = operation.instruction.op;
    if ((op >= Op::Equal && op <= Op::NotIn) || op == Op::Not || op == Op::IsNegative) return Form::Bool;
    const vm::BuiltinFunction* callee = op == Op::Call ? vm::as_builtin(operation.operand(0).constant) : nullptr;
    switch (callee != nullptr ? callee->intrinsic : vm::Intrinsic::None) {
        case vm::Intrinsic::Any:
        case vm::Intrinsic::All:
        case vm::Intrinsic::Wins:
        case vm::Intrinsic::Loses: return Form::Bool;
        case vm::Intrinsic::Outcome: return Form::Outcome;
        default: return Form::Word;
    }
}

std::vector<Symbol> fetch_operands(Operation& operation) {
    Flow& flow = operation.flow;
    const ir::Instruction& instruction = operation.instruction;
    std::vector<Symbol> operands;
    const auto take = [&](int slot) { operands.push_back(std::exchange(flow.slot(slot), Symbol::unset())); };
    if (instruction.op == Op::Next) {
        for (int index = 0; index < ir::kLoopSlots; ++index) take(instruction.in[0].index + index);
        return operands;
    }
    operands = operation.fetch_from(0);
    if (instruction.op == Op::Update || instruction.op == Op::Collect) take(instruction.out);
    if (instruction.op == Op::Admit) operands.push_back(flow.slot(instruction.detail).borrowed());
    return operands;
}

Reg call_perform(Operation& operation) {
    Flow& flow = operation.flow;
    const Handover& handover = flow.unit.handovers.emplace_back(
        Handover{&flow.unit, flow.frame().routine, &operation.instruction, fetch_operands(operation)});
    flow.secure();
    int index = 0;
    for (const Symbol& symbol : handover.operands) flow.spill(symbol, index);
    return flow.checked(flow.code.call(helpers::perform, {Reg::address(&handover), flow.scratch, flow.depth()}));
}

void receive_words(Flow& flow, int first, int count) {
    if (count > Flow::kScratchWords) throw Untranslatable();
    for (int index = 0; index < count; ++index) {
        const Reg word = flow.code.load(Memory::Scratch, flow.code.word_address(flow.scratch, index));
        flow.assign(flow.slot(first + index), Symbol::word(word, Hold::Owned));
    }
}

Symbol typed_result(Flow& flow, Reg word, Form form) {
    Assembly& code = flow.code;
    if (form == Form::Bool) return Symbol::boolean(code.widen(code.test(Test::Equal, word, Value::kTrueBits)));
    if (form == Form::Word) return Symbol::word(word, Hold::Owned);
    const Reg number = code.call(helpers::outcome_in, {word});
    flow.drop(Symbol::word(word, Hold::Owned));
    return Symbol::in_register(Form::Outcome, number);
}

/// Asks the generator or the rules to return, once their visitor wants no more.
void stop_unless(Flow& flow, Reg wants_more) {
    flow.fork(flow.code.negation(wants_more), [&] {
        const std::vector<ir::Instruction>& code = flow.frame().routine->function.code;
        if (code.back().op != Op::Return || code.back().in[0].kind == ir::Operand::Kind::Slot) throw Untranslatable();
        flow.advance_to(static_cast<int>(code.size()) - 1);
        flow.exit(Reason::Planned);
    });
}

}  // namespace

void narrow_results(Operation& operation) {
    Flow& flow = operation.flow;
    const ir::Instruction& instruction = operation.instruction;
    flow.advance_to(operation.place + 1);
    if (!operation.gives_only_ints() || (operation.step.seen & vm::kSeenList) != 0) return;
    for (int index = 0; index < slots_given(instruction); ++index) {
        Symbol& result = flow.slot(instruction.out + index);
        if (result.form == Form::Word) result = operation.loaded(result.reg, result.hold);
    }
}

void hand_over(Operation& operation) {
    Flow& flow = operation.flow;
    const ir::Instruction& instruction = operation.instruction;
    const Op op = instruction.op;
    if (is_for_the_vm_alone(op)) return flow.exit(Reason::Planned);
    const Form form = result_form(operation);
    const Reg result = call_perform(operation);
    if (instruction.target != ir::kNowhere) operation.jump_if(flow.code.test(Test::Equal, result, Value::kUnsetBits));
    if (hands_out(op)) stop_unless(flow, flow.code.test(Test::Equal, result, Value::kTrueBits));
    if (op == Op::Next) receive_words(flow, instruction.in[0].index, ir::kLoopSlots);

    if (op == Op::Unpack || op == Op::BeginEach || op == Op::BeginAmounts) {
        receive_words(flow, instruction.out, slots_given(instruction));
    } else if (instruction.out != ir::kNowhere) {
        operation.give(typed_result(flow, result, form));
    } else if (op == Op::Call) {
        flow.drop(Symbol::word(result, Hold::Owned));
    }
    narrow_results(operation);
}

}  // namespace grundy::native
