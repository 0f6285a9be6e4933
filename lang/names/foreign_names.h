#pragma once

// Names and methods that other languages have, and what to write instead.

#include <string_view>

namespace grundy::names {

/// For an unknown name such as `True` or `cout`; empty if it is no known habit.
std::string_view advice_on_name(std::string_view name);

/// For a call such as `xs.append(v)`; empty if it is no known method.
std::string_view advice_on_method(std::string_view method);

}  // namespace grundy::names
