#pragma once

// sum, count, any, all, min, max, nim_sum and mex of a generator run as one plain function: the generator's code with
// each Yield replaced by a step of the builtin.
//
//     for x in xs { Yield x * x }   ->   total = 0; for x in xs { total += x * x }; Return total
//
// So recursion through them needs no C++ stack, and native code keeps the total in a register.

#include <span>

#include "runtime/vm/functions.h"

namespace grundy::vm {

/// Null unless `builtin` is one of the above. Its slots begin with the generator's captures.
Routine* reducer_for(const BuiltinFunction& builtin, Routine& generator);

/// Builtins that only reducers call. They follow the library's.
std::span<const Builtin> reducer_builtins();

/// While all its items are below this, the state of a mex is an int with a bit for each.
constexpr int kMexMaskBits = 62;

}  // namespace grundy::vm
