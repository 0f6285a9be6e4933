#pragma once

// Matching the arguments of a call to parameters.

#include <span>
#include <string>

#include "lang/ir.h"
#include "runtime/vm/functions.h"

namespace grundy::vm {

/// The callee may move from the values. The keywords name the last of them.
struct CallArguments {
    std::span<Value> values;
    std::span<const std::string> keywords = {};

    [[nodiscard]] std::size_t positional() const { return values.size() - keywords.size(); }
};

/// Moves the arguments to `bound`, which is unset and has a place for each parameter. One with a default may stay so.
void bind_arguments(const Routine& routine, CallArguments arguments, std::span<Value> bound);
/// The same, but fills in defaults and gathers `*items`.
void bind_arguments(const BuiltinFunction& function, CallArguments arguments, std::span<Value> bound);

}  // namespace grundy::vm
