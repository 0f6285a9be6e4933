#include "runtime/native/translate/liveness.h"

#include <algorithm>

#include "lang/lower/last_use.h"

namespace grundy::native {
namespace {

using ir::Op;

void add_reads(const vm::Routine& routine, const ir::Instruction& instruction, std::vector<bool>& live) {
    for (const ir::Operand& operand : instruction.in) {
        if (operand.kind == ir::Operand::Kind::Slot) live[operand.index] = true;
    }
    switch (instruction.op) {
        case Op::Next: std::fill_n(live.begin() + instruction.in[0].index, ir::kLoopSlots, true); break;
        case Op::Update:
        case Op::Collect: live[instruction.out] = true; break;
        case Op::LoadSelf: live[routine.self_slot()] = true; break;
        case Op::Admit: live[instruction.detail] = true; break;  // What the coordinate held before the move.
        default: break;
    }
}

}  // namespace

int slots_given(const ir::Instruction& instruction) {
    if (instruction.op == Op::Unpack) return instruction.detail;
    if (instruction.op == Op::BeginEach || instruction.op == Op::BeginAmounts) return ir::kLoopSlots;
    return instruction.out == ir::kNowhere ? 0 : 1;
}

Liveness::Liveness(const vm::Routine& routine)
    : live_(routine.function.code.size() + 1, std::vector<bool>(routine.slot_count)) {
    const std::vector<ir::Instruction>& code = routine.function.code;
    for (bool changed = true; changed;) {
        changed = false;
        for (std::size_t place = code.size(); place-- > 0;) {
            const ir::Instruction& instruction = code[place];
            std::vector<bool> live = lower::ends_path(instruction.op) ? live_.back() : live_[place + 1];
            for (int slot = 0; slot < slots_given(instruction); ++slot) live[instruction.out + slot] = false;
            if (instruction.target != ir::kNowhere) {
                const std::vector<bool>& there = live_[instruction.target];
                std::transform(live.begin(), live.end(), there.begin(), live.begin(), std::logical_or());
            }
            add_reads(routine, instruction, live);
            changed |= live != live_[place];
            live_[place] = std::move(live);
        }
    }
}

std::vector<bool> slots_changed(const vm::Routine& routine, int begin, int end) {
    std::vector<bool> changed(routine.slot_count);
    for (int place = begin; place < end; ++place) {
        const ir::Instruction& instruction = routine.function.code[place];
        for (int slot = 0; slot < slots_given(instruction); ++slot) changed[instruction.out + slot] = true;
        for (const ir::Operand& operand : instruction.in) {
            if (operand.kind == ir::Operand::Kind::Slot && operand.last_use) changed[operand.index] = true;
        }
        if (instruction.op == Op::Next) std::fill_n(changed.begin() + instruction.in[0].index, ir::kLoopSlots, true);
    }
    return changed;
}

std::optional<int> last_reader(const vm::Routine& routine, int place, std::optional<ir::Op> ignored) {
    const std::vector<ir::Instruction>& code = routine.function.code;
    const int slot = code[place].out;
    const auto reads_it = [&](const ir::Operand& operand) {
        return operand.kind == ir::Operand::Kind::Slot && operand.index == slot;
    };
    for (int at = place + 1; at < std::ssize(code); ++at) {
        const ir::Instruction& instruction = code[at];
        const auto arrives = [&](const ir::Instruction& earlier) { return earlier.target == at; };
        if (std::any_of(code.begin(), code.begin() + place, arrives)) break;
        if (instruction.op == ir::Op::Loop && instruction.target <= place) break;
        const auto found = std::find_if(instruction.in.begin(), instruction.in.end(), reads_it);
        const bool reads = found != instruction.in.end();
        if (reads && (found->last_use || instruction.out == slot)) return at;
        if (instruction.out == slot || (reads && (instruction.op != ignored || found != instruction.in.begin()))) break;
    }
    return std::nullopt;
}

}  // namespace grundy::native
