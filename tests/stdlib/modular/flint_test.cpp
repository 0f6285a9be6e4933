// Matrices large enough to cross panels, strips and tiles, against FLINT, on each vector unit of this processor.
#include <gtest/gtest.h>

#include "stdlib/modular/big_ring.h"
#include "tests/stdlib/modular/systems.h"

// These come last, since they define common words as macros.
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <flint/nmod_mat.h>

namespace grundy::modular {
namespace {

using Big = BigRing::Entry;

struct FlintMatrix {
    FlintMatrix(const Words& words, std::uint64_t modulus) {
        nmod_mat_init(matrix, words.rows(), words.columns(), modulus);
        for (std::size_t i = 0; i < words.rows(); ++i) rows_of(words).read(i, {matrix->rows[i], words.columns()});
    }
    FlintMatrix(const FlintMatrix&) = delete;
    ~FlintMatrix() { nmod_mat_clear(matrix); }

    Words words() const {
        Words result(matrix->r, matrix->c);
        for (std::size_t i = 0; i < result.rows(); ++i) std::copy_n(matrix->rows[i], matrix->c, result.row(i).begin());
        return result;
    }

    nmod_mat_t matrix;
};

Words flint_product(const Words& a, const Words& b, std::uint64_t m) {
    FlintMatrix product(Words(a.rows(), b.columns()), m);
    nmod_mat_mul(product.matrix, FlintMatrix(a, m).matrix, FlintMatrix(b, m).matrix);
    return product.words();
}

// Of rank at most `rank`, with some columns repeated so that pivots skip them.
Words deficient_words(std::mt19937_64& random, std::size_t rows, std::size_t columns, std::size_t rank,
                      std::uint64_t m) {
    Words a = flint_product(random_words(random, rows, rank, m), random_words(random, rank, columns, m), m);
    for (std::size_t column = 1; column < columns; column += random() % 9 + 1) {
        for (std::size_t row = 0; row < rows; ++row) a(row, column) = a(row, column - 1);
    }
    return a;
}

std::vector<LinearAlgebra<WordRing>> on_each_unit(std::uint64_t m) {
    std::vector<LinearAlgebra<WordRing>> algebras;
    for (const VectorUnit unit : {VectorUnit::kBaseline, VectorUnit::kAvx2, VectorUnit::kAvx512}) {
        if (unit <= widest_vector_unit()) algebras.emplace_back(WordRing(m, unit));
    }
    return algebras;
}

class Prime : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Modular, Prime,
                         testing::Values(2, 3, 5, 65521, 998244353, 2147483659, 4294967291, 4294967311,
                                         (1ULL << 61) - 1, UINT64_MAX - 58));

TEST_P(Prime, EchelonFormMatchesFlint) {
    const std::uint64_t p = GetParam();
    std::mt19937_64 random(p);
    std::vector<std::array<std::size_t, 3>> shapes = {{1, 70, 1},      {70, 1, 1},     {17, 19, 17},  {64, 64, 64},
                                                      {150, 131, 140}, {140, 200, 70}, {40, 1100, 30}};
    if (p <= 3) shapes.push_back({700, 1100, 650});
    for (const auto& [rows, columns, inner] : shapes) {
        const Words a = deficient_words(random, rows, columns, inner, p);
        FlintMatrix expected(a, p);
        const std::size_t rank = nmod_mat_rref(expected.matrix);
        for (const auto& algebra : on_each_unit(p)) {
            EXPECT_EQ(algebra.rank(rows_of(a)), rank);
            EXPECT_TRUE(algebra.reduced_echelon_form(rows_of(a)) == expected.words()) << rows << " x " << columns;
        }
    }
}

TEST_P(Prime, DeterminantAndInverseMatchFlint) {
    const std::uint64_t p = GetParam();
    std::mt19937_64 random(p);
    for (std::size_t size = 1; size < 150; size += p <= 3 ? 4 : 22) {
        const Words a = random_words(random, size, size, p);
        FlintMatrix expected(Words(size, size), p);
        const bool invertible = nmod_mat_inv(expected.matrix, FlintMatrix(a, p).matrix) != 0;
        for (const auto& algebra : on_each_unit(p)) {
            EXPECT_EQ(algebra.determinant(rows_of(a)), nmod_mat_det(FlintMatrix(a, p).matrix));
            EXPECT_TRUE(algebra.inverse(rows_of(a)) == (invertible ? std::optional(expected.words()) : std::nullopt));
        }
    }
}

class SmallModulus : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Modular, SmallModulus, testing::Values(2, 3, 4, 5, 256, 10'007, 11'584, 11'585, 11'586));

TEST_P(SmallModulus, ProductsAndPowersAgreeWithFlint) {
    const std::uint64_t m = GetParam();
    std::mt19937_64 random(m);
    const Words a = random_words(random, 67, 131, m), b = random_words(random, 131, m <= 3 ? 515 : 51, m);
    const Words square = random_words(random, 49, 49, m), squared = flint_product(square, square, m);
    // The residues furthest from 0 fill a lane soonest.
    Words extreme(48, 130), transposed(130, 48);
    for (std::size_t i = 0; i < extreme.entries().size(); ++i) {
        extreme.entries()[i] = (m + i / 130 % 2) / 2;
        transposed.entries()[i] = (m + i % 2) / 2;
    }
    for (const auto& algebra : on_each_unit(m)) {
        EXPECT_TRUE(algebra.product(a, b) == flint_product(a, b, m));
        EXPECT_TRUE(algebra.product(extreme, transposed) == flint_product(extreme, transposed, m));
        EXPECT_TRUE(algebra.power(square, {true, false, true}) ==
                    flint_product(flint_product(squared, squared, m), square, m));
    }
}

class Composite : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Modular, Composite,
                         testing::Values(4, 6, 360, 1'000'000'000, 1ULL << 31, UINT32_MAX, 1ULL << 32, 1ULL << 63,
                                         614889782588491410, UINT64_MAX));

TEST_P(Composite, ProductOfTheLargestResiduesDoesNotOverflow) {
    const std::uint64_t m = GetParam();
    Words a(77, 77);
    for (std::size_t row = 0; row < a.rows(); ++row) std::fill(a.row(row).begin(), a.row(row).end(), m - 1 - row % 2);
    for (const auto& algebra : on_each_unit(m)) EXPECT_TRUE(algebra.product(a, a) == flint_product(a, a, m));
}

// The size of the row space is the product of m / pivot over the Howell form, and the kernel makes up the rest.
Big flint_kernel_size(const Words& a, std::uint64_t m) {
    Words padded = a;
    while (padded.rows() < a.columns()) padded.add_row();
    FlintMatrix form(padded, m);
    const slong rank = nmod_mat_howell_form(form.matrix);
    Big size = pow(Big(m), a.columns());
    for (slong row = 0; row < rank; ++row) {
        const mp_limb_t* first = form.matrix->rows[row];
        size /= m / *std::find_if(first, first + a.columns(), [](mp_limb_t entry) { return entry != 0; });
    }
    return size;
}

TEST_P(Composite, SolutionsAreCountedAsByFlintsHowellForm) {
    const std::uint64_t m = GetParam();
    const LinearAlgebra algebra{WordRing(m)};
    std::mt19937_64 random(m);
    for (const auto& [rows, columns] : {std::pair(3, 90), {90, 70}, {80, 150}}) {
        Words scales(rows, rows);
        for (int i = 0; i < rows; ++i) scales(i, i) = (random() % 30 + 2) % m;
        const Words a = flint_product(scales, deficient_words(random, rows, columns, 75, m), m);
        const Words b = flint_product(a, random_words(random, columns, 1, m), m);
        const auto found = algebra.solve(rows_of(a), {&b(0, 0), b.rows()});
        ASSERT_TRUE(found);

        Words x(columns, 1 + found->kernel.rows());
        Words expected(rows, x.columns());
        for (int i = 0; i < rows; ++i) expected(i, 0) = b(i, 0);
        for (int i = 0; i < columns; ++i) {
            x(i, 0) = found->one[i];
            for (std::size_t j = 1; j < x.columns(); ++j) x(i, j) = found->kernel(j - 1, i);
        }
        EXPECT_TRUE(flint_product(a, x, m) == expected);
        Big count = 1;
        for (const std::uint64_t factor : found->count_factors) count *= factor;
        EXPECT_EQ(count, flint_kernel_size(a, m));
        EXPECT_EQ(count * flint_kernel_size(found->kernel, m), pow(Big(m), columns));
    }
}

Big flint_determinant(const Matrix<Big>& a) {
    fmpz_mat_t matrix;
    fmpz_mat_init(matrix, a.rows(), a.rows());
    for (std::size_t i = 0; i < a.rows(); ++i) {
        for (std::size_t j = 0; j < a.rows(); ++j) fmpz_set_mpz(fmpz_mat_entry(matrix, i, j), a(i, j).backend().data());
    }
    fmpz_t determinant;
    fmpz_init(determinant);
    fmpz_mat_det(determinant, matrix);
    Big result;
    fmpz_get_mpz(result.backend().data(), determinant);
    fmpz_clear(determinant);
    fmpz_mat_clear(matrix);
    return result;
}

TEST(Modular, HugeModuliMatchFlintsIntegerDeterminant) {
    std::mt19937_64 random(1);
    for (const Big& m : std::vector<Big>{(Big(1) << 127) - 1, Big(1) << 64, pow(Big(30), 20)}) {
        const LinearAlgebra algebra{BigRing(m)};
        for (const std::size_t size : {1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 70}) {
            Matrix<Big> a(size, size);
            for (std::size_t row = 0; row < size; ++row) {
                for (Big& entry : a.row(row)) entry = ((Big(random()) << 64) + random()) % m;
            }
            const Big determinant = algebra.ring().residue(flint_determinant(a));
            EXPECT_EQ(algebra.determinant(rows_of(a)), determinant);
            const auto inverse = algebra.inverse(rows_of(a));
            ASSERT_EQ(inverse.has_value(), BigRing::gcd(determinant, m) == 1);
            EXPECT_TRUE(!inverse || algebra.product(a, *inverse) == algebra.power(a, {}));
        }
    }
}

}  // namespace
}  // namespace grundy::modular
