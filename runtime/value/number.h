#pragma once

// Numbers without Boost's headers; big_number.h converts to and from its types.

#include <optional>
#include <string_view>

#include "runtime/value/value.h"

namespace grundy {

/// A bool, int, rational or float.
bool is_number(const Value& value);
Value make_float(double number);
/// The nearest double to any number.
double to_double(const Value& number);
/// An exact number from a numeral with an optional sign: 12, -0xff, 0b101, 1e18, 2.5e-3. Nothing if it is none.
std::optional<Value> parse_number(std::string_view text);

}  // namespace grundy
