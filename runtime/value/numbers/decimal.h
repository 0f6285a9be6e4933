#pragma once

// Decimal digits of numbers >= 0, rounded exactly: halves go up in an exact number, and to the even side in a float.

#include <cstdint>
#include <string>

#include "runtime/value/core/value.h"

namespace grundy {

/// number * 10**places, rounded so to an int. This one takes negative numbers too.
Value shifted_and_rounded(const Value& number, std::int64_t places);
/// As 12.50 for two places.
std::string fixed_notation(const Value& number, std::int64_t places);
/// As 1.25e+01 for two places.
std::string scientific_notation(const Value& number, std::int64_t places);
/// The power of ten of the first digit, once the number is rounded to so many more.
std::int64_t decimal_exponent(const Value& number, std::int64_t places);

}  // namespace grundy
