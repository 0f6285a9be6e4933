#pragma once

#include <vector>

#include "runtime/vm/routine.h"

namespace grundy::native {

/// Which slots may still be read, before each instruction of a routine.
class Liveness {
public:
    explicit Liveness(const vm::Routine& routine);

    [[nodiscard]] bool is_live(int place, int slot) const { return live_[place][slot]; }

private:
    std::vector<std::vector<bool>> live_;
};

/// How many slots, from `out` up, the instruction gives a value when it does not jump.
int slots_given(const ir::Instruction& instruction);

/// Which slots the instructions [begin, end) may give a new value, change in place, or let go of.
std::vector<bool> slots_changed(const vm::Routine& routine, int begin, int end);

}  // namespace grundy::native
