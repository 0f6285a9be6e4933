#include "stdlib/modular/big_ring.h"

#include "base/budget.h"

namespace grundy::modular {

std::size_t BigRing::entry_bytes() const {
    constexpr std::size_t kAllocatorOverhead = 16;
    return sizeof(Entry) + kAllocatorOverhead + mpz_size(modulus_.backend().data()) * sizeof(mp_limb_t);
}

BigRing::Entry BigRing::residue(const Entry& number) const {
    poll_budget();
    Entry result;
    mpz_mod(result.backend().data(), number.backend().data(), modulus_.backend().data());
    return result;
}

BigRing::Entry BigRing::negate(const Entry& a) const { return residue(-a); }
BigRing::Entry BigRing::add(const Entry& a, const Entry& b) const { return residue(a + b); }
BigRing::Entry BigRing::multiply(const Entry& a, const Entry& b) const { return residue(a * b); }
BigRing::Entry BigRing::gcd(const Entry& a, const Entry& b) { return boost::multiprecision::gcd(a, b); }

std::optional<BigRing::Entry> BigRing::inverse(const Entry& a, const Entry& m) {
    Entry result;
    if (mpz_invert(result.backend().data(), a.backend().data(), m.backend().data()) == 0) return std::nullopt;
    return result;
}

void BigRing::add_product(View<Entry> sum, View<Entry> left, View<Entry> right) const {
    if (left.columns == 0) return;
    Entry total;
    for (std::size_t row = 0; row < sum.rows; ++row) {
        for (std::size_t column = 0; column < sum.columns; ++column) {
            total = sum(row, column);
            for (std::size_t k = 0; k < left.columns; ++k) {
                poll_budget();
                mpz_addmul(total.backend().data(), left(row, k).backend().data(), right(k, column).backend().data());
            }
            sum(row, column) = total % modulus_;
        }
    }
}

}  // namespace grundy::modular
