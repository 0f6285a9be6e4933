// `for` loops and the amounts of `take`. A short loop is unrolled. The body of a long one runs once, on a Variable,
// which is right only if no turn depends on another: so the slots that the body writes count as unknown, before and
// after, and the body may not leave the loop.

#include <algorithm>

#include "runtime/schema/read.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/collections.h"
#include "runtime/value/endless.h"
#include "runtime/value/iterate.h"

namespace grundy::schema {
namespace {

/// How many items a constant source has, if they are finitely many.
std::optional<Integer> known_size(const Symbol& source) {
    const Value& value = source.constant();
    if (const auto* items = source.as<Items>()) return std::ssize(*items->base);
    const Kind kind = value.kind();
    const bool has_size = kind == Kind::List || kind == Kind::Set || kind == Kind::Map || kind == Kind::String;
    if (has_size || (kind == Kind::Range && !is_endless(value))) return Integer(length(value));
    return std::nullopt;
}

bool is_endless_source(const Symbol& source) {
    const auto* range = source.as<Stretch>();
    return range != nullptr ? !range->last : is_endless(source.constant());
}

/// What the set itself would only tell after reading it.
Term lower_bound_of(const Term& item, const Value& set) {
    if (set.kind() != Kind::Endless) return Term::truth(true);
    try {
        const Values least = set.as<Endless>().members_up_to(Value::small(0));
        return at_least(item, least.empty() ? Term(1) : Term(least[0]));
    } catch (const Error& error) {
        if (is_from_outside(error)) throw;
        throw Unreadable();
    }
}

bool is_collection_of_ints(const Symbol& source) {
    const Value& value = source.constant();
    if (source.as<Stretch>() != nullptr || value.is<Range>() || value.kind() == Kind::Endless) return true;
    if (!value.is<List>() && value.kind() != Kind::Set) return false;
    const Values items = value.is<List>() ? value.as<List>().items() : set_members(value);
    return std::all_of(items.begin(), items.end(), [](const Value& item) { return item.is_int(); });
}

}  // namespace

void Frame::run_loop(std::size_t next) {
    constexpr int kAlwaysUnrolled = 8;
    Body body{next, next};
    while (function_.code[body.loop].op != ir::Op::Loop || function_.code[body.loop].target != std::int64_t(next)) {
        ++body.loop;
    }
    const Symbol state = operand(function_.code[next], 0);
    const Iteration& iteration = *state.as<Iteration>();
    const Symbol& source = iteration.source;
    if (iteration.is_amounts && is_scalar(source)) {
        return run_in_any_order(body, iteration, int_of(source), Term::truth(true));
    }
    if (is_endless_source(source) && !iteration.most) throw Unreadable();
    const std::optional<Integer> size = known_size(source);
    const bool is_short =
        size && *size <= (iteration.is_amounts && source.constant().is<Range>() ? 1 : kAlwaysUnrolled);
    if (!is_short && is_collection_of_ints(source) && run_on_variable(body, iteration)) return;
    if (!size) throw Unreadable();
    run_unrolled(body, iteration);
}

/// False, with nothing changed, if the body is Unreadable this way.
bool Frame::run_on_variable(const Body& body, const Iteration& iteration) {
    const State before = state_;
    const std::size_t waiting = waiting_.size(), variables = trace_.variables.size();
    const std::size_t moves = trace_.schema.moves.size(), hazards = trace_.schema.hazards.size();
    const int loops = trace_.loops_in_any_order, call_depth = trace_.call_depth;

    const Term variable = Term::variable(static_cast<int>(variables));
    trace_.variables.push_back(function_.slot_names[function_.code[body.next].out]);
    try {
        const Term is_member = truth_of(apply_binary(site(), ir::Op::In, variable, iteration.source));
        run_in_any_order(body, iteration, variable,
                         all_of({lower_bound_of(variable, iteration.source.constant()), is_member}));
        trace_.variables.pop_back();
        return true;
    } catch (const Unreadable&) {
        state_ = before;
        is_live_ = true;
        waiting_.resize(waiting);
        trace_.variables.resize(variables);
        trace_.schema.moves.resize(moves);
        trace_.schema.hazards.resize(hazards);
        trace_.loops_in_any_order = loops;
        trace_.call_depth = call_depth;
        return false;
    }
}

void Frame::run_unrolled(const Body& body, const Iteration& iteration) {
    const Symbol& source = iteration.source;
    const auto* set = source.as<Items>() != nullptr && source.as<Items>()->is_set ? source.as<Items>() : nullptr;
    if (iteration.is_amounts && (source.constant().kind() == Kind::Map || source.constant().kind() == Kind::String)) {
        throw Unreadable();
    }
    for (const Symbol& item : set != nullptr ? *set->base : items_of(source)) {
        if (!is_live_) return;
        trace_.spend();
        if (iteration.is_amounts || set != nullptr) {
            run_in_any_order(body, iteration, int_of(item), Term::truth(true));
        } else {
            state_.slots[function_.code[body.next].out] = item;
            run_range(body.next + 1, body.loop);
        }
    }
}

/// Runs the body for one item, or for all that a Variable stands for.
void Frame::run_in_any_order(const Body& body, const Iteration& iteration, const Term& item, const Term& is_member) {
    forget_written_slots(body);
    State outside = state_;
    const std::size_t waiting = waiting_.size();
    is_live_ = extend_path(state_.path, is_member);
    if (is_live_ && iteration.is_amounts) site().fails_if(at_most(item, -1));
    if (is_live_ && iteration.most) is_live_ = extend_path(state_.path, at_most(item, *iteration.most));
    state_.slots[function_.code[body.next].out] = item;

    ++trace_.loops_in_any_order;
    run_range(body.next + 1, body.loop);
    --trace_.loops_in_any_order;
    if (waiting_.size() != waiting) throw Unreadable();
    state_ = std::move(outside);
    is_live_ = true;
}

void Frame::forget_written_slots(const Body& body) {
    const Symbol untracked = Symbol::of(Untracked{});
    for (std::size_t at = body.next; at < body.loop; ++at) {
        const Instruction& instruction = function_.code[at];
        if (instruction.out == ir::kNowhere) continue;
        const int written = instruction.op == ir::Op::Unpack ? instruction.detail : 1;
        std::fill_n(state_.slots.begin() + instruction.out, written, untracked);
    }
}

}  // namespace grundy::schema
