// Sets of ints from 0 up to kSetMembers, as bit masks. Only kernels make them.

#include "runtime/native/emit/words.h"
#include "runtime/native/translate/topics.h"

namespace grundy::native {
namespace {

using ir::Op;

Reg bit_of_member(Operation& operation, std::size_t index) {
    const Reg member = operation.integer(index);
    operation.expect(operation.code.test(Test::Below, member, kSetMembers));
    return operation.code.op(Opcode::Shl, 1, member);
}

bool add_members(Operation& operation, Reg mask) {
    if (!vm::is_plain_call(operation.instruction) || !operation.may_be_ints_from(0)) return false;
    for (std::size_t index = 0; index < operation.operand_count(); ++index) {
        mask = operation.code.op(Opcode::Or, mask, bit_of_member(operation, index));
    }
    operation.give(Symbol::bit_set(mask));
    return true;
}

bool combine_masks(Operation& operation, Reg left, Reg right) {
    Assembly& code = operation.code;
    const auto without = [&](Reg kept, Reg removed) {
        return code.op(Opcode::And, kept, code.op(Opcode::Xor, removed, -1));
    };
    switch (operation.instruction.op) {
        case Op::BitAnd: operation.give(Symbol::bit_set(code.op(Opcode::And, left, right))); break;
        case Op::BitOr: operation.give(Symbol::bit_set(code.op(Opcode::Or, left, right))); break;
        case Op::BitXor: operation.give(Symbol::bit_set(code.op(Opcode::Xor, left, right))); break;
        case Op::Subtract: operation.give(Symbol::bit_set(without(left, right))); break;
        case Op::Equal: operation.give_truth(code.test(Test::Equal, left, right)); break;
        case Op::NotEqual: operation.give_truth(code.test(Test::NotEqual, left, right)); break;
        case Op::LessEqual: operation.give_truth(code.test(Test::Equal, without(left, right), 0)); break;
        case Op::GreaterEqual: operation.give_truth(code.test(Test::Equal, without(right, left), 0)); break;
        default: return false;
    }
    return true;
}

}  // namespace

Reg is_in_mask(Assembly& code, Reg mask, Reg number) {
    const Reg place = code.select(code.test(Test::Below, number, kSetMembers), number, kSetMembers);
    return code.test(Test::NotEqual, code.op(Opcode::And, code.op(Opcode::Lshr, mask, place), 1), 0);
}

Symbol members_of_mask(Operation& operation, Reg mask) {
    Assembly& code = operation.code;
    Symbol list = new_sequence(operation, Form::List, code.count_bits("ctpop", mask));
    const ListView view = sequence_view(list);
    const Assembly::Variable left = code.variable(mask);
    code.repeat(view.size, [&](Reg index) {
        const Reg bits = code.get(left);
        code.store(Memory::Item, code.word_address(view.items, index),
                   words::small(code, code.count_bits("cttz", bits)));
        code.set(left, code.op(Opcode::And, bits, code.subtract(bits, 1)));
    });
    return list;
}

bool translate_bit_set(Operation& operation) {
    const ir::Instruction& instruction = operation.instruction;
    if (instruction.op == Op::MakeSet) return add_members(operation, 0);
    if (instruction.op == Op::Collect) {
        const std::optional<Reg> mask = mask_of(operation.flow.slot(instruction.out));
        return mask && add_members(operation, *mask);
    }
    const std::optional<Reg> left = operation.operand_count() == 2 ? mask_of(operation.operand(0)) : std::nullopt;
    const std::optional<Reg> right = left ? mask_of(operation.operand(1)) : std::nullopt;
    return right && combine_masks(operation, *left, *right);
}

}  // namespace grundy::native
