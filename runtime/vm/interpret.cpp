#include "runtime/vm/interpret.h"

#include <functional>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "runtime/vm/call_stack.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/fast_paths.h"

namespace grundy::vm {
namespace {

using ir::Op;

bool budget_wants_attention() {
    return current_budget != nullptr && current_budget->attention.load(std::memory_order_relaxed);
}

/// Starts a call that gives each parameter of a plain function, by moving the arguments straight into its frame.
[[gnu::always_inline]] inline bool begin_direct_call(Engine& engine, Frame& caller, const Function& callee) {
    const Step& step = *caller.step;
    Routine& routine = *callee.routine;
    const int count = routine.parameter_count;
    if (static_cast<int>(step.input_count) != count + 1 || routine.function.kind != ir::Function::Kind::Plain) {
        return false;
    }
    poll_budget();
    Value* slots = engine.push(routine).slots();
    Value* source = caller.slots();
    new (slots + routine.self_slot()) Value(step.first.fetch(source));
    for (int index = 0; index < count; ++index) new (slots++) Value(step.inputs[index + 1].fetch(source));
    for (const Value& capture : static_cast<const Closure&>(callee).captures) new (slots++) Value(capture);
    return true;
}

/// Runs steps for as long as they stay in this frame and on their fast paths. Returns the first that does not.
[[gnu::always_inline]] inline Step* run_fast_steps(const Globals& globals, Frame& frame) {
    Value* const slots = frame.slots();
    Step* step = frame.step;
    while (true) {
        Step* next = nullptr;
        switch (step->action) {
            case Action::Copy: next = fast::copy(step, slots); break;
            case Action::LoadGlobal: next = fast::load_global(step, slots, globals); break;
            case Action::StoreGlobal: next = fast::store_global(step, slots, globals); break;
            case Action::Add: next = fast::arithmetic(Op::Add, step, slots); break;
            case Action::Subtract: next = fast::arithmetic(Op::Subtract, step, slots); break;
            case Action::Multiply: next = fast::arithmetic(Op::Multiply, step, slots); break;
            case Action::FloorDivide: next = fast::arithmetic(Op::FloorDivide, step, slots); break;
            case Action::Modulo: next = fast::arithmetic(Op::Modulo, step, slots); break;
            case Action::BitAnd: next = fast::arithmetic(Op::BitAnd, step, slots); break;
            case Action::BitOr: next = fast::arithmetic(Op::BitOr, step, slots); break;
            case Action::BitXor: next = fast::arithmetic(Op::BitXor, step, slots); break;
            case Action::ShiftLeft: next = fast::arithmetic(Op::ShiftLeft, step, slots); break;
            case Action::ShiftRight: next = fast::arithmetic(Op::ShiftRight, step, slots); break;
            case Action::Negate: next = fast::negate(step, slots); break;
            case Action::Equal: next = fast::comparison(step, slots, std::equal_to()); break;
            case Action::NotEqual: next = fast::comparison(step, slots, std::not_equal_to()); break;
            case Action::Less: next = fast::comparison(step, slots, std::less()); break;
            case Action::LessEqual: next = fast::comparison(step, slots, std::less_equal()); break;
            case Action::Greater: next = fast::comparison(step, slots, std::greater()); break;
            case Action::GreaterEqual: next = fast::comparison(step, slots, std::greater_equal()); break;
            case Action::IsNegative: next = fast::is_negative(step, slots); break;
            case Action::Not: next = fast::logical_not(step, slots); break;
            case Action::InRange: next = fast::in_range(step, slots); break;
            case Action::EachInRange: next = fast::each_in_range(step, slots); break;
            case Action::AmountsInRange: next = fast::amounts_in_range(step, slots); break;
            case Action::Index: next = fast::index(step, slots); break;
            case Action::Update: next = fast::update(step, slots, slots[step->out]); break;
            case Action::UpdateGlobal: next = fast::update_global(step, slots, globals); break;
            case Action::Jump: next = step + step->jump; break;
            case Action::Loop:
                next = --step->turns.left < 0 || budget_wants_attention() ? nullptr : step + step->jump;
                break;
            case Action::JumpIfTrue: next = fast::jump_if(true, step, slots); break;
            case Action::JumpIfFalse: next = fast::jump_if(false, step, slots); break;
            case Action::JumpIfGiven: next = step + (step->first.in(slots).is_unset() ? 1 : step->jump); break;
            case Action::Next: next = fast::next(step, slots); break;
            case Action::Admit: next = fast::admit(step, slots, *frame.routine->game); break;
            case Action::SkipLabel: next = step + (frame.sink->wants_labels ? 1 : step->jump); break;
            case Action::Call:
                if (const BuiltinFunction* function = as_builtin(step->first.in(slots))) {
                    next = fast::intrinsic(step, slots, function->intrinsic);
                }
                break;
            case Action::General:
                if (step->instruction->op == Op::Collect) next = fast::collect(step, slots);
                break;
            default: break;
        }
        if (next == nullptr) return step;
        step = next;
    }
}

/// Pops the top frame, and hands its result to the call in the frame below, unless it was the `last`.
[[gnu::always_inline]] inline bool leave_frame(Engine& engine, const Frame* last, Value& result) {
    Frame* frame = engine.stack.top();
    if (frame->memo_entry >= 0) finish_memo_call(engine, *frame, result);
    engine.stack.pop();
    if (frame == last) return true;
    Frame& caller = *engine.stack.top();
    caller.step->note_result(result);
    if (caller.step->out != ir::kNowhere) caller.slots()[caller.step->out] = std::move(result);
    ++caller.step;
    return false;
}

void count_turn(Engine& engine, Frame& frame, Step& loop) {
    poll_budget();
    frame.step += loop.jump;
    if (loop.turns.left >= 0) return;
    loop.turns.left = INT32_MAX;
    if (engine.compiler != nullptr) engine.compiler->visit_loop(frame, loop);
}

[[gnu::always_inline]] inline void count_call(Engine& engine, Frame& frame) {
    if (--frame.routine->calls.left >= 0) return;
    frame.routine->calls.left = INT32_MAX;
    if (engine.compiler != nullptr) engine.compiler->visit_function(frame);
}

[[gnu::always_inline]] inline Value run_frames(Engine& engine, const Frame* last) {
    while (true) {
        Frame& frame = *engine.stack.top();
        Step* step = frame.step = run_fast_steps(engine.globals, frame);
        Value result;
        bool goes_on = false;
        switch (step->action) {
            case Action::Loop: count_turn(engine, frame, *step); continue;
            case Action::Call: {
                const Closure* closure = as_closure(step->first.in(frame.slots()));
                if (closure == nullptr || !begin_direct_call(engine, frame, *closure)) perform(engine, frame);
                if (engine.stack.top() != &frame) count_call(engine, *engine.stack.top());
                continue;
            }
            case Action::Yield:
                if (frame.visitor.visit == nullptr) return frame.step++->first.fetch(frame.slots());
                [[fallthrough]];
            case Action::Offer: goes_on = hand_out(frame); break;
            case Action::Verdict: result = Value::small(step->instruction->detail); break;
            case Action::Return: result = frame_result(frame); break;
            default: perform(engine, frame); continue;
        }
        if (goes_on) {
            ++frame.step;
        } else if (leave_frame(engine, last, result)) {
            return result;
        }
    }
}

void unwind_to(Engine& engine, const Frame* caller) {
    while (engine.stack.top() != caller) {
        Frame& frame = *engine.stack.top();
        if (frame.memo_entry >= 0) finish_memo_call(engine, frame, Value::unset());
        engine.stack.pop();
    }
}

}  // namespace

Value interpret(Engine& engine, Frame& last, const std::exception_ptr* failure) {
    const Frame* const caller = last.caller;
    try {
        check_stack();
        if (failure != nullptr) std::rethrow_exception(*failure);
        if (engine.stack.top() == &last && last.step == last.routine->steps.data()) count_call(engine, last);
        return run_frames(engine, &last);
    } catch (Error& error) {
        place_error(error.diagnostic, engine.stack.top(), caller);
        unwind_to(engine, caller);
        throw;
    } catch (...) {
        unwind_to(engine, caller);
        throw;
    }
}

}  // namespace grundy::vm
