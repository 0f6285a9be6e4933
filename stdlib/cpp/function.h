#pragma once

#include <string>
#include <vector>

namespace grundy::cpp {

/// The text of one self-contained C++ function that gives what the lambda `formula` does, for all 64-bit arguments.
/// `name` is "losing", "sg" or "score", and each type is "int", "list", "sorted" or "string". Throws Error if it cannot
/// be exact. Unless the formula `is_proved`, a comment in the text says so.
std::string function_text(const std::string& formula, const std::string& name, const std::vector<std::string>& types,
                          bool is_proved);

}  // namespace grundy::cpp
