#include "runtime/native/helpers.h"

#include <algorithm>
#include <exception>

#include "runtime/value/collections.h"
#include "runtime/value/operators.h"
#include "runtime/vm/coordinates.h"
#include "runtime/vm/interpret.h"
#include "runtime/vm/loops.h"
#include "runtime/vm/operands.h"
#include "runtime/vm/operations.h"
#include "runtime/vm/perform.h"

namespace grundy::native::helpers {
namespace {

using ir::Op;

thread_local std::exception_ptr kept_exception;

template <class Work>
Bits guarded(Work work) {
    try {
        return work();
    } catch (...) {
        kept_exception = std::current_exception();
        return kFailed;
    }
}

/// Gives a variable another value for as long as it lives.
template <class T>
class Override {
public:
    Override(T& variable, T value) : variable_(variable), before_(std::exchange(variable, value)) {}
    ~Override() { variable_ = before_; }
    Override(const Override&) = delete;
    Override& operator=(const Override&) = delete;

private:
    T& variable_;
    T before_;
};

/// A view of a word that someone else owns.
const Value& value_in(const Bits& bits) { return reinterpret_cast<const Value&>(bits); }

Value give_all(std::span<Value> results, Bits* words) {
    for (Value& result : results) *words++ = std::move(result).leak_bits();
    return Value::none();
}

Value perform_loop_step(const ir::Instruction& instruction, std::span<Value> operands, Bits* words) {
    if (instruction.op == Op::Next) {
        Value item = vm::next_item(operands.data());
        if (!item.is_unset()) give_all(operands, words);
        return item;
    }
    vm::Operands results(instruction.op == Op::Unpack ? instruction.detail : ir::kLoopSlots);
    if (instruction.op == Op::Unpack) vm::unpack(operands[0], results.all());
    if (instruction.op == Op::BeginEach) vm::begin_each(results.all().data(), std::move(operands[0]));
    if (instruction.op == Op::BeginAmounts) vm::begin_amounts(results.all().data(), operands[0], operands[1]);
    return give_all(results.all(), words);
}

Value perform_on(const Handover& handover, std::span<Value> operands, Bits* words) {
    vm::Engine& engine = handover.unit->engine;
    const ir::Instruction& instruction = *handover.instruction;
    switch (instruction.op) {
        case Op::Next:
        case Op::Unpack:
        case Op::BeginEach:
        case Op::BeginAmounts: return perform_loop_step(instruction, operands, words);
        case Op::Update:
            vm::update(engine, operands.back(), instruction.combine, operands.first(operands.size() - 1));
            return std::move(operands.back());
        case Op::Collect:
            vm::collect(operands.back(), operands.first(operands.size() - 1));
            return std::move(operands.back());
        case Op::JumpIfTrue:
        case Op::JumpIfFalse:
            return is_true(operands[0]) == (instruction.op == Op::JumpIfTrue) ? Value::unset() : Value::none();
        case Op::Admit: return vm::admit(*handover.routine, instruction.detail, std::move(operands[0]), operands[1]);
        case Op::Yield:
        case Op::Offer:
        case Op::OfferSplit:
        case Op::OfferLeave: return Value::boolean(vm::hand_out(*engine.stack.top(), instruction, operands));
        default: return vm::evaluate(engine, *handover.routine, instruction, operands);
    }
}

void note_exit(const Exit& exit) {
    if (exit.reason == Reason::WrongForm) ++exit.unit->wrong_forms;
    if (exit.reason != Reason::Surprise) return;
    ++exit.unit->surprises;
    if (exit.culprit != nullptr) exit.culprit->seen |= exit.seen;
}

/// Fills `outermost` and pushes the other frames.
void restore_frames(const Exit& exit, const Bits* words, vm::Frame& outermost) {
    note_exit(exit);
    vm::Engine& engine = exit.unit->engine;
    // A borrowed value may belong to a slot that is about to be overwritten, so all are rebuilt first.
    std::size_t count = 0;
    for (const Exit::Frame& frame : exit.frames) count += frame.slots.size();
    vm::Operands values(count);
    count = 0;
    for (const Exit::Frame& frame : exit.frames) {
        for (const auto& [slot, symbol] : frame.slots) values[count++] = rebuild(engine, symbol, words);
    }
    count = 0;
    for (const Exit::Frame& frame : exit.frames) {
        vm::Frame& restored = &frame == &exit.frames.front() ? outermost : engine.push(*frame.routine);
        restored.step = &frame.routine->steps[frame.place];
        for (const auto& [slot, symbol] : frame.slots) restored.slots()[slot] = std::move(values[count++]);
    }
}

}  // namespace

void throw_failure() { std::rethrow_exception(std::exchange(kept_exception, {})); }

Bits perform(const Handover* handover, Bits* words, std::int64_t depth) {
    return guarded([&] {
        vm::Engine& engine = handover->unit->engine;
        vm::Operands operands(handover->operands.size());
        const Bits* next = words;
        Value* operand = operands.all().data();
        for (const Symbol& symbol : handover->operands) *operand++ = rebuild(engine, symbol, next);
        poll_budget();
        if (handover->unit->is_kernel) {
            const Override refusal(engine.refuses_questions, true);
            return perform_on(*handover, operands.all(), words).leak_bits();
        }
        const Override nesting(engine.stack.top()->depth, static_cast<int>(depth));
        return perform_on(*handover, operands.all(), words).leak_bits();
    });
}

Bits make(Unit* unit, const Symbol* recipe, const Bits* words) {
    return guarded([&] { return rebuild(unit->engine, *recipe, words).leak_bits(); });
}

Bits release(const Object* object) {
    object->release();
    return 0;
}

Bits attention_flag() {
    static const std::atomic<bool> never{false};
    return reinterpret_cast<Bits>(current_budget != nullptr ? &current_budget->attention : &never);
}

Bits poll() {
    return guarded([] {
        poll_budget();
        return Value::kNoneBits;
    });
}

Bits outcome_in(Bits value) { return outcome_number(value_in(value)); }

Bits count_up_to(const Value* items, std::int64_t count, std::int64_t most) {
    return std::partition_point(items, items + count, [&](const Value& item) { return item.as_small() <= most; }) -
           items;
}

Bits first_unstamped(const Bits* stamps, std::int64_t begin, std::int64_t end) {
    while (begin < end && stamps[begin] == stamps[0]) ++begin;
    return begin;
}

Bits sort_items(Value* items, std::int64_t count) {
    // Small ints sort as their bits do.
    std::sort(reinterpret_cast<std::int64_t*>(items), reinterpret_cast<std::int64_t*>(items) + count);
    return 0;
}

Bits leave_to_vm(const Exit* exit, const Bits* words) {
    return guarded([&] {
        restore_frames(*exit, words, *exit->unit->engine.stack.top());
        return exit->reason == Reason::Failure ? kFailed : Value::kNoneBits;
    });
}

Bits finish_on_vm(const Exit* exit, const Bits* words, std::int64_t depth) {
    const std::exception_ptr failure = exit->reason == Reason::Failure ? std::exchange(kept_exception, {}) : nullptr;
    return guarded([&] {
        vm::Engine& engine = exit->unit->engine;
        vm::Frame& frame = engine.push(*exit->frames.front().routine);
        frame.depth = static_cast<int>(depth);
        std::exception_ptr thrown = failure;
        try {
            restore_frames(*exit, words, frame);
        } catch (...) {
            thrown = std::current_exception();
        }
        return vm::interpret(engine, frame, thrown != nullptr ? &thrown : nullptr).leak_bits();
    });
}

Bits decline(const Exit* exit, const Bits* words) {
    note_exit(*exit);
    for (const Exit::Frame& frame : exit->frames) {
        for (const auto& [slot, symbol] : frame.slots) rebuild(exit->unit->engine, symbol, words);
    }
    if (exit->reason != Reason::Failure) return 0;
    try {
        throw_failure();
    } catch (const vm::QuestionRefused&) {
        exit->unit->asks_questions = true;
    } catch (...) {
        if (current_budget != nullptr) current_budget->attention = true;
    }
    return 0;
}

Bits decode(const KeyCodec* codec, Bits key) {
    return guarded([&] { return codec->decode(key).leak_bits(); });
}

Bits encode(KeyCodec* codec, Bits value) {
    return guarded([&] { return codec->encode(value_in(value)); });
}

Bits decode_items(const KeyCodec* codec, Bits key, Bits form, Value* items, std::int64_t room) {
    Value value;
    try {
        value = codec->decode(key);
    } catch (...) {
        return -1;
    }
    if (sequence_form(value) != static_cast<Form>(form) || length(value).as_small() > room) return -1;
    Value* end = items;
    if (value.is<List>()) {
        for (const Value& item : value.as<List>().items()) new (end++) Value(item);
    } else {
        for (const char letter : string_text(value)) new (end++) Value(Value::small(letter));
    }
    return end - items;
}

Bits encode_list(KeyCodec* codec, const Value* items, std::int64_t count) {
    return guarded([&] { return codec->encode_list({items, items + count}); });
}

Bits encode_text(KeyCodec* codec, const Value* items, std::int64_t count) {
    return guarded([&] { return codec->encode(text_of_codes({items, items + count})); });
}

}  // namespace grundy::native::helpers
