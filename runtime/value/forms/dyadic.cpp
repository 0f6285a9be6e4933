#include "runtime/value/forms/dyadic.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace grundy::forms {
namespace {

constexpr std::int64_t kWidestSmallShift = 61;

Integer doubled(const Integer& number, std::int64_t times) {
    if (times <= kWidestSmallShift) return number * (std::int64_t{1} << times);
    return Integer(shift_left(number.value(), Value::integer(times)));
}

/// Rounds down.
Integer shifted_down(const Integer& number, std::int64_t bits) {
    if (number.is_small()) return number.as_small() >> std::min(bits, kWidestSmallShift + 1);
    return Integer(shift_right(number.value(), Value::integer(bits)));
}

/// Requires a number that is not 0.
std::int64_t factors_of_two(const Integer& number) {
    if (number.is_small()) return std::countr_zero(static_cast<std::uint64_t>(number.as_small()));
    return bit_length(Integer(bit_and(number.value(), (-number).value()))) - 1;
}

std::optional<Edge> mirrored(const std::optional<Edge>& edge) {
    return edge ? std::optional<Edge>({-edge->at, edge->is_included}) : std::nullopt;
}

bool is_within(const Dyadic& number, const std::optional<Edge>& high) {
    return !high || number < high->at || (high->is_included && number == high->at);
}

/// The least multiple of 2^-exponent in an interval that starts at this edge.
Dyadic first_multiple(const Edge& low, std::int64_t exponent) {
    const Dyadic scaled(doubled(low.at.numerator(), exponent), low.at.exponent());
    return {low.is_included ? scaled.ceiling() : scaled.floor() + 1, exponent};
}

}  // namespace

Dyadic::Dyadic(Integer numerator, std::int64_t exponent) : numerator_(std::move(numerator)) {
    if (exponent == 0 || numerator_ == 0) return;
    const std::int64_t common = std::min(exponent, factors_of_two(numerator_));
    if (common > 0) numerator_ = shifted_down(numerator_, common);
    exponent_ = exponent - common;
}

std::optional<Dyadic> Dyadic::of(const Value& number) {
    if (number.is_int()) return Integer(number);
    const Integer denominator(denominator_of(number));
    const std::int64_t exponent = factors_of_two(denominator);
    if (bit_length(denominator) != exponent + 1) return std::nullopt;
    return Dyadic(Integer(numerator_of(number)), exponent);
}

Integer Dyadic::floor() const { return shifted_down(numerator_, exponent_); }

Value Dyadic::value() const {
    return is_integer() ? numerator_.value() : divide(numerator_.value(), doubled(1, exponent_).value());
}

float Dyadic::rounded() const {
    constexpr std::int64_t kBitsOfFloat = 24, kBeyondAnyFloat = 4096;
    const std::int64_t dropped = std::max<std::int64_t>(bit_length(numerator_) - kBitsOfFloat, 0);
    return std::ldexp(static_cast<float>(shifted_down(numerator_, dropped).as_small()),
                      static_cast<int>(std::clamp(dropped - exponent_, -kBeyondAnyFloat, kBeyondAnyFloat)));
}

Dyadic operator+(const Dyadic& a, const Dyadic& b) {
    const std::int64_t exponent = std::max(a.exponent_, b.exponent_);
    return {doubled(a.numerator_, exponent - a.exponent_) + doubled(b.numerator_, exponent - b.exponent_), exponent};
}

std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b) {
    const std::int64_t exponent = std::max(a.exponent_, b.exponent_);
    return doubled(a.numerator_, exponent - a.exponent_) <=> doubled(b.numerator_, exponent - b.exponent_);
}

std::optional<Dyadic> simplest_between(const std::optional<Edge>& low, const std::optional<Edge>& high) {
    if (!low || is_within(0, mirrored(low))) {
        if (is_within(0, high)) return Dyadic(0);
        const std::optional<Dyadic> negative = simplest_between(mirrored(high), mirrored(low));
        return negative ? std::optional(-*negative) : std::nullopt;
    }
    const auto fits = [&](std::int64_t exponent) { return is_within(first_multiple(*low, exponent), high); };
    std::int64_t coarsest = 0, finest = high ? std::max(low->at.exponent(), high->at.exponent()) + 1 : 0;
    if (!fits(finest)) return std::nullopt;
    while (coarsest < finest) {
        const std::int64_t middle = (coarsest + finest) / 2;
        fits(middle) ? finest = middle : coarsest = middle + 1;
    }
    return first_multiple(*low, finest);
}

Integer birthday_of_number(const Dyadic& number) { return std::max(number, -number).ceiling() + number.exponent(); }

Dyadic ordinal_sum_of_numbers(const Dyadic& base, const Dyadic& top) {
    if (top < 0) return -ordinal_sum_of_numbers(-base, -top);
    if (top == 0 || (base.is_integer() && base >= 0)) return base + top;
    // After a change of sign each step is half the one before. So each whole unit of `top` halves the distance to the
    // right option of `base`, and its fraction is a share of the next such step.
    const Integer whole = top.floor();
    const Integer scale(shift_left(Value::small(1), whole.value()));  // An error if it is too large.
    const Dyadic left_to_go = (Dyadic(1) - (top - whole).halved()).halved(bit_length(scale) - 1);
    return base + (Dyadic(1) - left_to_go).halved(base.exponent());
}

}  // namespace grundy::forms
