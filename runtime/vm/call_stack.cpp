#include "runtime/vm/call_stack.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "base/diagnostic.h"

namespace grundy::vm {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{32} << 10;

constexpr std::size_t kMostNotes = 3;
constexpr int kFramesSearched = 16;

bool is_users_own(const Frame& frame) {
    const ir::Instruction& instruction = *frame.step->instruction;
    if (instruction.span.file == nullptr || instruction.span.file->is_library) return false;
    // A bad coordinate or parameter is the fault of whoever wrote the position, not of the game's heading.
    const bool in_heading = frame.routine->function.kind != ir::Function::Kind::Rules;
    return !(in_heading && (instruction.op == ir::Op::Admit || instruction.op == ir::Op::BoundItems ||
                            instruction.op == ir::Op::MakeGame));
}

/// Notes the call that made `frame`, if the user wrote both it and the function.
void note_call(std::vector<std::string>& notes, const Frame& frame) {
    const ir::Function& function = frame.routine->function;
    const bool is_function = function.kind == ir::Function::Kind::Plain || function.kind == ir::Function::Kind::Memo;
    if (!is_function || function.name.empty() || !is_users_own(frame) || !is_users_own(*frame.caller)) return;
    std::string note =
        fmt::format("in {}, called at {}", function.name, describe_place(frame.caller->step->instruction->span));
    if (std::find(notes.begin(), notes.end(), note) == notes.end()) notes.push_back(std::move(note));
}

}  // namespace

void CallStack::make_room(std::ptrdiff_t bytes, int depth) {
    if (depth > kMaxCallDepth) {
        throw Error(Failure::Size, "calls are nested more than 2,000,000 deep",
                    "check that the recursion reaches a case that ends it, or use a loop");
    }
    const std::size_t next = top_ == nullptr ? 0 : current_ + 1;
    if (next == blocks_.size()) blocks_.emplace_back();
    const std::size_t size = std::max(kBlockBytes, static_cast<std::size_t>(bytes));
    if (blocks_[next].bytes.size() < size) {
        reserve_memory(size);
        blocks_[next].bytes.resize(size);
    }
    blocks_[current_].free = free_;
    use_block(next);
    free_ = begin_;
}

void CallStack::leave_block() {
    if (current_ == 0) return;
    // The block just left stays, so that calls across its edge allocate nothing.
    blocks_.resize(current_ + 1);
    use_block(current_ - 1);
    free_ = blocks_[current_].free;
}

void CallStack::use_block(std::size_t index) {
    current_ = index;
    begin_ = blocks_[index].bytes.data();
    end_ = begin_ + blocks_[index].bytes.size();
}

void place_error(Diagnostic& diagnostic, const Frame* top, const Frame* end) {
    for (const Frame* frame = top; frame != end && diagnostic.span.file == nullptr; frame = frame->caller) {
        if (is_users_own(*frame)) diagnostic.span = frame->step->instruction->span;
    }
    for (int searched = 0; searched < kFramesSearched && top->caller != end; ++searched, top = top->caller) {
        if (diagnostic.notes.size() < kMostNotes) note_call(diagnostic.notes, *top);
    }
}

}  // namespace grundy::vm
