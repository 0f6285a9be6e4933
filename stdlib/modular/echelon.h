#pragma once

#include <cstddef>
#include <vector>

#include "base/budget.h"
#include "stdlib/modular/matrix.h"

namespace grundy::modular {

/// What elimination is asked for. Less is faster.
enum class Goal { kDeterminant, kPivots, kRelations };

/// What elimination found. Modulo a prime every pivot is 1, and `relations` holds the free columns of the reduced row
/// echelon form.
template <class Entry>
struct Echelon {
    struct Pivot {
        std::size_t column;
        Entry value;  // divides the modulus
    };
    /// An unknown of Ax = 0 that those after it do not fix: it can change by any multiple of `step`.
    struct Freedom {
        std::size_t column;
        Entry step;  // divides the modulus
    };

    std::vector<Pivot> pivots;
    Entry determinant = 1;  // for Goal::kDeterminant

    /// For Goal::kRelations: column freedoms[j] of A, times its step, is the sum over i of relations(i, j) times
    /// column pivots[i].
    std::vector<Freedom> freedoms;
    Matrix<Entry> relations;

    void find_freedoms(std::size_t columns, const Entry& modulus) {
        auto pivot = pivots.begin();
        for (std::size_t column = 0; column < columns; ++column) {
            if (pivot == pivots.end() || pivot->column != column) {
                freedoms.push_back({column, 1});
                continue;
            }
            if (pivot->value != 1) freedoms.push_back({column, modulus / pivot->value});
            ++pivot;
        }
    }
};

template <class Ring>
Matrix<typename Ring::Entry> zero_matrix(const Ring& ring, std::size_t rows, std::size_t columns) {
    reserve_memory(rows * columns, ring.entry_bytes());
    Matrix<typename Ring::Entry> matrix(0, columns);
    matrix.reserve_rows(rows);
    // Clearing gigabytes takes seconds.
    while (matrix.rows() < rows) {
        poll_budget();
        matrix.add_row();
    }
    return matrix;
}

template <class Ring>
Matrix<typename Ring::Entry> dense_matrix(const Ring& ring, const Rows<typename Ring::Entry>& source) {
    auto matrix = zero_matrix(ring, source.rows, source.columns);
    for (std::size_t row = 0; row < source.rows; ++row) {
        poll_budget();
        source.read(row, matrix.row(row));
    }
    return matrix;
}

}  // namespace grundy::modular
