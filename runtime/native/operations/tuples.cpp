// Lists that are mostly taken apart at once, and so need not be made: `(x, y)`, and the pairs of `enumerate` and `zip`.

#include <algorithm>

#include "runtime/native/translate/topics.h"

namespace grundy::native {
namespace {

using ir::Op;

constexpr std::size_t kLongestTuple = 4;

bool make_tuple_symbol(Operation& operation) {
    const std::size_t count = operation.operand_count();
    if (count == 0 || count > kLongestTuple || !vm::is_plain_call(operation.instruction)) return false;
    for (std::size_t index = 0; index < count; ++index) {
        // Nested ones could grow without bound in a loop.
        if (operation.operand(index).form == Form::Tuple) operation.word(index);
    }
    operation.give(Symbol::compound(Form::Tuple, operation.fetch_from(0)));
    return true;
}

bool unpack_tuple(Operation& operation) {
    if (std::ssize(operation.operand(0).parts) != operation.instruction.detail) return false;
    operation.give_all(operation.fetch(0).parts);
    narrow_results(operation);
    return true;
}

bool index_tuple(Operation& operation) {
    const std::vector<Symbol>& items = operation.operand(0).parts;
    const Symbol& key = operation.operand(1);
    if (!key.is_int() || !key.is_constant()) return false;
    const std::size_t place = key.number().number + (key.number().number < 0 ? items.size() : 0);
    if (place >= items.size()) return false;
    operation.give(items[place].borrowed());
    return true;
}

}  // namespace

bool translate_short_membership(Operation& operation) {
    const ir::Instruction& instruction = operation.instruction;
    const auto is_test = [](const ir::Instruction& test) { return test.op == Op::In || test.op == Op::NotIn; };
    if (instruction.op == Op::MakeSet) {
        // A list stands in for a set that only the next instruction reads, also if the VM takes over in between.
        const ir::Instruction& next = (&instruction)[1];
        if (!is_test(next) || next.in[1].kind != ir::Operand::Kind::Slot || next.in[1].index != instruction.out ||
            !next.in[1].last_use) {
            return false;
        }
        return make_tuple_symbol(operation);
    }
    if (!is_test(instruction) || operation.operand(1).form != Form::Tuple || !operation.operand(0).is_int())
        return false;
    const std::vector<Symbol>& items = operation.operand(1).parts;
    if (!std::ranges::all_of(items, &Symbol::is_int)) return false;
    Assembly& code = operation.code;
    Reg is_found = 0;
    for (const Symbol& item : items) {
        is_found = code.either(is_found, code.test(Test::Equal, item.number(), operation.operand(0).number()));
    }
    operation.give_truth(instruction.op == Op::In ? is_found : code.negation(is_found));
    return true;
}

bool translate_tuple(Operation& operation) {
    switch (operation.instruction.op) {
        case Op::MakeList: return make_tuple_symbol(operation);
        case Op::Unpack: return operation.operand(0).form == Form::Tuple && unpack_tuple(operation);
        case Op::Index: return operation.operand(0).form == Form::Tuple && index_tuple(operation);
        default: return false;
    }
}

bool make_pairs(Operation& operation, vm::Intrinsic intrinsic) {
    const std::size_t count = operation.operand_count() - 1;
    if (count != (intrinsic == vm::Intrinsic::Zip ? 2 : 1) || operation.was_surprised()) return false;
    for (std::size_t index = 1; index <= count; ++index) {
        if (!list_view(operation, operation.operand(index))) return false;
    }
    Symbol left = count == 2 ? operation.fetch(1) : Symbol::unset();
    operation.give(Symbol::compound(Form::Pairs, {std::move(left), operation.fetch(count)}));
    return true;
}

bool next_pair(Operation& operation, Symbol* state) {
    Assembly& code = operation.code;
    const Reg index = state[1].number();
    std::vector<std::optional<ListView>> views;
    for (std::size_t side = 0; side < 2; ++side) {
        const bool counts = state[0].parts[side].is_unset();
        views.push_back(counts ? std::nullopt : list_view(operation, state[0].parts[side]));
        if (!counts && !views.back()) return false;
    }
    const Reg size = views[0] ? code.minimum(views[0]->size, views[1]->size) : views[1]->size;
    operation.jump_if(code.test(Test::GreaterEqual, index, size));
    std::vector<Symbol> pair;
    for (std::size_t side = 0; side < 2; ++side) {
        pair.push_back(views[side] ? list_item(operation, state[0].parts[side], *views[side], index)
                                   : Symbol::integer(index));
    }
    state[1] = Symbol::integer(code.add(index, 1));
    operation.give(Symbol::compound(Form::Tuple, std::move(pair)));
    return true;
}

}  // namespace grundy::native
