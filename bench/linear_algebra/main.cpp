// Times the reduced row echelon form of random dense matrices against FLINT and M4RI, on one core.
// Each figure is the least CPU time of three runs. The status is 1 if a ratio misses its target or the ranks differ.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>
#include <string_view>

#include "stdlib/modular/linear_algebra.h"
#include "stdlib/modular/sliced_matrix.h"
#include "stdlib/modular/word_ring.h"

// These come last, since they define common words as macros.
#include <flint/nmod_mat.h>
#include <m4ri/m4ri.h>

namespace grundy::modular {
namespace {

using Words = Matrix<std::uint64_t>;

struct Timing {
    double seconds = 1e9;
    std::size_t rank = 0;

    template <class Eliminate>
    void measure(Eliminate eliminate) {
        const std::clock_t start = std::clock();
        rank = eliminate();
        seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
};

Words random_matrix(std::size_t size, std::uint64_t modulus) {
    std::mt19937_64 random(size);
    Words matrix(size, size);
    for (std::size_t row = 0; row < size; ++row) {
        // The high bits of a product: the generator's own bits are linear modulo 2.
        for (auto& entry : matrix.row(row)) entry = static_cast<unsigned __int128>(random() * random()) * modulus >> 64;
    }
    return matrix;
}

Rows<std::uint64_t> rows_of(const Words& matrix) {
    return {matrix.rows(), matrix.columns(), [&](std::size_t row, std::span<std::uint64_t> entries) {
                std::copy_n(matrix.row(row).begin(), entries.size(), entries.begin());
            }};
}

// Both sides start and end with a word for each entry.
void race_flint(const Words& matrix, std::uint64_t modulus, Timing& ours, Timing& theirs) {
    ours.measure([&] {
        const Words form = LinearAlgebra(WordRing(modulus)).reduced_echelon_form(rows_of(matrix));
        std::size_t rank = form.rows();
        while (rank > 0 && *std::max_element(form.row(rank - 1).begin(), form.row(rank - 1).end()) == 0) --rank;
        return rank;
    });
    nmod_mat_t copy;
    nmod_mat_init(copy, matrix.rows(), matrix.columns(), modulus);
    for (std::size_t row = 0; row < matrix.rows(); ++row)
        rows_of(matrix).read(row, {copy->rows[row], matrix.columns()});
    theirs.measure([&] { return nmod_mat_rref(copy); });
    nmod_mat_clear(copy);
}

// Both sides start and end with packed bits.
void race_m4ri(const Words& matrix, std::uint64_t modulus, Timing& ours, Timing& theirs) {
    SlicedMatrix<1> sliced(rows_of(matrix));
    ours.measure([&] { return eliminate_sliced(WordRing(modulus), sliced, Goal::kRelations).pivots.size(); });
    mzd_t* copy = mzd_init(matrix.rows(), matrix.columns());
    for (int row = 0; row < copy->nrows; ++row) {
        for (int column = 0; column < copy->ncols; ++column) mzd_write_bit(copy, row, column, matrix(row, column));
    }
    theirs.measure([&] { return mzd_echelonize(copy, 1); });
    mzd_free(copy);
}

bool meets_target(std::size_t size, std::uint64_t modulus, std::string_view peer, decltype(race_flint) race,
                  double target) {
    const Words matrix = random_matrix(size, modulus);
    Timing ours;
    Timing theirs;
    for (int run = 0; run < 3; ++run) race(matrix, modulus, ours, theirs);
    const double ratio = ours.seconds / theirs.seconds;
    fmt::print("| {0} x {0} | {1} | {2:.3f} s | {3} {4:.3f} s | {5:.2f} | {6} |\n", size, modulus, ours.seconds, peer,
               theirs.seconds, ratio, target);
    if (ours.rank != theirs.rank) fmt::print("the ranks differ: {} and {}\n", ours.rank, theirs.rank);
    return ours.rank == theirs.rank && ratio <= target;
}

}  // namespace
}  // namespace grundy::modular

int main() {
    using namespace grundy::modular;
    fmt::print("| matrix | modulus | grundy | peer | ratio | target |\n|---|---|---|---|---|---|\n");
    bool met = meets_target(2000, 3, "FLINT", race_flint, 0.35);
    met &= meets_target(1000, 998244353, "FLINT", race_flint, 0.7);
    met &= meets_target(1000, (1ULL << 61) - 1, "FLINT", race_flint, 1.5);
    met &= meets_target(4096, 2, "M4RI", race_m4ri, 1.5);
    return met ? 0 : 1;
}
