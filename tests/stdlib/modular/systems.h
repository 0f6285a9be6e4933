#pragma once

#include <algorithm>
#include <random>

#include "stdlib/modular/linear_algebra.h"
#include "stdlib/modular/word_ring.h"

namespace grundy::modular {

using Words = Matrix<std::uint64_t>;

template <class Entry>
Rows<Entry> rows_of(const Matrix<Entry>& matrix) {
    return {matrix.rows(), matrix.columns(), [&](std::size_t row, std::span<Entry> entries) {
                std::copy_n(matrix.row(row).begin(), entries.size(), entries.begin());
            }};
}

inline Words random_words(std::mt19937_64& random, std::size_t rows, std::size_t columns, std::uint64_t modulus) {
    Words matrix(rows, columns);
    for (std::size_t row = 0; row < rows; ++row) {
        for (auto& entry : matrix.row(row)) entry = random() % modulus;
    }
    return matrix;
}

}  // namespace grundy::modular
