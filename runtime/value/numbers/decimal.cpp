#include "runtime/value/numbers/decimal.h"

#include <fmt/core.h>

#include <cmath>

#include "runtime/value/numbers/integer.h"

namespace grundy {
namespace {

Value power_of_ten(std::int64_t exponent) { return power(Value::small(10), Value::small(exponent)); }

std::string shifted_digits(const Value& number, std::int64_t places) {
    return digits_of(shifted_and_rounded(number, places));
}

std::string with_point(std::string digits, std::size_t places) {
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    if (places > 0) digits.insert(digits.size() - places, 1, '.');
    return digits;
}

}  // namespace

Value shifted_and_rounded(const Value& number, std::int64_t places) {
    const Value shifted = multiply(to_exact(number), power_of_ten(places)), two = Value::small(2);
    const bool goes_to_even = number.kind() == Kind::Float && equal(denominator_of(shifted), two);
    return goes_to_even ? multiply(nearest_int(divide(shifted, two)), two) : nearest_int(shifted);
}

std::string fixed_notation(const Value& number, std::int64_t places) {
    return with_point(shifted_digits(number, places), places);
}

std::string scientific_notation(const Value& number, std::int64_t places) {
    const std::int64_t exponent = decimal_exponent(number, places);
    return fmt::format("{}e{:+03}", with_point(shifted_digits(number, places - exponent), places), exponent);
}

std::int64_t decimal_exponent(const Value& number, std::int64_t places) {
    if (!is_true(number)) return 0;
    const Value exact = to_exact(number);
    const std::int64_t bits = bit_length(Integer(numerator_of(exact))) - bit_length(Integer(denominator_of(exact)));
    auto exponent = static_cast<std::int64_t>(std::floor(static_cast<double>(bits - 1) * std::log10(2))) - 1;
    while (less_equal(power_of_ten(exponent + 1), exact)) ++exponent;
    const bool carries = static_cast<std::int64_t>(shifted_digits(number, places - exponent).size()) > places + 1;
    return carries ? exponent + 1 : exponent;
}

}  // namespace grundy
