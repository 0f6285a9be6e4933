#include "runtime/vm/error_place.h"

#include <fmt/core.h>

#include <algorithm>

namespace grundy::vm {
namespace {

constexpr int kCallsNoted = 3, kFramesSearched = 32;

bool is_users_own(const Frame& frame) {
    const ir::Instruction& instruction = *frame.step->instruction;
    if (instruction.span.file == nullptr || instruction.span.file->is_library) return false;
    // A bad coordinate or parameter is the fault of whoever wrote the position, not of the game's heading.
    const bool in_heading = frame.routine->function.kind != ir::Function::Kind::Rules;
    return !(in_heading && (instruction.op == ir::Op::Admit || instruction.op == ir::Op::MakeGame));
}

const Frame* users_frame(const Frame* frame) {
    while (frame != nullptr && !is_users_own(*frame)) frame = frame->caller;
    return frame;
}

void note_calls(std::vector<std::string>& notes, const Frame* frame) {
    int noted = 0;
    for (int searched = 0; searched < kFramesSearched && noted < kCallsNoted; ++searched) {
        const ir::Function& function = frame->routine->function;
        frame = users_frame(frame->caller);
        if (frame == nullptr) return;
        const bool is_called = function.kind == ir::Function::Kind::Plain || function.kind == ir::Function::Kind::Memo;
        if (!is_called || function.name.empty()) continue;
        std::string note =
            fmt::format("in {}, called at {}", function.name, describe_place(frame->step->instruction->span));
        if (std::find(notes.begin(), notes.end(), note) != notes.end()) continue;
        notes.push_back(std::move(note));
        ++noted;
    }
}

}  // namespace

void place_error(Diagnostic& diagnostic, const Frame* top) {
    if (diagnostic.span.file != nullptr) return;
    const Frame* frame = users_frame(top);
    if (frame == nullptr) return;
    diagnostic.span = frame->step->instruction->span;
    note_calls(diagnostic.notes, frame);
}

}  // namespace grundy::vm
