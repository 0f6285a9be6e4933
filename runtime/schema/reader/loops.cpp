// `for` loops and the amounts of `take`. A short loop is unrolled. The body of a long one runs once, on a Variable,
// which is right only if no turn depends on another: so the slots that the body writes count as unknown, before and
// after, and the body may leave the loop only at a test that stays true in all later turns.

#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/iterate.h"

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

bool is_collection_of_ints(const Symbol& source) {
    const Value& value = source.constant();
    if (source.as<Stretch>() != nullptr || value.is<Range>() || value.kind() == Kind::Endless) return true;
    return (value.is<List>() || value.kind() == Kind::Set) && holds_only_ints(value);
}

/// The turns of a loop, all at once.
struct Turns {
    Term variable;
    Term is_member;  // Whether `variable` stands for a turn, if the loop is never left early.

    /// The turns come in the order of some sequence of ints, each `step` after the last, within `extent`. There is no
    /// step if no such order is known.
    Term extent;
    std::optional<Term> step;
    bool is_endless;
};

/// The condition that `item` is no less than the least member, which entailment cannot find out from the set itself.
Term lower_bound_of(const Term& item, const Endless& set) {
    Values least;
    if (!try_within({}, OnError::GiveUp, [&] { least = set.members_up_to(Value::small(0)); })) throw Unreadable();
    return at_least(item, least.empty() ? Term(1) : Term(least[0]));
}

/// A turn for each member of a range, a set or a list of ints.
Turns turns_over(const Site& site, const Term& variable, const Symbol& source) {
    const Value& value = source.constant();
    const Term is_member = truth_of(apply_binary(site, ir::Op::In, variable, source));
    if (const auto* range = source.as<Stretch>()) {
        return {variable, is_member, is_in_range(variable, range->first, range->last, range->step), range->step,
                !range->last};
    }
    if (value.is<Range>()) {
        return {variable, is_member, is_member, Term(value.as<Range>().step), is_endless(value)};
    }
    if (value.is<Endless>()) {
        const Term extent = lower_bound_of(variable, value.as<Endless>());
        return {variable, all_of({extent, is_member}), extent, 1, true};
    }
    const Values items = value.is<List>() ? value.as<List>().items() : set_members(value);
    const bool ascends = std::is_sorted(items.begin(), items.end(), ValueOrder());
    return {variable, is_member, at_least(variable, Term(items[0])), ascends ? std::optional<Term>(1) : std::nullopt,
            false};
}

/// Whether a loop that is left where `is_left` holds makes just those turns at which it does not: once true it stays
/// true, and it does come true if the turns are endless.
bool is_left_for_good(const Site& site, const Turns& turns, const Term& is_left) {
    if (!turns.step) return false;
    const auto at_next = [&](const Term& term) {
        return substitute(term, turns.variable, turns.variable + *turns.step);
    };
    const auto holds_at_each_step = [&](const Term& claim) {
        return entails(site.trace.schema, joined(site.path, {turns.extent, at_next(turns.extent)}), claim);
    };
    const auto comes_true = [&](const Term& test) {
        if (test.op() != Op::LessEqual) return false;
        const Term slack = test[1] - test[0];
        return holds_at_each_step(at_least(at_next(slack), slack + 1));
    };
    const auto tests = is_left.op() == Op::Or ? is_left.operands() : std::span(&is_left, 1);
    if (turns.is_endless && std::ranges::none_of(tests, comes_true)) return false;
    return holds_at_each_step(any_of({!is_left, at_next(is_left)}));
}

}  // namespace

void Frame::run_loop(std::size_t next) {
    constexpr int kAlwaysUnrolled = 8;
    Body body{next, next, function_.code[next].out};
    while (function_.code[body.loop].op != ir::Op::Loop || function_.code[body.loop].target != std::int64_t(next)) {
        ++body.loop;
    }
    const Symbol state = operand(function_.code[next], 0);
    const Iteration& iteration = *state.as<Iteration>();
    const Symbol& source = iteration.source;
    if (iteration.is_amounts && is_scalar(source)) return run_in_any_order(body, iteration, int_of(source));
    if (const auto* pairs = source.as<Enumerated>(); pairs != nullptr && !iteration.is_amounts) {
        body.enumerated = &pairs->list;
        const Symbol indexes = Symbol::of(Stretch{0, trace_.schema.shapes[pairs->list.coordinate].length - 1, 1});
        const auto run_pairs = [&](const Term& index) { return run_turns(body, index, {indexes}); };
        if (!with_new_variable(body, run_pairs)) throw Unreadable();
        return;
    }
    const std::optional<Integer> size = known_size(source);
    const bool is_short =
        size && *size <= (iteration.is_amounts && source.constant().is<Range>() ? 1 : kAlwaysUnrolled);
    const auto run_all_turns = [&](const Term& variable) { return run_turns(body, variable, iteration); };
    if (!is_short && is_collection_of_ints(source) && with_new_variable(body, run_all_turns)) return;
    if (!size) throw Unreadable();
    run_unrolled(body, iteration);
}

/// Reads a loop with a Variable of its own. If that gives false or is Unreadable, it gives false and changes nothing.
bool Frame::with_new_variable(const Body& body, const std::function<bool(const Term&)>& read) {
    const State before = state_;
    const std::size_t waiting = waiting_.size(), variables = trace_.variables.size();
    const std::size_t moves = trace_.schema.moves.size(), hazards = trace_.schema.hazards.size();
    const int loops = trace_.loops_in_any_order, call_depth = trace_.call_depth;
    trace_.variables.push_back(function_.slot_names[body.slot]);
    bool is_read = false;
    try {
        is_read = read(Term::variable(static_cast<int>(variables)));
    } catch (const Unreadable&) {
        // The caller may yet unroll the loop.
    }
    trace_.variables.resize(variables);
    if (is_read) return true;
    state_ = before;
    is_live_ = true;
    waiting_.resize(waiting);
    trace_.schema.moves.resize(moves);
    trace_.schema.hazards.resize(hazards);
    trace_.loops_in_any_order = loops;
    trace_.call_depth = call_depth;
    return false;
}

bool Frame::run_turns(const Body& body, const Term& variable, const Iteration& iteration) {
    Turns turns = turns_over(site(), variable, iteration.source);
    turns.is_member = among_amounts(iteration, variable, turns.is_member);
    turns.is_endless = turns.is_endless && !iteration.most;
    const auto& moves = trace_.schema.moves;
    const auto moves_before = std::ssize(moves);
    const Term is_left = run_turn(body, variable, turns.is_member).is_left;
    if (is_left.is_false()) return !turns.is_endless;
    if (has_moving_element(trace_.schema, is_left, variable.index())) return false;
    const auto comes_after_test = [&](const MoveSchema& move) { return entails(trace_.schema, move.guard, !is_left); };
    // A loop without moves is there for what it writes, which only unrolling can follow.
    return std::ssize(moves) > moves_before &&
           std::all_of(moves.begin() + moves_before, moves.end(), comes_after_test) &&
           is_left_for_good(site(), turns, is_left);
}

void Frame::run_unrolled(const Body& body, const Iteration& iteration) {
    const Symbol& source = iteration.source;
    const auto* set = source.as<Items>() != nullptr && source.as<Items>()->is_set ? source.as<Items>() : nullptr;
    if (iteration.is_amounts && (source.constant().kind() == Kind::Map || source.constant().kind() == Kind::String)) {
        throw Unreadable();
    }
    const auto run_item = [&](const Symbol& item) {
        if (!is_live_) return false;
        trace_.spend();
        if (iteration.is_amounts || set != nullptr) {
            run_in_any_order(body, iteration, int_of(item));
        } else {
            state_.slots[body.slot] = item;
            run_range(body.head + 1, body.loop);
        }
        return true;
    };
    if (trace_.reading.take_move && source.is_constant()) return for_each_item(source.constant(), run_item);
    for (const Symbol& item : set != nullptr ? *set->base : items_of(source)) {
        if (!run_item(item)) return;
    }
}

void Frame::run_in_any_order(const Body& body, const Iteration& iteration, const Term& item) {
    const Term is_member = among_amounts(iteration, item, Term::truth(true));
    if (!run_turn(body, item, is_member).is_left.is_false()) throw Unreadable();
}

/// `is_member`, less the amounts that are more than is there. A negative amount is a hazard.
Term Frame::among_amounts(const Iteration& iteration, const Term& item, const Term& is_member) {
    if (iteration.is_amounts) site().fails_if(all_of({is_member, at_most(item, -1)}));
    return iteration.most ? all_of({is_member, at_most(item, *iteration.most)}) : is_member;
}

/// Runs the body for one item, or for all that a Variable stands for.
Frame::TurnEnd Frame::run_turn(const Body& body, const Term& item, const Term& is_member) {
    forget_written_slots(body);
    State outside = state_;
    const std::size_t waiting = waiting_.size();
    is_live_ = extend_path(state_.path, is_member);
    const auto given = std::ssize(state_.path);
    state_.slots[body.slot] =
        body.enumerated != nullptr ? list_of({item, element_of(site(), *body.enumerated, item)}) : item;
    for (const auto& [slot, value] : body.counters) state_.slots[slot] = value;
    ++trace_.loops_in_any_order;
    run_range(function_.code[body.head].op == ir::Op::Next ? body.head + 1 : body.head, body.loop);
    --trace_.loops_in_any_order;
    Terms exits;
    for (const auto& [target, state] : std::span(waiting_).subspan(waiting)) {
        if (!is_same_as_break(body, target)) throw Unreadable();
        Terms tests(state.path.begin() + given, state.path.end());
        std::erase_if(tests, [&](const Term& test) { return std::count(exits.begin(), exits.end(), !test) > 0; });
        exits.push_back(all_of(std::move(tests)));
    }
    waiting_.resize(waiting);
    TurnEnd end{any_of(std::move(exits)), is_live_ ? std::move(state_.slots) : Symbols()};
    state_ = std::move(outside);
    is_live_ = true;
    return end;
}

/// Whether a jump to `target` only leaves the loop. `end` counts too, if nothing in the rules comes after the loop.
bool Frame::is_same_as_break(const Body& body, std::size_t target) const {
    return target == body.loop + 1 || (target == return_target() && function_.kind == ir::Function::Kind::Rules &&
                                       function_.code[body.loop + 1].op == ir::Op::Return);
}

void Frame::forget_written_slots(const Body& body) {
    const Symbol untracked = Symbol::of(Untracked{});
    for (std::size_t at = body.head; at < body.loop; ++at) {
        const Instruction& instruction = function_.code[at];
        if (instruction.out == ir::kNowhere) continue;
        const int written = instruction.op == ir::Op::Unpack ? instruction.detail : 1;
        std::fill_n(state_.slots.begin() + instruction.out, written, untracked);
    }
}

}  // namespace grundy::schema
