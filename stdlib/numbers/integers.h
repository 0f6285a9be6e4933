#pragma once

// Number theory on ints of any size.

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/value/numbers/integer.h"

namespace grundy {

/// Requires n >= 0; it is 0 for a k outside 0..n.
Integer binomial(const Integer& n, const Integer& k);
/// Requires n >= 0.
Integer fibonacci(const Integer& n);
/// The Fibonacci numbers, no two of them neighbours, that add up to number >= 0; descending.
std::vector<Integer> zeckendorf(Integer number);

/// Of the absolute value.
std::int64_t count_ones(const Integer& number);

/// In 0..<modulus, for modulus >= 1. Nothing if the exponent is negative and the base has no inverse.
std::optional<Integer> modular_power(const Integer& base, const Integer& exponent, const Integer& modulus);

/// x = remainder (mod modulus), where modulus >= 1.
struct Congruence {
    Integer remainder, modulus;
};

/// The one congruence that says what both do, with its least remainder; nothing if they contradict each other.
std::optional<Congruence> combine(const Congruence& a, const Congruence& b);

/// binomial(n, k) % modulus, for n >= 0 and any modulus >= 1, without the whole number. For each prime power q of the
/// modulus it takes min(k, n - k) steps, or min(n, q) if that is not much more; later calls with the same modulus reuse
/// the latter work. For a prime, n and k count digit by digit.
Integer modular_binomial(const Integer& n, const Integer& k, const Integer& modulus);

}  // namespace grundy
