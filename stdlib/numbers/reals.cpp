#include "stdlib/numbers/reals.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/value/numbers/decimal.h"
#include "runtime/value/numbers/number.h"

namespace grundy {
namespace {

/// number = mantissa * 4^scale, where a double holds the mantissa even if it cannot hold the number.
struct Scaled {
    double mantissa;
    std::int64_t scale;
};

Scaled scaled_to_fit(const Value& number) {
    constexpr std::int64_t kSafeScale = 500;
    if (number.is_small() || number.kind() == Kind::Float) return {to_double(number), 0};
    const std::int64_t scale =
        (bit_length(Integer(numerator_of(number))) - bit_length(Integer(denominator_of(number)))) / 2;
    if (std::abs(scale) < kSafeScale) return {to_double(number), 0};
    return {to_double(divide(number, power(Value::small(4), Value::small(scale)))), scale};
}

}  // namespace

Integer round_down(const Value& number) { return Integer(floor_divide(to_exact(number), Value::small(1))); }

Integer round_up(const Value& number) { return -round_down(negate(number)); }

Value round_to_places(const Value& number, std::int64_t places) {
    constexpr std::int64_t kPlacesOfAFloat = 1100;
    const bool is_float = number.kind() == Kind::Float;
    if (number.is_int() && places >= 0) return number;
    if (is_float) places = std::clamp(places, -kPlacesOfAFloat, kPlacesOfAFloat);
    const Value rounded = divide(shifted_and_rounded(number, places), power(Value::small(10), Value::small(places)));
    return is_float ? make_float(to_double(rounded)) : rounded;
}

double square_root(const Value& number) {
    const Scaled scaled = scaled_to_fit(number);
    return std::ldexp(std::sqrt(scaled.mantissa), static_cast<int>(scaled.scale));
}

double natural_log(const Value& number) {
    const Scaled scaled = scaled_to_fit(number);
    return std::log(scaled.mantissa) + 2 * static_cast<double>(scaled.scale) * std::numbers::ln2;
}

}  // namespace grundy
