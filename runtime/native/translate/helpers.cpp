#include "runtime/native/translate/helpers.h"

#include "base/setting.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <numeric>

#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/core/pool.h"
#include "runtime/value/numbers/primality.h"
#include "runtime/vm/coordinates.h"
#include "runtime/vm/interpret.h"
#include "runtime/vm/loops.h"
#include "runtime/vm/operands.h"
#include "runtime/vm/operations.h"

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

void poll_soon() {
    if (current_budget != nullptr) current_budget->attention = true;
}

void throw_failure() { std::rethrow_exception(std::exchange(kept_exception, {})); }

Bits perform(const Handover* handover, Bits* words, std::int64_t depth) {
    return guarded([&] {
        vm::Engine& engine = handover->unit->engine;
        vm::Operands operands(handover->operands.size());
        const Bits* next = words;
        Value* operand = operands.all().data();
        for (const Symbol& symbol : handover->operands) *operand++ = rebuild(engine, symbol, next);
        poll_budget();
        if (handover->unit->is_kernel()) {
            const Setting refusal(engine.refuses_questions, true);
            return perform_on(*handover, operands.all(), words).leak_bits();
        }
        const Setting nesting(engine.stack.top()->depth, static_cast<int>(depth));
        return perform_on(*handover, operands.all(), words).leak_bits();
    });
}

Bits make(Unit* unit, const Symbol* recipe, const Bits* words) {
    return guarded([&] { return rebuild(unit->engine, *recipe, words).leak_bits(); });
}

Bits new_list(std::int64_t size) {
    return guarded([&] {
        auto* list = ::new (pool::allocate(sizeof(List) + size * sizeof(Value))) List(size);
        list->size = size;
        return reinterpret_cast<Bits>(list);
    });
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

Bits square_root(Bits number) {
    // Rounding leaves the root of a float at most one too large.
    const auto root = static_cast<Bits>(std::sqrt(static_cast<double>(number)));
    return root * root > number ? root - 1 : root;
}

Bits common_divisor(Bits left, Bits right) { return right == 0 ? left : std::gcd(left % right, right); }

Bits remainder_of_product(std::int64_t left, std::int64_t right, std::int64_t term, std::int64_t modulus) {
    const auto rest = static_cast<std::int64_t>((__int128{left} * right + term) % modulus);
    return rest < 0 ? rest + modulus : rest;
}

Bits power_of(std::int64_t base, std::int64_t exponent) {
    std::int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1 && __builtin_mul_overflow(result, base, &result)) return INT64_MIN;
        if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return INT64_MIN;
    }
    return result;
}

Bits power_modulo(Bits base, Bits exponent, Bits modulus) {
    const auto times = [&](Bits left, Bits right) {
        return modulus <= UINT32_MAX ? left * right % modulus
                                     : static_cast<Bits>(static_cast<unsigned __int128>(left) * right % modulus);
    };
    Bits result = 1 % modulus;
    for (; exponent > 0; exponent /= 2, base = times(base, base)) {
        if (exponent % 2 == 1) result = times(result, base);
    }
    return result;
}

Bits test_prime(std::int64_t number) { return number > 1 && is_word_prime(number) ? 1 : 0; }

Bits write_digits(std::int64_t number, Value* codes) {
    const fmt::format_int text(number);
    for (const char letter : std::string_view(text.data(), text.size())) new (codes++) Value(Value::small(letter));
    return text.size();
}

Bits read_digits(const Value* codes, std::int64_t count) {
    if (count == 0 || count > std::numeric_limits<std::int64_t>::digits10) return -1;
    Bits number = 0;
    for (const Value& code : Values(codes, count)) {
        const Bits digit = code.as_small() - '0';
        if (digit > 9) return -1;
        number = 10 * number + digit;
    }
    return number;
}

Bits count_up_to(const Value* items, std::int64_t count, std::int64_t most) {
    return std::partition_point(items, items + count, [&](const Value& item) { return item.as_small() <= most; }) -
           items;
}

Bits count_amounts(Unit* unit, ListedAmounts* amounts, std::int64_t most) {
    if (most > amounts->most || amounts->most < 0) {
        try {
            const Setting refusal(unit->engine.refuses_questions, true);
            const Values members = amounts->set.as<Endless>().members_up_to(Value::integer(most));
            if (!Value::fits_small(most) || (!members.empty() && less(members.front(), Value::small(0)))) return -1;
            std::vector<Value>& listed = amounts->members;
            if (members.size() > listed.capacity()) reserve_memory(members.size(), 2 * sizeof(Value));
            listed.insert(listed.end(), members.begin() + static_cast<std::ptrdiff_t>(listed.size()), members.end());
            amounts->first = listed.data();
            amounts->most = most;
        } catch (...) {
            poll_soon();
            return -1;
        }
    }
    return count_up_to(amounts->first, std::ssize(amounts->members), most);
}

Bits first_unstamped(const Bits* stamps, Bits stamp, std::int64_t begin, std::int64_t end) {
    while (begin < end && stamps[begin] == stamp) ++begin;
    return begin;
}

Bits sort_items(Value* items, std::int64_t count) {
    // Small ints sort as their bits do.
    auto* const words = reinterpret_cast<std::int64_t*>(items);
    if (count < 2) return 0;
    // A move leaves a sorted list nearly in order. One pass each way without branches mostly finishes it.
    std::int64_t carried = words[count - 1];
    for (std::int64_t at = count - 1; at > 0; --at) {
        const std::int64_t least = std::min(carried, words[at - 1]);
        words[at] = carried ^ words[at - 1] ^ least;
        carried = least;
    }
    for (std::int64_t at = 1; at < count; ++at) {
        const std::int64_t most = std::max(carried, words[at]);
        words[at - 1] = carried ^ words[at] ^ most;
        carried = most;
    }
    words[count - 1] = carried;
    if (!std::is_sorted(words, words + count)) std::sort(words, words + count);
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
        poll_soon();
    }
    return 0;
}

Bits decode(const KeyCodec* codec, Bits key) {
    return guarded([&] { return codec->decode(key).leak_bits(); });
}

Bits encode(KeyCodec* codec, Bits value) {
    return guarded([&] { return codec->encode(value_in(value)); });
}

Bits decode_items(const KeyCodec* codec, Bits key, Bits form, std::int64_t coordinate, const Value** items) {
    try {
        const std::optional<Values> found = codec->decode_items(key, static_cast<Form>(form) == Form::Text, coordinate);
        if (!found) return -1;
        *items = found->data();
        return found->size();
    } catch (...) {
        poll_soon();  // The VM runs into the same limit, and reports it.
        return -1;
    }
}

Bits encode_pieces(KeyCodec* codec, Bits form, const KeyCodec::Piece* pieces, std::int64_t count) {
    return guarded([&] {
        return codec->encode_pieces(static_cast<Form>(form) == Form::Text, {pieces, pieces + count});
    });
}

}  // namespace grundy::native::helpers
