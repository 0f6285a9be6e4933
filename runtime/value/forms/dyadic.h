#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "runtime/value/numbers/integer.h"

namespace grundy::forms {

/// A fraction of any size whose denominator is a power of two. These are the numbers among finite games.
class Dyadic {
public:
    Dyadic(std::int64_t whole = 0) : numerator_(whole) {}
    Dyadic(Integer whole) : numerator_(std::move(whole)) {}
    /// numerator / 2^exponent. Requires exponent >= 0.
    Dyadic(Integer numerator, std::int64_t exponent);
    /// Of an int or a rational; nothing if its denominator is no power of two.
    static std::optional<Dyadic> of(const Value& number);

    // In lowest terms.
    [[nodiscard]] const Integer& numerator() const { return numerator_; }
    [[nodiscard]] std::int64_t exponent() const { return exponent_; }

    [[nodiscard]] bool is_integer() const { return exponent_ == 0; }
    [[nodiscard]] Integer floor() const;
    [[nodiscard]] Integer ceiling() const { return is_integer() ? numerator_ : floor() + 1; }
    /// Divided by 2^times.
    [[nodiscard]] Dyadic halved(std::int64_t times = 1) const { return {numerator_, exponent_ + times}; }
    /// As an int or a rational.
    [[nodiscard]] Value value() const;
    /// A float that is near, and never greater for a lesser number.
    [[nodiscard]] float rounded() const;

    Dyadic operator-() const { return {-numerator_, exponent_}; }
    friend Dyadic operator+(const Dyadic& a, const Dyadic& b);
    friend Dyadic operator-(const Dyadic& a, const Dyadic& b) { return a + -b; }
    friend Dyadic operator*(const Dyadic& a, const Dyadic& b) {
        return {a.numerator_ * b.numerator_, a.exponent_ + b.exponent_};
    }
    friend std::strong_ordering operator<=>(const Dyadic& a, const Dyadic& b);
    friend bool operator==(const Dyadic& a, const Dyadic& b) = default;

private:
    Integer numerator_;
    std::int64_t exponent_ = 0;
};

/// One end of an interval.
struct Edge {
    Dyadic at;
    bool is_included;
};

/// The number with the least birthday in an interval, which is endless where it has no edge. Nothing if it is empty.
std::optional<Dyadic> simplest_between(const std::optional<Edge>& low, const std::optional<Edge>& high);

/// The length of its sign expansion.
Integer birthday_of_number(const Dyadic& number);

/// The number whose sign expansion is that of `base`, and then that of `top`.
Dyadic ordinal_sum_of_numbers(const Dyadic& base, const Dyadic& top);

}  // namespace grundy::forms
