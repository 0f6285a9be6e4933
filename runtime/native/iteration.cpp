// `for` loops. Their state has the VM's layout (see runtime/vm/loops.h), so that either can finish the other's loop.

#include <algorithm>
#include <array>

#include "runtime/native/helpers.h"
#include "runtime/native/topics.h"
#include "runtime/native/words.h"
#include "runtime/value/collections.h"

namespace grundy::native {
namespace {

using ir::Op;

void begin_loop(Operation& operation, std::array<Symbol, ir::kLoopSlots> state) {
    std::swap_ranges(state.begin(), state.end(), &operation.flow.slot(operation.instruction.out));
    for (const Symbol& old : state) operation.flow.drop(old);
}

void begin_progression(Operation& operation, Reg first, Reg last, Reg step) {
    Assembly& code = operation.code;
    const Reg ends_fit = code.both(words::fits_small(code, first), words::fits_small(code, last));
    const Reg step_fits = code.both(words::fits_small(code, step), words::fits_small(code, code.op("add", last, step)));
    operation.require(code.both(ends_fit, step_fits));
    begin_loop(operation, {Symbol::integer(first), Symbol::integer(last), Symbol::integer(step)});
}

bool begin_items(Operation& operation) {
    if (const std::optional<RangeView> range = range_view(operation.operand(0))) {
        if (!range->is_endless) begin_progression(operation, range->first, range->last, range->step);
        return !range->is_endless;
    }
    const bool has_seen_others = (operation.step.seen & (vm::kSeenSmall | vm::kSeenOther)) != 0;
    if (operation.operand(0).form == Form::Word && (has_seen_others || operation.was_surprised())) return false;
    if (!list_view(operation, operation.operand(0))) return false;
    Symbol list = operation.fetch(0);
    if (list.constant.kind() == Kind::String) list = *operation.flow.sequence(list);
    begin_loop(operation, {std::move(list), Symbol::integer(0), Symbol::unset()});
    return true;
}

/// The members of a constant set, as a List, if all are amounts.
std::optional<ListView> amounts_in(Flow& flow, const Value& set) {
    if (set.kind() != Kind::Set) return std::nullopt;
    const std::optional<Symbol> members = flow.sequence(Symbol::known(make_list(set_members(set))));
    if (!members || set_members(set).empty() || set_members(set).front().as_small() < 0) return std::nullopt;
    return sequence_view(*members);
}

bool begin_set_amounts(Operation& operation) {
    constexpr std::int64_t kFewAmounts = 8;
    Assembly& code = operation.code;
    Value set = operation.operand(0).constant;
    if (set.is<List>()) set = to_set(set);
    const std::optional<ListView> members = amounts_in(operation.flow, set);
    if (!members) return false;
    const Reg most = operation.operand(1).is_unset() ? Value::kMaxSmall : operation.integer(1);
    Reg count = 0;
    if (members->size.number > kFewAmounts) {
        count = code.call(helpers::count_up_to, {members->items, members->size, most}, Touches::OnlyArguments);
    } else {
        for (const Value& member : set_members(set))
            count = code.add(count, code.widen(code.test(Test::LessEqual, member.as_small(), most)));
    }
    begin_loop(operation, {Symbol::known(set), Symbol::integer(count), Symbol::integer(most)});
    return true;
}

bool begin_amounts(Operation& operation) {
    Assembly& code = operation.code;
    const bool has_most = !operation.operand(1).is_unset();
    if (has_most && !operation.may_be_int(1)) return false;
    std::optional<RangeView> range = range_view(operation.operand(0));
    if (operation.operand(0).is_int()) range = {operation.integer(0), operation.integer(0), 1, false};
    if (!range) return begin_set_amounts(operation);
    if ((range->is_endless && !has_most) || (range->step.is_literal && range->step.number < 0)) return false;

    Reg high = has_most ? operation.integer(1) : range->last;
    operation.require(code.test(Test::GreaterEqual, range->first, 0));
    if (has_most && !range->is_endless) high = code.minimum(high, range->last);
    high = code.maximum(high, code.subtract(range->first, 1));
    if (!range->step.is(1)) {
        const Reg beyond = code.op("urem", code.maximum(code.subtract(high, range->first), 0), range->step);
        high = code.subtract(high, beyond);
    }
    begin_progression(operation, high, range->first, code.subtract(0, range->step));
    return true;
}

Symbol* state_of(Flow& flow, const ir::Instruction& next) { return &flow.slot(next.in[0].index); }

bool is_progression(const Symbol* state) { return state[0].is_int() && state[1].is_int() && state[2].is_int(); }

bool next_in_progression(Operation& operation, Symbol* state) {
    Assembly& code = operation.code;
    const Reg item = state[0].number(), last = state[1].number(), step = state[2].number();
    const Reg ascends = code.test(Test::Greater, step, 0);
    operation.jump_if(code.either(code.both(ascends, code.test(Test::Greater, item, last)),
                                  code.both(code.negation(ascends), code.test(Test::Less, item, last))));
    state[0] = Symbol::integer(code.add(item, step));
    operation.give(Symbol::integer(item));
    return true;
}

bool next_item(Operation& operation) {
    Assembly& code = operation.code;
    Symbol* state = state_of(operation.flow, operation.instruction);
    if (is_progression(state)) return next_in_progression(operation, state);
    if (!state[1].is_int()) return false;
    const Reg index = state[1].number();
    if (const std::optional<ListView> amounts = amounts_in(operation.flow, state[0].constant)) {
        operation.jump_if(code.test(Test::LessEqual, index, 0));
        const Reg left = code.subtract(index, 1);
        state[1] = Symbol::integer(left);
        operation.give(
            Symbol::integer(words::small_in(code, code.load(Memory::Item, code.word_address(amounts->items, left)))));
        return true;
    }
    operation.is_careful = operation.was_surprised();
    const std::optional<ListView> view = state[2].is_unset() ? list_view(operation, state[0]) : std::nullopt;
    if (!view) return false;
    operation.jump_if(code.test(Test::GreaterEqual, index, view->size));
    Symbol item = list_item(operation, state[0], *view, index);
    state[1] = Symbol::integer(code.add(index, 1));
    operation.give(std::move(item));
    return true;
}

}  // namespace

bool walks_a_list(Flow& flow, const ir::Instruction& next) {
    const Symbol* state = state_of(flow, next);
    return state[1].is_int() && state[2].is_unset();
}

std::optional<std::int64_t> known_turns(Flow& flow, const ir::Instruction& next) {
    const Symbol* state = state_of(flow, next);
    if (!state[1].is_int() || !state[1].is_constant()) return std::nullopt;
    const std::int64_t second = state[1].constant.as_small();
    if (is_progression(state) && state[0].is_constant() && state[2].is_constant()) {
        return std::max<std::int64_t>((second - state[0].constant.as_small()) / state[2].constant.as_small(), -1) + 1;
    }
    if (state[0].constant.kind() == Kind::Set) return second;
    if (state[0].constant.is<List>()) return state[0].constant.as<List>().size;
    if (state[0].is_sequence() && state[0].parts[1].is_constant()) return state[0].parts[1].constant.as_small();
    return std::nullopt;
}

bool translate_iteration(Operation& operation) {
    switch (operation.instruction.op) {
        case Op::BeginEach: return begin_items(operation);
        case Op::BeginAmounts: return begin_amounts(operation);
        case Op::Next: return next_item(operation);
        default: return false;
    }
}

}  // namespace grundy::native
