#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/coordinates.h"
#include "runtime/vm/interpret.h"
#include "runtime/vm/loops.h"
#include "runtime/vm/operands.h"
#include "runtime/vm/operations.h"
#include "runtime/vm/reducers.h"

namespace grundy::vm {
namespace {

using ir::Op;

/// Into operands that are unset.
[[gnu::always_inline]] inline void fetch_all(const Step& step, Value* slots, std::span<Value> operands) {
    const Source* input = step.inputs;
    for (Value& operand : operands) new (&operand) Value(input++->fetch(slots));
}

/// Stores the result, if there is one, and goes on; else jumps.
void give_or_jump(Frame& frame, Value result) {
    Step& step = *frame.step;
    if (result.is_unset()) {
        frame.step += step.jump;
        return;
    }
    step.note_result(result);
    if (step.out != ir::kNowhere) frame.slots()[step.out] = std::move(result);
    ++frame.step;
}

[[gnu::noinline]] void call_closure(Frame& frame, std::span<Value> operands) {
    const ir::Instruction& call = *frame.step->instruction;
    Value spread;
    if (frame.step->action != Action::Call) {
        spread = spread_operands(call, operands);
        operands = mutable_items(spread);
    }
    Value known = begin_call(operands[0].as<Closure>(), {operands.subspan(1), call.keywords});
    if (!known.is_unset()) give_or_jump(frame, std::move(known));
}

bool begin_reducer(const BuiltinFunction& builtin, const Value& argument) {
    if (!argument.is<Generator>()) return false;
    const auto& generator = argument.as<ScriptGenerator>();
    Routine* reducer = reducer_for(builtin, generator.routine);
    if (reducer != nullptr) push_frame(builtin.engine, *reducer, {}, generator.captures, Value::none());
    return reducer != nullptr;
}

void note_loop(Step& step, const Value* state) {
    step.seen |= state[0].is_small() ? kSeenSmall : state[0].is<List>() ? kSeenList : kSeenOther;
    if (state[0].is<List>()) step.note_list(state[0]);
}

void perform_call(Engine& engine, Frame& frame, std::span<Value> operands) {
    if (as_closure(operands[0]) != nullptr) return call_closure(frame, operands);
    const Step& step = *frame.step;
    if (step.action == Action::Call) {
        const BuiltinFunction* builtin = as_builtin(operands[0]);
        if (builtin != nullptr && operands.size() == 2 && begin_reducer(*builtin, operands[1])) return;
        Value result = call_without_binding(engine, operands);
        if (!result.is_unset()) return give_or_jump(frame, std::move(result));
    }
    give_or_jump(frame, evaluate(engine, *frame.routine, *step.instruction, operands));
}

void fold(Routine& routine, Step& step, const Value& result) {
    step.first = Source::constant(*routine.folded.emplace_back(std::make_unique<Value>(result)));
    step.action = Action::Copy;
}

[[gnu::noinline]] void perform_other(Engine& engine, Frame& frame, std::span<Value> operands) {
    Step& step = *frame.step;
    Routine& routine = *frame.routine;
    const ir::Instruction& instruction = *step.instruction;
    Value* out = frame.slots() + step.out;
    Value result;
    switch (instruction.op) {
        case Op::Update: update(engine, *out, instruction.combine, operands); break;
        case Op::Collect: collect(*out, operands); break;
        case Op::Unpack:
            unpack(operands[0], {out, static_cast<std::size_t>(instruction.detail)});
            for (int index = 0; index < instruction.detail; ++index) step.note_result(out[index]);
            break;
        case Op::BeginEach:
            begin_each(out, std::move(operands[0]));
            note_loop(step, out);
            break;
        case Op::BeginAmounts:
            begin_amounts(out, operands[0], operands[1]);
            note_loop(step, out);
            break;
        case Op::JumpIfTrue:
        case Op::JumpIfFalse:
            frame.step += is_true(operands[0]) == (instruction.op == Op::JumpIfTrue) ? step.jump : 1;
            return;
        case Op::Admit:
            result = admit(routine, instruction.detail, std::move(operands[0]), frame.slots()[instruction.detail]);
            return give_or_jump(frame, std::move(result));
        case Op::LoadParam:
            result = evaluate(engine, routine, instruction, operands);
            if (result.is_unset()) break;
            *out = std::move(result);
            frame.step += step.jump;
            return;
        default:
            result = evaluate(engine, routine, instruction, operands);
            if (step.action == Action::Fold) fold(routine, step, result);
            return give_or_jump(frame, std::move(result));
    }
    ++frame.step;
}

}  // namespace

void perform(Engine& engine, Frame& frame) {
    Step& step = *frame.step;
    step.seen |= kSeenGeneral;
    if (step.action == Action::Next) return give_or_jump(frame, next_item(&step.first.in(frame.slots())));
    Operands operands(step.input_count);
    fetch_all(step, frame.slots(), operands.all());
    if (step.instruction->op == Op::Call) return perform_call(engine, frame, operands.all());
    perform_other(engine, frame, operands.all());
    // One operation on large values can take long, even in code without loops.
    poll_budget();
}

Value frame_result(Frame& frame) {
    const Step& step = *frame.step;
    const ir::Instruction& instruction = *step.instruction;
    if (instruction.op == Op::Return) return step.first.fetch(frame.slots());
    if (instruction.op == Op::Reject) return make_rejection(instruction.detail, step.first.fetch(frame.slots()));
    Operands operands(step.input_count);
    fetch_all(step, frame.slots(), operands.all());
    const Game& game = frame.self().as<Game>();
    return instruction.op == Op::MakeGame ? intern_game(game, operands.all()) : make_position(game, operands.all());
}

bool hand_out(Frame& frame) {
    const Step& step = *frame.step;
    if (constexpr std::size_t kFewInputs = 8;
        step.instruction->op == Op::Offer && step.instruction->detail == 0 && step.input_count <= kFewInputs) {
        // The sink only borrows them.
        std::array<std::uint64_t, kFewInputs> words;
        const std::size_t count = step.input_count - 2;
        for (std::size_t index = 0; index < count; ++index) words[index] = step.inputs[index].in(frame.slots()).bits();
        const bool goes_on =
            frame.sink->offer({reinterpret_cast<const Value*>(words.data()), count},
                              step.inputs[count].in(frame.slots()), step.inputs[count + 1].in(frame.slots()));
        for (const Source& input : std::span(step.inputs, step.input_count)) input.release(frame.slots());
        return goes_on;
    }
    Operands operands(frame.step->input_count);
    fetch_all(*frame.step, frame.slots(), operands.all());
    return hand_out(frame, *frame.step->instruction, operands.all());
}

bool hand_out(const Frame& frame, const ir::Instruction& instruction, Values operands) {
    if (instruction.op == Op::Yield) return frame.visitor.visit(frame.visitor.state, operands[0]);
    if (instruction.op == Op::Offer) {
        const std::size_t count = operands.size() - 2;
        if (instruction.detail == 1)
            return frame.sink->offer_again(operands.first(count), operands[count], operands[count + 1]);
        return frame.sink->offer(operands.first(count), operands[count], operands[count + 1]);
    }
    const Value &first = operands[0], &second = operands[1];
    if (instruction.op == Op::OfferSplit)
        return frame.sink->offer_split(first, second, instruction.detail == 1, operands[2]);
    if (first.is<Position>() || first.is<Sum>()) {
        if (const ir::Game& game = *frame.routine->game; game.side.file == nullptr && is_partizan(first)) {
            fail(fmt::format("{} has no sides, so it cannot leave {}, which has", game.name, brief(first)),
                 "give it sides: `left leave p` and `right leave p`");
        }
        return frame.sink->offer_leave(first, second);
    }
    if (first.is_small() && first.as_small() == 0) return frame.sink->offer_leave(make_sum({}), second);
    if (first.is<Misere>()) {
        fail("`leave` cannot go to a misère position", "leave the plain position, and ask about misere(...) outside");
    }
    if (first.is<ToMove>()) fail("`leave` cannot say who moves next", "leave the plain position: the sides take turns");
    fail(fmt::format("`leave` needs a position or a sum, but {} is {}", brief(first), type_phrase(first)),
         "write a position of this game as self(...), or give its coordinates to `move`");
}

}  // namespace grundy::vm
