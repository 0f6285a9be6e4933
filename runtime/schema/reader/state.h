#pragma once

#include "runtime/schema/reader/symbol.h"

namespace grundy::schema {

/// One way of reaching an instruction.
struct State {
    Terms path;  // All of these hold.
    Symbols slots;
};

/// Adds to a path. False if that makes it plainly impossible.
bool extend_path(Terms& path, const Term& condition);

/// The state that stands for both of two that exclude each other. After an `if`, its path is the one before the `if`.
State merge(State first, State second);

}  // namespace grundy::schema
