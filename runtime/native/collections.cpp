// Lists on the heap, ranges and membership.

#include "runtime/value/collections.h"

#include <algorithm>

#include "runtime/native/topics.h"
#include "runtime/native/words.h"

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
    // All are in place before any old value is dropped, as that may free the list.
    std::swap_ranges(items.begin(), items.end(), &operation.flow.slot(instruction.out));
    for (const Symbol& old : items) operation.flow.drop(old);
    return true;
}

void require_sole_list(Operation& operation, Reg word) {
    Assembly& code = operation.code;
    operation.require(words::is_object(code, word));
    operation.require(code.both(words::is_list(code, word), words::has_one_owner(code, word)));
}

/// The bits of the last operand, combined with `old` if the instruction says so. Neither is an object.
std::optional<Reg> updated_word(Operation& operation, Reg old) {
    Assembly& code = operation.code;
    const std::size_t last = operation.operand_count() - 1;
    Symbol& value = operation.operand(last);
    if (operation.instruction.combine != Op::Copy) {
        operation.require(words::is_small(code, old));
        const Reg right = operation.integer(last);
        const std::optional<Reg> result =
            compute(operation, operation.instruction.combine, words::small_in(code, old), right);
        if (!result) return std::nullopt;
        return operation.small_word(*result);
    }
    operation.require(code.negation(words::is_object(code, old)));
    if (value.form == Form::Word) operation.require(code.negation(words::is_object(code, value.reg)));
    return value.is_int() ? operation.small_word(value.number()) : operation.flow.word(value);
}

bool update_in_place(Operation& operation) {
    Flow& flow = operation.flow;
    Assembly& code = operation.code;
    const bool is_global = operation.instruction.op == Op::UpdateGlobal;
    const std::size_t keys = operation.operand_count() - 1;
    if (operation.instruction.combine == Op::Slice) return false;
    for (std::size_t index = 0; index <= keys; ++index) {
        if (!operation.may_be_number(index)) return false;
    }
    if (keys == 0 && (!is_global || operation.instruction.combine == Op::Copy)) return false;
    // Whoever else sees the list must count as an owner of it.
    if (keys > 0) flow.secure();
    if (!is_global && (flow.slot(operation.instruction.out).form != Form::Word ||
                       flow.slot(operation.instruction.out).hold != Hold::Owned)) {
        return false;
    }
    Reg place = is_global ? unwatched_global(operation) : Reg();
    Reg word = is_global ? code.load(Memory::Global, place) : flow.slot(operation.instruction.out).reg;
    for (std::size_t key = 0; key < keys; ++key) {
        require_sole_list(operation, word);
        const Reg index = checked_index(operation, operation.integer(key), words::list_size(code, word));
        place = code.word_address(words::list_items(code, word), index);
        word = code.load(Memory::Item, place);
    }
    const std::optional<Reg> updated = updated_word(operation, word);
    if (updated) code.store(keys == 0 ? Memory::Global : Memory::Item, place, *updated);
    return updated.has_value();
}

bool append_in_place(Operation& operation) {
    Flow& flow = operation.flow;
    Assembly& code = operation.code;
    if (operation.operand_count() != 1) return false;
    flow.word(operation.operand(0));
    flow.secure();
    const Symbol& collection = flow.slot(operation.instruction.out);
    if (collection.form != Form::Word || collection.hold != Hold::Owned) return false;
    const Reg list = collection.reg;
    operation.is_careful = true;  // It has to grow from time to time.
    require_sole_list(operation, list);
    const Reg size = words::list_size(code, list);
    operation.require(code.test(Test::Less, size, code.load(Memory::Size, code.add(list, words::kCapacityOffset), 4)));
    const Reg item = operation.fetch_owned_word(0).reg;
    code.store(Memory::Item, code.word_address(words::list_items(code, list), size), item);
    code.store(Memory::Size, code.add(list, words::kSizeOffset), code.add(size, 1), 4);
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
    const Reg distance = descends ? code.op("sub", range.first, number) : code.op("sub", number, range.first);
    const Reg stride = descends ? Reg(-range.step.number) : range.step;
    return code.both(inside, code.test(Test::Equal, code.op("urem", distance, stride), 0));
}

/// The members of a constant set or list, if they are a few small ints.
std::optional<Values> few_ints(const Symbol& symbol) {
    constexpr std::size_t kFewMembers = 16;
    const Value& value = symbol.constant;
    if (!value.is<List>() && value.kind() != Kind::Set) return std::nullopt;
    const Values members = value.is<List>() ? value.as<List>().items() : set_members(value);
    const auto is_small = [](const Value& member) { return member.is_small(); };
    if (members.size() > kFewMembers || !std::all_of(members.begin(), members.end(), is_small)) return std::nullopt;
    return members;
}

bool test_membership(Operation& operation) {
    Assembly& code = operation.code;
    const std::optional<RangeView> range = range_view(operation.operand(1));
    const std::optional<Values> members = few_ints(operation.operand(1));
    if (!operation.may_be_int(0) || !(range || members)) return false;
    const Reg number = operation.integer(0);
    Reg found = range ? in_range(code, *range, number) : 0;
    for (const Value& member : members.value_or(Values()))
        found = code.either(found, code.test(Test::Equal, number, member.as_small()));
    operation.give_truth(operation.instruction.op == Op::In ? found : code.negation(found));
    return true;
}

}  // namespace

std::optional<RangeView> range_view(const Symbol& symbol) {
    if (symbol.form == Form::Range) {
        return RangeView{symbol.parts[0].number(), symbol.parts[1].number(), symbol.parts[2].number(),
                         symbol.parts[1].is_unset()};
    }
    if (!symbol.constant.is<Range>()) return std::nullopt;
    const Range& range = symbol.constant.as<Range>();
    if (!range.first.is_small() || !range.step.is_small() || range.last.is_object()) return std::nullopt;
    return RangeView{range.first.as_small(), range.last.as_small(), range.step.as_small(), range.last.is_none()};
}

Symbol make_range_symbol(Operation& operation, Reg first, std::optional<Reg> end, Reg step, bool excludes_end) {
    const bool descends = step.is_literal && step.number < 0 && Value::fits_small(step.number);
    if (!descends) operation.require(operation.code.test(Test::Greater, step, 0));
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

std::optional<ListView> list_view(Operation& operation, const Symbol& symbol) {
    Assembly& code = operation.code;
    if (const std::optional<Symbol> sequence = operation.flow.sequence(symbol)) {
        if (sequence->form == Form::List || operation.flow.unit.is_kernel) return sequence_view(*sequence);
    } else if (symbol.constant.is<List>()) {
        const Values items = symbol.constant.as<List>().items();
        return ListView{Reg::address(items.data()), std::ssize(items), false, Hold::Lasting};
    } else if (symbol.form == Form::Word) {
        const Reg word = symbol.reg;
        operation.require(words::is_object(code, word));
        operation.require(words::is_list(code, word));
        return ListView{words::list_items(code, word), words::list_size(code, word), false,
                        std::min(symbol.hold, Hold::Fleeting)};
    }
    return std::nullopt;
}

Symbol list_item(Operation& operation, const Symbol& list, const ListView& view, Reg index) {
    Assembly& code = operation.code;
    const Reg place = code.word_address(view.items, index);
    if (list.form == Form::Text || list.constant.kind() == Kind::String) {
        return Symbol::compound(Form::Text, {Symbol::integer(place), Symbol::integer(1)});
    }
    if (list.is_constant() && index.is_literal && operation.flow.reachable)
        return Symbol::known(list.constant.as<List>().items()[index.number]);
    const Reg word = code.load(Memory::Item, place);
    return view.holds_ints ? Symbol::integer(words::small_in(code, word)) : operation.loaded(word, view.hold);
}

Reg checked_index(Operation& operation, Reg key, Reg size) {
    Assembly& code = operation.code;
    const Reg index = code.add(key, code.op("and", code.op("ashr", key, 63), size));
    operation.require_valid(code.test(Test::Below, index, size));
    return index;
}

bool translate_collection(Operation& operation) {
    switch (operation.instruction.op) {
        case Op::Index: return index_list(operation);
        case Op::Unpack: return unpack_list(operation);
        case Op::Update:
        case Op::UpdateGlobal: return update_in_place(operation);
        case Op::Collect: return append_in_place(operation);
        case Op::MakeRange: return make_range_from_operands(operation);
        case Op::In:
        case Op::NotIn: return test_membership(operation);
        default: return false;
    }
}

}  // namespace grundy::native
