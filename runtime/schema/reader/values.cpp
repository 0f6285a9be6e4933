// The instructions that compute a value.

#include "base/fail.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"

namespace grundy::schema {

/// Unset if it is absent.
Symbol Frame::operand(const Instruction& instruction, std::size_t index) {
    if (index >= instruction.in.size()) return {};
    const ir::Operand& in = instruction.in[index];
    if (in.kind == ir::Operand::Kind::Absent) return {};
    if (in.kind == ir::Operand::Kind::Constant) return trace_.machine.constant(function_.constants[in.index]);
    if (in.maybe_unset && state_.slots[in.index].is_unset()) fail("a variable has no value yet");
    return state_.slots[in.index];
}

Symbols Frame::operands(const Instruction& instruction, std::size_t first) {
    Symbols symbols;
    for (std::size_t i = first; i < instruction.in.size(); ++i) {
        if (!instruction.in[i].spread) {
            symbols.push_back(operand(instruction, i));
            continue;
        }
        for (Symbol& item : items_of(operand(instruction, i))) symbols.push_back(std::move(item));
    }
    trace_.spend(std::ssize(symbols) / 4);
    return symbols;
}

Symbol Frame::compute(const Instruction& instruction) {
    using enum ir::Op;
    const auto in = [&](std::size_t index) { return operand(instruction, index); };
    switch (const ir::Op op = instruction.op) {
        case Copy: return in(0);
        case LoadSelf: return callee_;
        case Negate:
        case Plus:
        case Invert:
        case Not:
        case IsNegative: return apply_unary(op, in(0));
        case MakeList:
        case MakeSet: return list_of(operands(instruction), op == MakeSet);
        case MakeRange: return apply_range(site(), in(0), in(1), in(2), instruction.detail == 1);
        case MakeClosure:
            return Symbol::of(Closure{&module_, &module_.functions[instruction.detail], operands(instruction)});
        case Index: return apply_index(site(), in(0), in(1));
        case Slice: trace_.spend(std::ssize(trace_.schema.axes) / 4); return apply_slice(in(0), in(1), in(2), in(3));
        case Format: return formatted(in(0), in(1));
        case Join: return joined_text(operands(instruction));
        case Collect: return collect(instruction);
        case Update: {
            if (instruction.combine == Vacate) return state_.slots[instruction.out];
            const Symbols all = operands(instruction);
            return apply_update(site(), state_.slots[instruction.out], std::span(all).first(all.size() - 1),
                                instruction.combine, all.back());
        }
        case BeginEach: return Symbol::of(Iteration{in(0)});
        case BeginAmounts:
            return Symbol::of(Iteration{in(0), true, in(1).is_unset() ? std::optional<Term>() : int_of(in(1))});
        case LoadGlobal:
        case MakeMap:
        case Field: return compute_constant(instruction);
        default: return apply_binary(site(), op, in(0), in(1));
    }
}

Symbol Frame::compute_constant(const Instruction& instruction) {
    const Symbols in = operands(instruction);
    if (!are_constant(in)) throw Unreadable();
    if (instruction.op == ir::Op::LoadGlobal) {
        Value global = trace_.machine.read_global(instruction.detail);
        if (global.is_unset()) fail("a global has no value yet");
        return global;
    }
    if (instruction.op == ir::Op::Field) return field(in[0].constant(), string_text(in[1].constant()));
    Value map = make_map();
    for (std::size_t i = 0; i < in.size(); i += 2) map_assign(map, in[i].constant(), in[i + 1].constant());
    return map;
}

Symbol Frame::collect(const Instruction& instruction) {
    Symbol& collection = state_.slots[instruction.out];
    Symbols added = operands(instruction);
    if (collection.is_constant() && are_constant(added)) {
        Value grown = collection.take_constant();
        if (grown.kind() == Kind::Map) {
            map_assign(grown, added[0].constant(), added[1].constant());
        } else {
            for (const Symbol& item : added) (grown.is<List>() ? append : set_insert)(grown, item.constant());
        }
        return grown;
    }
    if (!is_list(collection)) throw Unreadable();
    return apply_binary(site(), ir::Op::Add, collection, list_of(std::move(added)));
}

void Frame::unpack(const Instruction& instruction) {
    Symbols items = items_of(operand(instruction, 0));
    if (std::ssize(items) != instruction.detail) fail("the number of items is wrong");
    std::move(items.begin(), items.end(), state_.slots.begin() + instruction.out);
}

}  // namespace grundy::schema
