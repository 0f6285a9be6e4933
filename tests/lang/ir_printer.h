#pragma once

#include <span>
#include <string>

#include "lang/compiler.h"

namespace grundy::ir {

/// The code in the notation of ir.h, one instruction a line. `!` marks a last use, and `?` a slot that may be unset.
std::string to_text(const Module& module, const Function& function, std::span<const LibraryName> library);

/// All functions of a module, each under its heading.
std::string to_text(const Module& module, std::span<const LibraryName> library);

}  // namespace grundy::ir
