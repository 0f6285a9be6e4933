// Finds the relations among the columns of an echelon form, by solving its triangle of pivot columns for all the
// other columns at once. The triangle is halved recursively, so that nearly all the work is matrix products.
#pragma once

#include "base/budget.h"
#include "stdlib/modular/echelon.h"

namespace grundy::modular {

/// Solves rows `top` to `bottom`, into which the rows after them have been substituted.
/// `negated` holds the triangle above its diagonal, with signs changed.
template <class Ring, class Entry>
void substitute(const Ring& ring, View<Entry> negated, Echelon<Entry>& echelon, std::size_t top, std::size_t bottom) {
    if (bottom - top == 1) {
        const Entry& pivot = echelon.pivots[top].value;
        if (pivot == 1) return;
        for (Entry& entry : echelon.relations.row(top)) entry /= pivot;  // exact, by Howell's property
        return;
    }
    const std::size_t middle = (top + bottom) / 2;
    const View<Entry> relations = echelon.relations.view();
    substitute(ring, negated, echelon, middle, bottom);
    ring.add_product(relations.block(top, 0, middle - top, relations.columns),
                     negated.block(top, middle, middle - top, bottom - middle),
                     relations.block(middle, 0, bottom - middle, relations.columns));
    substitute(ring, negated, echelon, top, middle);
}

/// Overwrites `matrix`, which BlockedElimination has brought to echelon form.
template <class Ring, class Entry>
void find_relations(const Ring& ring, Matrix<Entry>& matrix, Echelon<Entry>& echelon) {
    echelon.find_freedoms(matrix.columns(), ring.modulus());
    const std::size_t rank = echelon.pivots.size();
    echelon.relations = zero_matrix(ring, rank, echelon.freedoms.size());
    if (rank == 0 || echelon.freedoms.empty()) return;
    for (std::size_t row = 0; row < rank; ++row) {
        poll_budget();
        for (std::size_t j = 0; j < echelon.freedoms.size(); ++j) {
            const auto& [column, step] = echelon.freedoms[j];
            if (column > echelon.pivots[row].column)
                echelon.relations(row, j) = ring.multiply(matrix(row, column), step);
        }
        for (std::size_t k = row + 1; k < rank; ++k)
            matrix(row, k) = ring.negate(matrix(row, echelon.pivots[k].column));
    }
    substitute(ring, matrix.view(), echelon, 0, rank);
}

}  // namespace grundy::modular
