#include "runtime/schema/reader/frame.h"

#include <algorithm>

#include "base/allowance.h"
#include "runtime/schema/read.h"

namespace grundy::schema {
namespace {

bool changes_in_place(ir::Op op) { return op == ir::Op::Collect || op == ir::Op::Update; }

}  // namespace

Frame::Frame(Trace& trace, const Closure& code, Symbol callee, Terms path)
    : trace_(trace),
      module_(*code.module),
      function_(*code.function),
      callee_(std::move(callee)),
      entry_path_size_(path.size()),
      entry_loops_(trace.loops_in_any_order),
      state_{std::move(path), Symbols(function_.slot_names.size() + 1)} {
    std::copy(code.captures.begin(), code.captures.end(), state_.slots.begin() + std::ssize(function_.parameters));
    find_while_loops();
}

Frame::Ends Frame::run(Trace& trace, const Closure& code, const Symbol& callee, Symbols arguments, Terms path) {
    constexpr int kDeepestCall = 48;
    if (++trace.call_depth > kDeepestCall) throw Unreadable();
    check_stack();
    Frame frame(trace, code, callee, std::move(path));
    std::move(arguments.begin(), arguments.end(), frame.state_.slots.begin());
    frame.run_range(0, frame.return_target());
    --trace.call_depth;
    return {frame.state_at_end(frame.return_target()), frame.state_at_end(frame.reject_target()),
            std::move(frame.yielded_)};
}

void Frame::run_range(std::size_t begin, std::size_t end) {
    for (std::size_t at = begin; at < end;) {
        gather_waiting(at);
        const std::optional<std::size_t> past_loop = is_live_ ? run_counted_loop(at) : std::nullopt;
        at = past_loop ? *past_loop : is_live_ ? step(at) : at + 1;
    }
    gather_waiting(end);
}

/// The latest to leave is merged first, so that each merge undoes one fork.
void Frame::gather_waiting(std::size_t at) {
    for (auto i = std::ssize(waiting_) - 1; i >= 0; --i) {
        if (waiting_[i].target != at) continue;
        state_ = is_live_ ? merge(std::move(state_), std::move(waiting_[i].state)) : std::move(waiting_[i].state);
        is_live_ = true;
        waiting_.erase(waiting_.begin() + i);
    }
}

std::optional<State> Frame::state_at_end(std::size_t at) {
    gather_waiting(at);
    if (!std::exchange(is_live_, false)) return std::nullopt;
    return std::move(state_);
}

/// Gives the place to go on from.
std::size_t Frame::step(std::size_t at) {
    trace_.spend();
    const Instruction& instruction = function_.code[at];
    if (Span* place = trace_.reading.stopped_at; place && instruction.span.file) *place = instruction.span;
    const auto is_undecided = [&](int slot) {
        Symbol& symbol = state_.slots[slot];
        if (symbol.as<Choice>() != nullptr) symbol = settled(symbol, trace_.reading.labels);
        if (symbol.as<Untracked>() != nullptr) throw Unreadable();
        return symbol.as<Choice>() != nullptr;
    };
    for (const ir::Operand& in : instruction.in) {
        if (in.kind == ir::Operand::Kind::Slot && is_undecided(in.index)) return step_by_cases(at, in.index);
    }
    if (changes_in_place(instruction.op) && is_undecided(instruction.out)) return step_by_cases(at, instruction.out);
    if (instruction.op == ir::Op::Next) {
        run_loop(at);
        return instruction.target;
    }
    try {
        return execute(at);
    } catch (const Error& error) {
        if (is_from_outside(error)) throw;
        if (error.failure != Failure::Runtime) throw Unreadable();
        fail_here();
        return at + 1;
    }
}

/// Runs one instruction, or one whole loop, for each side of the Choice in a slot.
std::size_t Frame::step_by_cases(std::size_t at, int slot) {
    const Instruction& instruction = function_.code[at];
    const std::size_t after = instruction.op == ir::Op::Next ? instruction.target : at + 1;
    const State before = state_;
    const Choice& choice = *before.slots[slot].as<Choice>();
    for (const bool holds : {true, false}) {
        state_ = before;
        state_.slots[slot] = holds ? choice.yes : choice.no;
        is_live_ = extend_path(state_.path, holds ? choice.condition : !choice.condition);
        if (is_live_) step(at);
        if (is_live_) jump(after);
    }
    return after;
}

std::size_t Frame::execute(std::size_t at) {
    using enum ir::Op;
    const Instruction& instruction = function_.code[at];
    const std::size_t target = instruction.target;
    switch (instruction.op) {
        case Loop: return repeat_while(instruction);
        case Jump: jump(target); break;
        case SkipLabel: jump_if(Term::truth(!trace_.reading.labels), target); break;
        case JumpIfTrue: jump_if(truth_of(operand(instruction, 0)), target); break;
        case JumpIfFalse: jump_if(!truth_of(operand(instruction, 0)), target); break;
        case JumpIfGiven: jump_if(Term::truth(!operand(instruction, 0).is_unset()), target); break;
        case Return: finish(operand(instruction, 0)); break;
        case Reject: jump(reject_target()); break;
        case MakePosition: make_position(instruction); break;
        case FailAssert: fail_here(); break;
        case Yield: yield(operand(instruction, 0)); break;
        case Call: call(instruction); break;
        case Unpack: unpack(instruction); break;
        case Admit: admit(instruction); break;
        case BoundItems: bound_items(instruction); break;
        case CheckPiles: check_piles(instruction); break;
        case MakeGame: finish(list_of(operands(instruction))); break;
        case Offer:
        case OfferSplit:
        case OfferLeave: offer(instruction); break;
        case Verdict: give_verdict(static_cast<ir::Verdict>(instruction.detail)); break;
        default: Symbol result = compute(instruction); state_.slots[instruction.out] = std::move(result);
    }
    return at + 1;
}

/// A `while` loop is unrolled, but soon given up if its end is not constant.
std::size_t Frame::repeat_while(const Instruction& loop) {
    if (state_.path != path_at_repeat_ && --open_repeats_left_ < 0) throw Unreadable();
    path_at_repeat_ = state_.path;
    return loop.target;
}

void Frame::jump(std::size_t target) {
    waiting_.push_back({target, std::move(state_)});
    is_live_ = false;
}

void Frame::jump_if(const Term& condition, std::size_t target) {
    if (condition.is_true()) return jump(target);
    if (condition.is_false()) return;
    State jumping = state_;
    if (extend_path(jumping.path, condition)) waiting_.push_back({target, std::move(jumping)});
    is_live_ = extend_path(state_.path, !condition);
}

void Frame::finish(Symbol result) {
    std::fill(state_.slots.begin(), state_.slots.end(), Symbol());
    state_.slots.back() = std::move(result);
    jump(return_target());
}

void Frame::fail_here() {
    site().fails_if(Term::truth(true));
    is_live_ = false;
}

}  // namespace grundy::schema
