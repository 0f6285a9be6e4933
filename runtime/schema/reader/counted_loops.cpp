// A `while` loop that offers moves is read as a `for` loop, if each turn adds a constant to a counter or multiplies it
// by one. Any other is unrolled.

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/endless.h"

namespace grundy::schema {
namespace {

bool is_offer(const ir::Instruction& instruction) {
    return instruction.op == ir::Op::Offer || instruction.op == ir::Op::OfferSplit ||
           instruction.op == ir::Op::OfferLeave;
}

/// The turns in which a counter goes from `first` on, if `next` follows `variable` in one of those two ways.
std::optional<Turns> counted_turns(const Site& site, const Term& variable, const Term& first, const Term& next) {
    const Linear form = linear(next);
    const Integer factor = form.coefficient(variable);
    if (form.summands.size() != 1) return std::nullopt;
    if (factor == 1 && form.constant != 0) {
        return turns_over(site, variable, Symbol::of(Stretch{first, std::nullopt, form.constant}));
    }
    if (factor < 2 || form.constant != 0) return std::nullopt;
    Turns turns = turns_over(site, variable, make_powers(factor.value()));
    turns.item = first * variable;
    return turns;
}

}  // namespace

void Frame::find_while_loops() {
    const auto& code = function_.code;
    for (std::size_t at = 0; at < code.size() && function_.kind == ir::Function::Kind::Rules; ++at) {
        if (code[at].op != ir::Op::Loop || code[code[at].target].op == ir::Op::Next) continue;
        if (std::any_of(&code[code[at].target], &code[at], is_offer)) while_loops_.emplace(code[at].target, at);
    }
}

/// Gives the place to go on from; nothing, with nothing changed, if no such loop starts here.
std::optional<std::size_t> Frame::run_counted_loop(std::size_t head) {
    // It is put back only if it was read, so a loop that is being unrolled is not tried at every turn.
    auto loop = while_loops_.extract(head);
    if (loop.empty()) return std::nullopt;
    const std::size_t end = loop.mapped();
    for (std::size_t at = head; at < end; ++at) {
        const int slot = function_.code[at].out;
        if (slot == ir::kNowhere || function_.slot_names[slot].empty()) continue;
        if (!is_scalar(state_.slots[slot]) || !run_with_counter({head, end, slot})) continue;
        while_loops_.insert(std::move(loop));
        return end + 1;
    }
    return std::nullopt;
}

bool Frame::run_with_counter(const Body& body) {
    const Term first = int_of(state_.slots[body.slot]);
    std::optional<Turns> turns;
    with_new_variable(body, [&](const Term& variable) {
        const Term next = int_of(settled(run_turn(body, variable, Term::truth(true)).last_item));
        turns = counted_turns(site(), variable, first, next);
        return false;
    });
    return turns && with_new_variable(body, [&](const Term&) { return run_turns(body, *turns); });
}

}  // namespace grundy::schema
