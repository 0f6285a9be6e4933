#include "stdlib/modular/linear_algebra.h"

#include <algorithm>
#include <type_traits>

#include "base/budget.h"
#include "base/check.h"
#include "stdlib/modular/back_substitution.h"
#include "stdlib/modular/big_ring.h"
#include "stdlib/modular/blocked_elimination.h"
#include "stdlib/modular/sliced_matrix.h"
#include "stdlib/modular/word_ring.h"

namespace grundy::modular {
namespace {

// With fewer rows or columns than this, filling the tables of the four Russians costs more than it saves.
constexpr std::size_t kLeastSlicedSide = 16, kLeastSlicedFactor = 32;

template <std::size_t kPlanes>
Echelon<std::uint64_t> slice_and_eliminate(const WordRing& ring, const Rows<std::uint64_t>& a, Goal goal) {
    SlicedMatrix<kPlanes> matrix(a);
    return eliminate_sliced(ring, matrix, goal);
}

template <std::size_t kPlanes>
SlicedMatrix<kPlanes> sliced(const Matrix<std::uint64_t>& a) {
    const auto read = [&](std::size_t row, std::span<std::uint64_t> entries) {
        std::copy(a.row(row).begin(), a.row(row).end(), entries.begin());
    };
    return SlicedMatrix<kPlanes>(Rows<std::uint64_t>{a.rows(), a.columns(), read});
}

template <std::size_t kPlanes>
Matrix<std::uint64_t> unsliced(const WordRing& ring, const SlicedMatrix<kPlanes>& a) {
    const auto read = [&](std::size_t row, std::span<std::uint64_t> entries) {
        for (std::size_t column = 0; column < entries.size(); ++column) entries[column] = a(row, column);
    };
    return dense_matrix(ring, {a.rows(), a.columns(), read});
}

// Square and multiply. `result` starts as `base`, which takes care of the leading 1. multiply_by(factor) replaces
// `result` by its product.
template <class Square, class MultiplyBy>
void square_and_multiply(Square& result, Square& base, const std::vector<bool>& exponent, MultiplyBy multiply_by) {
    for (std::size_t digit = 1; digit < exponent.size(); ++digit) {
        multiply_by(result);
        if (exponent[digit]) multiply_by(base);
    }
}

template <std::size_t kPlanes>
Matrix<std::uint64_t> sliced_power(const WordRing& ring, const Matrix<std::uint64_t>& a,
                                   const std::vector<bool>& exponent) {
    SlicedMatrix<kPlanes> base = sliced<kPlanes>(a), result = base;
    square_and_multiply(result, base, exponent,
                        [&](const auto& factor) { result = multiply_sliced(ring, result, factor); });
    return unsliced(ring, result);
}

template <std::size_t kPlanes>
Matrix<std::uint64_t> sliced_product(const WordRing& ring, const Matrix<std::uint64_t>& a,
                                     const Matrix<std::uint64_t>& b) {
    return unsliced(ring, multiply_sliced(ring, sliced<kPlanes>(a), sliced<kPlanes>(b)));
}

}  // namespace

template <class Ring>
auto LinearAlgebra<Ring>::eliminate(const Rows<Entry>& a, Goal goal) const -> Echelon<Entry> {
    if constexpr (std::is_same_v<Ring, WordRing>) {
        if (ring_.modulus() <= 3 && std::min(a.rows, a.columns) >= kLeastSlicedSide) {
            return ring_.modulus() == 2 ? slice_and_eliminate<1>(ring_, a, goal)
                                        : slice_and_eliminate<2>(ring_, a, goal);
        }
    }
    Matrix<Entry> matrix = dense_matrix(ring_, a);
    Echelon<Entry> echelon = BlockedElimination<Ring>::run(ring_, matrix, goal);
    if (goal == Goal::kRelations) find_relations(ring_, matrix, echelon);
    return echelon;
}

// Writes into zeros the solution of a x = 0 whose last entry other than 0 is one step of the freedom.
template <class Ring>
void LinearAlgebra<Ring>::write_generator(const Echelon<Entry>& echelon, std::size_t freedom,
                                          std::span<Entry> x) const {
    poll_budget();
    for (std::size_t i = 0; i < echelon.pivots.size(); ++i) {
        x[echelon.pivots[i].column] = ring_.negate(echelon.relations(i, freedom));
    }
    x[echelon.freedoms[freedom].column] = echelon.freedoms[freedom].step;
}

template <class Ring>
auto LinearAlgebra<Ring>::generators(const Echelon<Entry>& echelon, std::size_t count, std::size_t unknowns) const
    -> Matrix<Entry> {
    Matrix<Entry> result = zero_matrix(ring_, count, unknowns);
    for (std::size_t freedom = 0; freedom < count; ++freedom) write_generator(echelon, freedom, result.row(freedom));
    return result;
}

template <class Ring>
auto LinearAlgebra<Ring>::solve(const Rows<Entry>& a, std::span<const Entry> b) const -> std::optional<Solutions> {
    // The solutions are the members of the kernel of [a | -b] that end in 1.
    const auto read = [&](std::size_t row, std::span<Entry> entries) {
        a.read(row, entries.first(a.columns));
        entries.back() = ring_.negate(b[row]);
    };
    const Echelon<Entry> echelon = eliminate({a.rows, a.columns + 1, read}, Goal::kRelations);
    if (!echelon.pivots.empty() && echelon.pivots.back().column == a.columns) return std::nullopt;

    const std::size_t last = echelon.freedoms.size() - 1;
    Solutions solutions{std::vector<Entry>(a.columns + 1), generators(echelon, last, a.columns), {}};
    write_generator(echelon, last, solutions.one);
    solutions.one.pop_back();
    for (std::size_t j = 0; j < last; ++j)
        solutions.count_factors.push_back(ring_.modulus() / echelon.freedoms[j].step);
    return solutions;
}

template <class Ring>
auto LinearAlgebra<Ring>::kernel(const Rows<Entry>& a) const -> Matrix<Entry> {
    const Echelon<Entry> echelon = eliminate(a, Goal::kRelations);
    return generators(echelon, echelon.freedoms.size(), a.columns);
}

template <class Ring>
std::size_t LinearAlgebra<Ring>::rank(const Rows<Entry>& a) const {
    return eliminate(a, Goal::kPivots).pivots.size();
}

template <class Ring>
auto LinearAlgebra<Ring>::reduced_echelon_form(const Rows<Entry>& a) const -> Matrix<Entry> {
    const Echelon<Entry> echelon = eliminate(a, Goal::kRelations);
    Matrix<Entry> result = zero_matrix(ring_, a.rows, a.columns);
    for (std::size_t row = 0; row < echelon.pivots.size(); ++row) {
        poll_budget();
        result(row, echelon.pivots[row].column) = 1;
        for (std::size_t j = 0; j < echelon.freedoms.size(); ++j) {
            result(row, echelon.freedoms[j].column) = echelon.relations(row, j);
        }
    }
    return result;
}

template <class Ring>
auto LinearAlgebra<Ring>::determinant(const Rows<Entry>& a) const -> Entry {
    return eliminate(a, Goal::kDeterminant).determinant;
}

template <class Ring>
auto LinearAlgebra<Ring>::inverse(const Rows<Entry>& a) const -> std::optional<Matrix<Entry>> {
    // In [a | identity], the inverse gives each column on the right in terms of those on the left.
    const auto read = [&](std::size_t row, std::span<Entry> entries) {
        a.read(row, entries.first(a.rows));
        std::fill(entries.begin() + a.rows, entries.end(), 0);
        entries[a.rows + row] = 1;
    };
    Echelon<Entry> echelon = eliminate({a.rows, 2 * a.rows, read}, Goal::kRelations);
    if (!echelon.freedoms.empty() && echelon.freedoms.front().column < a.rows) return std::nullopt;
    return std::move(echelon.relations);
}

template <class Ring>
auto LinearAlgebra<Ring>::power(Matrix<Entry> a, const std::vector<bool>& exponent) const -> Matrix<Entry> {
    GRUNDY_CHECK(exponent.empty() || exponent.front());
    if constexpr (std::is_same_v<Ring, WordRing>) {
        if (ring_.modulus() <= 3 && a.rows() >= kLeastSlicedFactor && !exponent.empty()) {
            return ring_.modulus() == 2 ? sliced_power<1>(ring_, a, exponent) : sliced_power<2>(ring_, a, exponent);
        }
    }
    Matrix<Entry> result = zero_matrix(ring_, a.rows(), a.rows());
    if (exponent.empty()) {
        for (std::size_t i = 0; i < a.rows(); ++i) result(i, i) = 1;
        return result;
    }
    result = a;
    Matrix<Entry> next = zero_matrix(ring_, a.rows(), a.rows());
    square_and_multiply(result, a, exponent, [&](Matrix<Entry>& factor) {
        for (std::size_t row = 0; row < a.rows(); ++row) std::fill(next.row(row).begin(), next.row(row).end(), 0);
        ring_.add_product(next.view(), result.view(), factor.view());
        std::swap(result, next);
    });
    return result;
}

template <class Ring>
auto LinearAlgebra<Ring>::power(const Entry& a, const std::vector<bool>& exponent) const -> Entry {
    Entry result = 1;
    for (const bool digit : exponent) {
        poll_budget();
        result = ring_.multiply(result, result);
        if (digit) result = ring_.multiply(result, a);
    }
    return result;
}

template <class Ring>
auto LinearAlgebra<Ring>::product(Matrix<Entry> a, Matrix<Entry> b) const -> Matrix<Entry> {
    if constexpr (std::is_same_v<Ring, WordRing>) {
        if (ring_.modulus() <= 3 && std::min({a.rows(), a.columns(), b.columns()}) >= kLeastSlicedFactor) {
            return ring_.modulus() == 2 ? sliced_product<1>(ring_, a, b) : sliced_product<2>(ring_, a, b);
        }
    }
    Matrix<Entry> result = zero_matrix(ring_, a.rows(), b.columns());
    if (b.columns() > 0) ring_.add_product(result.view(), a.view(), b.view());
    return result;
}

template class LinearAlgebra<WordRing>;
template class LinearAlgebra<BigRing>;

}  // namespace grundy::modular
