#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "base/diagnostic.h"
#include "runtime/value/core/callable.h"
#include "runtime/vm/globals.h"
#include "runtime/vm/routine.h"

namespace grundy {
class MoveSink;
}

namespace grundy::vm {

constexpr int kMaxCallDepth = 2'000'000;

/// One running function. Its slots follow it in memory.
struct Frame {
    Frame* caller;
    Routine* routine;
    Step* step;  // Up to date whenever something may throw or call.
    int depth;
    int memo_entry;  // Of the answer being computed, in a memo function; else -1.
    union {
        Globals::Scope outer_scope;  // In a memo function.
        MoveSink* sink;              // In rules.
        ItemVisitor visitor;         // In a generator. Without a function, each item suspends it.
    };

    Value* slots() { return reinterpret_cast<Value*>(this + 1); }
    Value& self() { return slots()[routine->self_slot()]; }
};

/// Frames in a chain of blocks, so that they never move and only a deep recursion pays for room.
class CallStack {
public:
    /// The slots start unset. Requires a decoded routine.
    Frame& push(Routine& routine) {
        const int depth = (top_ != nullptr ? top_->depth : 0) + routine.nesting;
        const std::ptrdiff_t bytes = sizeof(Frame) + routine.slot_count * sizeof(Value);
        if (end_ - free_ < bytes || depth > kMaxCallDepth) [[unlikely]] {
            make_room(bytes, depth);
        }
        auto* frame = reinterpret_cast<Frame*>(std::exchange(free_, free_ + bytes));
        frame->caller = std::exchange(top_, frame);
        frame->routine = &routine;
        frame->step = routine.steps.data();
        frame->depth = depth;
        frame->memo_entry = -1;
        Value* slots = frame->slots();
        for (int slot = routine.slot_count; slot-- > 0;) new (slots + slot) Value(Value::unset());
        return *frame;
    }

    void pop() {
        std::destroy_n(top_->slots(), top_->routine->slot_count);
        free_ = reinterpret_cast<std::byte*>(std::exchange(top_, top_->caller));
        if (free_ == begin_) [[unlikely]] {
            leave_block();
        }
    }

    [[nodiscard]] Frame* top() const { return top_; }

private:
    struct Block {
        std::vector<std::byte> bytes;
        std::byte* free = nullptr;  // While a later block is in use.
    };

    void make_room(std::ptrdiff_t bytes, int depth);
    void leave_block();
    void use_block(std::size_t index);

    Frame* top_ = nullptr;
    std::byte* free_ = nullptr;
    std::byte* begin_ = nullptr;
    std::byte* end_ = nullptr;
    std::vector<Block> blocks_;
    std::size_t current_ = 0;
};

/// Gives a diagnostic that has no place the innermost one in the user's own code, and notes the calls that led there.
/// It looks at the frames from `top` down to, but without, `end`: those that are about to be left.
void place_error(Diagnostic& diagnostic, const Frame* top, const Frame* end);

}  // namespace grundy::vm
