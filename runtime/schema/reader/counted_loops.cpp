// A `while` loop that offers moves is read as a `for` loop, if each turn adds fixed steps to its counters, or
// multiplies a single one by a constant. Any other is unrolled.

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/schema/reader/frame.h"
#include "runtime/value/collections/endless.h"

namespace grundy::schema {
namespace {

bool is_offer(const ir::Instruction& instruction) {
    return instruction.op == ir::Op::Offer || instruction.op == ir::Op::OfferSplit ||
           instruction.op == ir::Op::OfferLeave;
}

}  // namespace

/// Each turn makes it factor * itself + step. Either the factor is 1 or the step is 0.
struct Frame::Counter {
    int slot;
    Term first;
    Integer factor;
    Term step;
};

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
    std::vector<Counter> counters = find_counters(head, end);
    const auto multiplies = [](const Counter& counter) { return counter.factor != 1; };
    if (const auto found = std::ranges::find_if(counters, multiplies); found != counters.end()) {
        counters = {Counter(*found)};
    }
    if (counters.empty() || !run_with_counters(head, end, counters)) return std::nullopt;
    while_loops_.insert(std::move(loop));
    return end + 1;
}

/// Runs a turn with a Variable in each slot that the loop writes, and sees what becomes of them.
std::vector<Frame::Counter> Frame::find_counters(std::size_t head, std::size_t loop) {
    const std::size_t first_variable = trace_.variables.size();
    std::map<int, Term> unknowns;
    for (std::size_t at = head; at < loop; ++at) {
        const int slot = function_.code[at].out;
        if (slot == ir::kNowhere || function_.slot_names[slot].empty()) continue;
        // A bool stays out, since it is not an int to everything that could read it.
        const Symbol held = settled(state_.slots[slot]);
        if (!is_scalar(held) || scalar_of(held).is_condition()) continue;
        unknowns.emplace(slot, Term::variable(static_cast<int>(first_variable + unknowns.size())));
    }
    std::vector<Counter> counters;
    if (unknowns.empty()) return counters;
    const Body body{head, loop, unknowns.begin()->first, {unknowns.begin(), unknowns.end()}};
    const Symbols before = state_.slots;
    with_new_variable(body, [&](const Term& variable) {
        trace_.variables.resize(first_variable + unknowns.size());
        const Symbols after = run_turn(body, variable, Term::truth(true)).slots;
        for (const auto& [slot, unknown] : body.counters) {
            const Symbol next = after.empty() ? Symbol() : settled(after[slot]);
            if (!is_scalar(next)) continue;
            const Linear form = linear(int_of(next));
            Counter counter{slot, int_of(settled(before[slot])), form.coefficient(unknown),
                            form.without(unknown).term()};
            const bool adds = counter.factor == 1 && leaf_count(counter.step, Op::Variable) <= first_variable &&
                              !has_moving_element(trace_.schema, counter.step, first_variable);
            if (adds || (counter.factor >= 2 && counter.step == Term(0))) counters.push_back(std::move(counter));
        }
        return false;
    });
    return counters;
}

/// The loop's Variable counts the turns from 0, or is the power by which its counter has been multiplied.
bool Frame::run_with_counters(std::size_t head, std::size_t loop, const std::vector<Counter>& counters) {
    Body body{head, loop, counters[0].slot};
    return with_new_variable(body, [&](const Term& variable) {
        const bool adds = counters[0].factor == 1;
        for (const auto& [slot, first, factor, step] : counters) {
            body.counters.emplace_back(slot, adds ? first + step * variable : first * variable);
        }
        const Symbol turns = adds ? Symbol::of(Stretch{0, std::nullopt, 1}) : make_powers(counters[0].factor.value());
        return run_turns(body, variable, {turns});
    });
}

}  // namespace grundy::schema
