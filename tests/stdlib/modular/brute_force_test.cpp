// Small systems over every modulus up to 12, against trying every vector.
#include <gtest/gtest.h>

#include <numeric>
#include <set>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "tests/stdlib/modular/systems.h"

namespace grundy::modular {
namespace {

using Vector = std::vector<std::uint64_t>;

Vector image(const Words& a, const Vector& x, std::uint64_t m) {
    Vector y;
    for (std::size_t i = 0; i < a.rows(); ++i)
        y.push_back(std::inner_product(x.begin(), x.end(), a.row(i).begin(), 0UL) % m);
    return y;
}

std::set<Vector> all_solutions(const Words& a, const Vector& b, std::uint64_t m) {
    std::set<Vector> solutions;
    for (Vector x(a.columns());;) {
        if (image(a, x, m) == b) solutions.insert(x);
        std::size_t digit = 0;
        while (digit < x.size() && ++x[digit] == m) x[digit++] = 0;
        if (digit == x.size()) return solutions;
    }
}

std::set<Vector> reachable(const Vector& start, const Words& steps, std::uint64_t m) {
    std::set<Vector> seen = {start};
    for (std::vector<Vector> open = {start}; !open.empty();) {
        const Vector x = open.back();
        open.pop_back();
        for (std::size_t step = 0; step < steps.rows(); ++step) {
            Vector next = x;
            for (std::size_t i = 0; i < x.size(); ++i) next[i] = (x[i] + steps(step, i)) % m;
            if (seen.insert(next).second) open.push_back(next);
        }
    }
    return seen;
}

std::uint64_t leibniz_determinant(const Words& a, std::uint64_t m) {
    std::vector<std::size_t> order(a.rows());
    std::iota(order.begin(), order.end(), 0);
    std::uint64_t sum = 0;
    do {
        std::uint64_t term = 1;
        for (std::size_t i = 0; i < order.size(); ++i) {
            term = term * a(i, order[i]) % m;
            for (std::size_t j = 0; j < i; ++j) term = order[j] > order[i] ? (m - term) % m : term;
        }
        sum += term;
    } while (std::next_permutation(order.begin(), order.end()));
    return sum % m;
}

// A common factor in a row makes pivots that are not units.
Words awkward_words(std::mt19937_64& random, std::size_t rows, std::size_t columns, std::uint64_t m) {
    Words a = random_words(random, rows, columns, m);
    for (std::size_t row = 0; row < rows; ++row) {
        const std::uint64_t factor = random() % 4 + 1;
        for (auto& entry : a.row(row)) entry = entry * factor % m;
    }
    return a;
}

class EverySmallModulus : public testing::TestWithParam<std::uint64_t> {};
INSTANTIATE_TEST_SUITE_P(Modular, EverySmallModulus, testing::Range<std::uint64_t>(2, 13));

TEST_P(EverySmallModulus, SolveAndKernelFindEverySolution) {
    const std::uint64_t m = GetParam();
    const LinearAlgebra algebra{WordRing(m)};
    std::mt19937_64 random(m);
    for (std::size_t round = 0; round < 120; ++round) {
        const Words a = awkward_words(random, round % 5, round / 5 % (m <= 4 ? 6 : 4), m);
        Vector b(a.rows());
        EXPECT_EQ(reachable(Vector(a.columns()), algebra.kernel(rows_of(a)), m), all_solutions(a, b, m));
        Vector x(a.columns());
        for (auto& entry : x) entry = random() % m;
        b = image(a, x, m);
        if (!b.empty() && round % 2 == 0) b[0] = random() % m;
        const auto expected = all_solutions(a, b, m);
        const auto found = algebra.solve(rows_of(a), b);
        ASSERT_EQ(found.has_value(), !expected.empty());
        if (!found) continue;
        EXPECT_EQ(reachable(found->one, found->kernel, m), expected);
        const auto& factors = found->count_factors;
        EXPECT_EQ(std::accumulate(factors.begin(), factors.end(), 1UL, std::multiplies()), expected.size());
    }
}

TEST_P(EverySmallModulus, InverseExistsWhenTheDeterminantIsAUnit) {
    const std::uint64_t m = GetParam();
    const LinearAlgebra algebra{WordRing(m)};
    std::mt19937_64 random(m);
    for (std::size_t round = 0; round < 300; ++round) {
        const Words a = random_words(random, round % 5, round % 5, m);
        const std::uint64_t determinant = leibniz_determinant(a, m);
        EXPECT_EQ(algebra.determinant(rows_of(a)), determinant);
        const auto inverse = algebra.inverse(rows_of(a));
        ASSERT_EQ(inverse.has_value(), std::gcd(determinant, m) == 1);
        if (!inverse) continue;
        EXPECT_EQ(algebra.product(a, *inverse), algebra.power(a, {}));
    }
}

TEST_P(EverySmallModulus, PowerIsARepeatedProduct) {
    const LinearAlgebra algebra{WordRing(GetParam())};
    std::mt19937_64 random(GetParam());
    const Words a = random_words(random, 3, 3, GetParam());
    Words expected = a;
    for (int i = 1; i < 13; ++i) expected = algebra.product(expected, a);
    EXPECT_EQ(algebra.power(a, {true, true, false, true}), expected);
}

TEST(Modular, TheBudgetCanStopEveryKernel) {
    std::mt19937_64 random(1);
    for (const std::uint64_t m : {2, 3, 6, 998244353}) {
        // Without threads each poll reads the clock, and this one makes every poll a tick.
        static int polls = 0;
        polls = 0;
        const auto count_poll = [] { return std::chrono::steady_clock::time_point(std::chrono::seconds(++polls)); };
        Budget impatient({.seconds = 300}, {.now = count_poll, .has_threads = false});
        const Words a = random_words(random, 200, 200, m);
        EXPECT_THROW(impatient.run([&] { LinearAlgebra(WordRing(m)).determinant(rows_of(a)); }), Error);
    }
}

}  // namespace
}  // namespace grundy::modular
