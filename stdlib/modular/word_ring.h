#pragma once

#include <cstdint>
#include <numeric>
#include <optional>

#include "stdlib/modular/matrix.h"
#include "stdlib/modular/vector_product.h"

namespace grundy::modular {

/// Arithmetic modulo m, for 2 <= m < 2^64. Arguments and results lie in 0..<m.
/// The algorithms of this folder are templates over this class and BigRing.
class WordRing {
public:
    using Entry = std::uint64_t;

    explicit WordRing(Entry modulus, VectorUnit unit = widest_vector_unit());

    Entry modulus() const { return modulus_; }
    VectorUnit vector_unit() const { return unit_; }
    static std::size_t entry_bytes() { return sizeof(Entry); }

    Entry residue(std::int64_t number) const {
        const auto word = static_cast<Entry>(number);
        if (word < modulus_ && number >= 0) return word;
        return number < 0 ? negate(remainder(0, -word)) : remainder(0, word);
    }
    Entry negate(Entry a) const { return a == 0 ? 0 : modulus_ - a; }
    Entry add(Entry a, Entry b) const { return a >= modulus_ - b ? a - (modulus_ - b) : a + b; }
    Entry multiply(Entry a, Entry b) const {
        const DoubleWord product = static_cast<DoubleWord>(a) * b;
        return remainder(static_cast<Entry>(product >> 64), static_cast<Entry>(product));
    }
    static Entry gcd(Entry a, Entry b) { return std::gcd(a, b); }
    /// The x in 0..<m with a * x = 1 modulo m, if there is one.
    static std::optional<Entry> inverse(Entry a, Entry m);

    /// sum += left * right. Only `left` may be a transposed view.
    void add_product(View<Entry> sum, View<Entry> left, View<Entry> right) const;

private:
    using DoubleWord = unsigned __int128;

    /// (high * 2^64 + low) mod m, for high < m, by Möller and Granlund's division with a stored reciprocal.
    Entry remainder(Entry high, Entry low) const {
        const Entry divisor = modulus_ << shift_;
        const DoubleWord number = (static_cast<DoubleWord>(high) << 64 | low) << (shift_ & 63);
        const DoubleWord estimate = (number >> 64) * reciprocal_ + number;
        Entry rest = static_cast<Entry>(number) - (static_cast<Entry>(estimate >> 64) + 1) * divisor;
        rest += divisor & -static_cast<Entry>(rest > static_cast<Entry>(estimate));
        return (rest >= divisor ? rest - divisor : rest) >> shift_;
    }
    void add_block_product(View<Entry> sum, View<Entry> left, View<Entry> right) const;
    Entry add_dot_product(Entry start, const Entry* a, std::size_t stride, const Entry* b, std::size_t length) const;

    Entry modulus_;
    int shift_;  // puts the modulus's first bit at the top of the word
    Entry reciprocal_;
    std::optional<HalfWordModulus> half_word_;
    VectorUnit unit_;
};

}  // namespace grundy::modular
