// Modulo a prime power q = p^e, write each factorial as a power of p times a unit. Units can be divided, and the powers
// of p are counted apart. The Chinese remainder theorem then joins the prime powers.

#include <algorithm>
#include <vector>

#include "base/budget.h"
#include "stdlib/numbers/factor.h"
#include "stdlib/numbers/integers.h"

namespace grundy {
namespace {

/// prime^exponent * unit, with the unit modulo q.
struct UnitAndPower {
    Integer unit = 1;
    Integer exponent = 0;
};

class PrimePowerRing {
public:
    explicit PrimePowerRing(const PrimePower& factor)
        : prime_(factor.prime), modulus_(power(factor.prime.value(), Value::small(factor.exponent))) {}

    [[nodiscard]] const Integer& modulus() const { return modulus_; }

    Integer choose(Integer n, Integer k) {
        if (prime_ != modulus_) return choose_at_once(n, k);
        // Lucas's theorem.
        Integer result = 1;
        for (; k > 0 && result != 0; n = n / prime_, k = k / prime_) {
            poll_budget();
            result = result * choose_at_once(n % prime_, k % prime_) % modulus_;
        }
        return result;
    }

private:
    Integer choose_at_once(const Integer& n, const Integer& k) {
        if (k > n) return 0;
        const Integer fewer = std::min(k, n - k);
        UnitAndPower above, below;
        if (has_table_for(n, fewer)) {
            multiply_by_factorial(above, n);
            multiply_by_factorial(below, k);
            multiply_by_factorial(below, n - k);
        } else {
            for (Integer i = 0; i < fewer; i += 1) {
                multiply_by(above, n - i);
                multiply_by(below, i + 1);
            }
        }
        const Integer units = above.unit * modular_power(below.unit, -1, modulus_).value_or(0) % modulus_;
        return units * modular_power(prime_, above.exponent - below.exponent, modulus_).value_or(0) % modulus_;
    }

    void multiply_by(UnitAndPower& product, Integer factor) const {
        for (poll_budget(); factor % prime_ == 0; poll_budget()) {
            factor = factor / prime_;
            product.exponent += 1;
        }
        product.unit = product.unit * (factor % modulus_) % modulus_;
    }

    /// The multiples of p among 1..n give p^(n / p) * (n / p)!, and the other factors repeat modulo q. A whole period
    /// of them is 1 or -1.
    void multiply_by_factorial(UnitAndPower& product, Integer n) const {
        for (; n > 0; poll_budget()) {
            product.unit = product.unit * units_[(n % modulus_).as_small()] % modulus_;
            if (n / modulus_ % 2 == 1) product.unit = product.unit * units_.back() % modulus_;
            n = n / prime_;
            product.exponent += n;
        }
    }

    /// Grows the table if that costs little more than the steps that have been made without it.
    bool has_table_for(const Integer& n, const Integer& steps) {
        constexpr std::int64_t kLongestTable = 1 << 24, kEntriesForAStep = 8;
        const Integer size = std::min(n + 1, modulus_);
        steps_so_far_ = std::min<Integer>(steps_so_far_ + steps, kLongestTable).as_small();
        if (modulus_ > UINT32_MAX || size > kLongestTable || size > kEntriesForAStep * steps_so_far_) return false;
        if (size > static_cast<std::int64_t>(units_.capacity())) reserve_memory(size.as_small(), 2 * sizeof(units_[0]));
        const std::uint64_t prime = prime_.as_small(), modulus = modulus_.as_small();
        for (std::uint64_t i = units_.size(); i < static_cast<std::uint64_t>(size.as_small()); ++i) {
            poll_budget();
            units_.push_back(i % prime == 0 ? units_.back() : units_.back() * i % modulus);
        }
        return true;
    }

    Integer prime_, modulus_;
    std::vector<std::uint32_t> units_{1};  // At i, the product of those of 1..i that p does not divide.
    std::int64_t steps_so_far_ = 0;
};

}  // namespace

Integer modular_binomial(const Integer& n, const Integer& k, const Integer& modulus) {
    constexpr std::int64_t kBitsOfASmallAnswer = 1024;
    if (k < 0 || k > n) return 0;
    // A modulus may be hard to factor, and the whole number is often small.
    const Integer most_bits = std::min(k, n - k) * bit_length(n);
    if (most_bits <= kBitsOfASmallAnswer * (modulus.is_small() ? 1 : 1024)) return binomial(n, k) % modulus;

    // A script sums many binomials modulo one number, so the rings of the last small modulus are kept.
    static thread_local std::int64_t kept_modulus = 1;
    static thread_local std::vector<PrimePowerRing> kept;
    std::vector<PrimePowerRing> fresh;
    if (modulus != kept_modulus) {
        for (const PrimePower& factor : factorize(modulus)) fresh.emplace_back(factor);
        if (modulus.is_small()) {
            kept.swap(fresh);
            kept_modulus = modulus.as_small();
        }
    }
    Congruence all{0, 1};
    for (PrimePowerRing& ring : modulus.is_small() ? kept : fresh) {
        all = combine(all, {ring.choose(n, k), ring.modulus()}).value_or(all);
    }
    return all.remainder;
}

}  // namespace grundy
