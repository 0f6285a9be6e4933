#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <optional>
#include <utility>

#include "stdlib/modular/matrix.h"

namespace grundy::modular {

/// Arithmetic modulo any m from 2 up, with the interface of WordRing.
class BigRing {
public:
    using Entry = boost::multiprecision::mpz_int;

    explicit BigRing(Entry modulus) : modulus_(std::move(modulus)) {}

    const Entry& modulus() const { return modulus_; }
    std::size_t entry_bytes() const;

    Entry residue(const Entry& number) const;
    Entry negate(const Entry& a) const;
    Entry add(const Entry& a, const Entry& b) const;
    Entry multiply(const Entry& a, const Entry& b) const;
    static Entry gcd(const Entry& a, const Entry& b);
    static std::optional<Entry> inverse(const Entry& a, const Entry& m);

    void add_product(View<Entry> sum, View<Entry> left, View<Entry> right) const;

private:
    Entry modulus_;
};

}  // namespace grundy::modular
