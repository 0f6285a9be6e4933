#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "stdlib/modular/echelon.h"

namespace grundy::modular {

/// Linear algebra over a WordRing or a BigRing. Matrices may be rectangular, singular or empty, and the modulus
/// composite, unless a function says otherwise. The caller sees to it that sizes match.
template <class Ring>
class LinearAlgebra {
public:
    using Entry = typename Ring::Entry;

    struct Solutions {
        std::vector<Entry> one;
        Matrix<Entry> kernel;
        std::vector<Entry> count_factors;  // their product is the number of solutions
    };

    explicit LinearAlgebra(Ring ring) : ring_(std::move(ring)) {}
    const Ring& ring() const { return ring_; }

    /// The solutions of a x = b, if there are any. Modulo a prime, the free unknowns of `one` are 0.
    std::optional<Solutions> solve(const Rows<Entry>& a, std::span<const Entry> b) const;
    /// Rows that generate every x with a x = 0. Modulo a prime they are a basis.
    Matrix<Entry> kernel(const Rows<Entry>& a) const;

    /// The modulus must be prime.
    std::size_t rank(const Rows<Entry>& a) const;
    Matrix<Entry> reduced_echelon_form(const Rows<Entry>& a) const;

    /// The matrix must be square.
    Entry determinant(const Rows<Entry>& a) const;
    std::optional<Matrix<Entry>> inverse(const Rows<Entry>& a) const;
    /// The exponent is given by its binary digits, the most significant first.
    Matrix<Entry> power(Matrix<Entry> a, const std::vector<bool>& exponent) const;
    Entry power(const Entry& a, const std::vector<bool>& exponent) const;

    Matrix<Entry> product(Matrix<Entry> a, Matrix<Entry> b) const;

private:
    Echelon<Entry> eliminate(const Rows<Entry>& a, Goal goal) const;
    void write_generator(const Echelon<Entry>& echelon, std::size_t freedom, std::span<Entry> x) const;
    Matrix<Entry> generators(const Echelon<Entry>& echelon, std::size_t count, std::size_t unknowns) const;

    Ring ring_;
};

}  // namespace grundy::modular
