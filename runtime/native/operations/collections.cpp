// Lists on the heap, ranges and membership.

#include "runtime/value/collections/collections.h"

#include <algorithm>

#include "runtime/native/emit/words.h"
#include "runtime/native/translate/topics.h"

namespace grundy::native {
namespace {

using ir::Op;

bool index_list(Operation& operation) {
    if (!operation.may_be_number(1)) return false;
    const std::optional<ListView> view = list_view(operation, operation.operand(0));
    if (!view) return false;
    const Reg index = checked_index(operation, operation.integer(1), view->size);
    operation.give(list_item(operation, operation.operand(0), *view, index));
    return true;
}

bool unpack_list(Operation& operation) {
    const ir::Instruction& instruction = operation.instruction;
    const std::optional<ListView> view = list_view(operation, operation.operand(0));
    if (!view) return false;
    operation.require_valid(operation.code.test(Test::Equal, view->size, instruction.detail));
    std::vector<Symbol> items;
    items.reserve(instruction.detail);
    for (int index = 0; index < instruction.detail; ++index)
        items.push_back(list_item(operation, operation.operand(0), *view, index));
    operation.give_all(std::move(items));
    return true;
}

bool make_range_from_operands(Operation& operation) {
    const bool is_endless = operation.operand(1).is_unset();
    if (!operation.may_be_int(0) || !(is_endless || operation.may_be_int(1)) || !operation.may_be_int(2)) return false;
    const Reg first = operation.integer(0);
    const std::optional<Reg> end = is_endless ? std::nullopt : std::optional(operation.integer(1));
    operation.give(make_range_symbol(operation, first, end, operation.integer(2), operation.instruction.detail == 1));
    return true;
}

Reg in_range(Assembly& code, const RangeView& range, Reg number) {
    const bool descends = range.step.is_literal && range.step.number < 0;
    Reg inside = code.test(descends ? Test::LessEqual : Test::GreaterEqual, number, range.first);
    if (!range.is_endless)
        inside = code.both(inside, code.test(descends ? Test::GreaterEqual : Test::LessEqual, number, range.last));
    if (range.step.is(1) || range.step.is(-1)) return inside;
    const Reg distance =
        descends ? code.op(Opcode::Sub, range.first, number) : code.op(Opcode::Sub, number, range.first);
    const Reg stride = descends ? Reg(-range.step.number) : range.step;
    return code.both(inside, code.test(Test::Equal, code.op(Opcode::Urem, distance, stride), 0));
}

/// The members of a constant set or list, if they are a few small ints.
std::optional<Values> few_ints(const Symbol& symbol) {
    constexpr std::size_t kFewMembers = 16;
    const Value& value = symbol.constant;
    if (!value.is<List>() && value.kind() != Kind::Set) return std::nullopt;
    const Values members = value.is<List>() ? value.as<List>().items() : set_members(value);
    if (members.size() > kFewMembers || !std::ranges::all_of(members, &Value::is_small)) return std::nullopt;
    return members;
}

bool test_membership(Operation& operation) {
    Assembly& code = operation.code;
    const MemberTest is_member = member_test(code, operation.operand(1));
    if (!operation.may_be_int(0) || !is_member) return false;
    const Reg found = is_member(operation.integer(0));
    operation.give_truth(operation.instruction.op == Op::In ? found : code.negation(found));
    return true;
}

}  // namespace

MemberTest member_test(Assembly& code, const Symbol& set) {
    if (const std::optional<RangeView> range = range_view(set)) {
        return [&code, range = *range](Reg number) { return in_range(code, range, number); };
    }
    if (const std::optional<Reg> mask = mask_of(set)) {
        return [&code, mask = *mask](Reg number) { return is_in_mask(code, mask, number); };
    }
    const std::optional<Values> members = few_ints(set);
    if (!members) return {};
    return [&code, members = *members](Reg number) {
        Reg found = 0;
        for (const Value& member : members)
            found = code.either(found, code.test(Test::Equal, number, member.as_small()));
        return found;
    };
}

std::optional<RangeView> range_view(const Symbol& symbol) {
    if (symbol.form == Form::Range) {
        return RangeView{symbol.parts[0].number(), symbol.parts[1].number(), symbol.parts[2].number(),
                         symbol.parts[1].is_unset()};
    }
    if (!symbol.constant.is<Range>()) return std::nullopt;
    const Range& range = symbol.constant.as<Range>();
    if (!range.first.is_small() || !range.step.is_small() || range.last.is_object()) return std::nullopt;
    const bool is_endless = range.last.is_none();
    return RangeView{range.first.as_small(), is_endless ? 0 : range.last.as_small(), range.step.as_small(), is_endless};
}

Symbol make_range_symbol(Operation& operation, Reg first, std::optional<Reg> end, Reg step, bool excludes_end) {
    const bool descends = step.is_literal && step.number < 0 && Value::fits_small(step.number);
    if (!descends) {
        operation.require(operation.code.test(Test::Greater, step, 0));
        step = operation.code.narrowed(step, {1, INT64_MAX});
    }
    if (end && excludes_end) {
        const bool is_plain = end->is_literal && Value::fits_small(end->number);
        end = is_plain ? operation.code.add(*end, descends ? 1 : -1)
                       : compute(operation, Op::Add, *end, descends ? 1 : -1);
    }
    return Symbol::compound(
        Form::Range, {Symbol::integer(first), end ? Symbol::integer(*end) : Symbol::unset(), Symbol::integer(step)});
}

ListView sequence_view(const Symbol& sequence) {
    return {sequence.parts[0].number(), sequence.parts[1].number(), true, Hold::Lasting};
}

std::optional<ListView> list_view(Operation& operation, Symbol& symbol) {
    Assembly& code = operation.code;
    if (symbol.form == Form::Tuple || symbol.form == Form::Pairs) operation.flow.word(symbol);
    if (const std::optional<Symbol> sequence = operation.flow.sequence(symbol)) {
        if (sequence->form == Form::List || operation.flow.unit.is_kernel()) return sequence_view(*sequence);
    } else if (symbol.constant.is<List>()) {
        const Values items = symbol.constant.as<List>().items();
        return ListView{Reg::address(items.data()), std::ssize(items), false, Hold::Lasting};
    } else if (symbol.form == Form::Word) {
        const Reg word = symbol.reg;
        operation.require(words::is_object(code, word));
        const bool may_be_view = operation.is_careful || (operation.step.seen & vm::kSeenView) != 0;
        operation.require(may_be_view ? words::is_list_or_view(code, word) : words::is_list(code, word));
        return ListView{may_be_view ? words::items_of_list_or_view(code, word) : words::list_items(code, word),
                        words::list_size(code, word), false, std::min(symbol.hold, Hold::Fleeting)};
    }
    return std::nullopt;
}

Symbol list_item(Operation& operation, const Symbol& list, const ListView& view, Reg index) {
    Assembly& code = operation.code;
    const Reg place = code.word_address(view.items, index);
    if (list.form == Form::Text || list.constant.kind() == Kind::String) {
        return Symbol::sequence(Form::Text, place, 1);
    }
    if (list.is_constant() && index.is_literal && operation.flow.reachable)
        return Symbol::known(list.constant.as<List>().items()[index.number]);
    const Reg word = code.load(Memory::Item, place);
    return view.holds_ints ? Symbol::integer(words::small_in(code, word)) : operation.loaded(word, view.hold);
}

Reg checked_index(Operation& operation, Reg key, Reg size) {
    Assembly& code = operation.code;
    const Interval keys = code.bounds(key);
    if (keys.is_natural() || keys.high < 0) {
        const Reg index = keys.is_natural() ? key : code.add(key, size);
        operation.require_valid(code.test(Test::Below, index, size));
        return code.narrowed(index, {0, UINT32_MAX});
    }
    const Assembly::Variable index = code.variable(key);
    code.when(
        code.negation(code.test(Test::Below, key, size)),
        [&] {
            code.set(index, code.op(Opcode::Add, key, size));
            operation.require_valid(code.test(Test::Below, code.get(index), size));
        },
        Odds::Unlikely);
    return code.narrowed(code.get(index), {0, UINT32_MAX});
}

bool translate_collection(Operation& operation) {
    switch (operation.instruction.op) {
        case Op::Index: return index_list(operation);
        case Op::Unpack: return unpack_list(operation);
        case Op::MakeRange: return make_range_from_operands(operation);
        case Op::In:
        case Op::NotIn: return test_membership(operation);
        default: return false;
    }
}

}  // namespace grundy::native
