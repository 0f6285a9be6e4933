#pragma once

#include <cstdint>

#include "runtime/vm/call_stack.h"

namespace grundy::vm {

/// Native code, as the VM sees it. The VM counts down the turns of each loop and the calls of each function, and
/// visits the compiler when a count passes zero. The compiler sets the next count. It may also run on from the
/// frame's step, and then leaves the stack as the VM would have it at some later step, or throws as the VM would.
class HotCompiler {
public:
    virtual ~HotCompiler() = default;

    /// The frame is at the head of the loop that `loop` closes.
    virtual void visit_loop(Frame& frame, Step& loop) = 0;
    /// The frame is at its first step.
    virtual void visit_function(Frame& frame) = 0;
    /// Definitions have changed.
    virtual void forget() = 0;

    /// The count before a first visit.
    std::int32_t warm_up = 0;
};

}  // namespace grundy::vm
