#pragma once

#include <optional>
#include <string_view>

#include "runtime/value/core/value.h"

namespace grundy {

// Numbers as data spells them. Unlike the literals that parse_number() reads, these are decimal unless a base is given.

/// -12, +7, 007 or 1e18.
std::optional<Value> parse_int(std::string_view text);
/// Exactly: an int, 2.50, .5, 5., 2.5e-3 or 7/2.
std::optional<Value> parse_decimal(std::string_view text);
/// Digits in a base from 2 to 36, with an optional sign and the prefix that the base may have: -0xff, 101.
std::optional<Value> parse_in_base(std::string_view text, int base);

/// Requires one or more digits of that base, and nothing else.
Value int_from_digits(std::string_view digits, int base);

}  // namespace grundy
