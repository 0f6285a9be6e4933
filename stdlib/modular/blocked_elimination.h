// Gaussian elimination modulo any m, in O(rows * columns * rank).
//
// Pivots are found a panel at a time. The rows below a panel owe it their updates, which are paid together as one
// matrix product; until then only the column in hand and the pivot's row are brought up to date.
//
// A composite m needs two more steps. Rows are added to the pivot's row until the pivot, scaled to a divisor d of m,
// divides its whole column. And m / d times that row, which starts with a zero, joins the rows below. The result has
// Howell's property: whatever satisfies the later rows can be extended to satisfy the earlier ones.
#pragma once

#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "stdlib/modular/echelon.h"

namespace grundy::modular {

template <class Ring>
class BlockedElimination {
public:
    using Entry = typename Ring::Entry;

    /// Brings `matrix` to echelon form. Entries to the left of a row's pivot are left as they were, not zeroed.
    static Echelon<Entry> run(const Ring& ring, Matrix<Entry>& matrix, Goal goal) {
        BlockedElimination elimination(ring, matrix, goal);
        for (std::size_t column = 0; column < matrix.columns() && elimination.rank() < matrix.rows(); ++column) {
            elimination.eliminate(column);
        }
        if (elimination.rank() < matrix.columns()) elimination.echelon_.determinant = 0;
        return std::move(elimination.echelon_);
    }

private:
    static constexpr std::size_t kPanel = 64;

    BlockedElimination(const Ring& ring, Matrix<Entry>& matrix, Goal goal)
        : ring_(ring),
          matrix_(matrix),
          goal_(goal),
          owed_(zero_matrix(ring, panel_size(), matrix.rows() + panel_size())),
          factors_(panel_size(), 1) {}

    std::size_t panel_size() const { return std::min(kPanel, matrix_.columns()); }
    std::size_t rank() const { return echelon_.pivots.size(); }
    /// How many pivots the panel has so far.
    std::size_t depth() const { return rank() - panel_top_; }
    /// An entry of the column in hand, up to date.
    Entry& current(std::size_t row) { return owed_(depth(), row - panel_top_); }

    void eliminate(std::size_t column) {
        poll_budget();
        update_column(column);
        std::size_t row = rank();
        while (row < matrix_.rows() && current(row) == 0) ++row;
        if (row == matrix_.rows()) return;
        if (row != rank()) swap_into_place(row);
        const Entry divisor = make_pivot_divide_column();
        echelon_.determinant = ring_.multiply(echelon_.determinant, current(rank()));
        pay(rank(), 1, column + 1);
        scale_pivot_row(column, unit_that_scales(current(rank()), divisor));
        matrix_(rank(), column) = divisor;
        for (std::size_t below = rank() + 1; below < matrix_.rows(); ++below) {
            if (divisor != 1) current(below) /= divisor;
            current(below) = ring_.negate(current(below));
        }
        if (divisor != 1 && goal_ != Goal::kDeterminant) append_multiple(column, ring_.modulus() / divisor);
        echelon_.pivots.push_back({column, divisor});
        if (depth() < owed_.rows()) return;
        pay(rank(), matrix_.rows() - rank(), column + 1);
        panel_top_ = rank();
    }

    void update_column(std::size_t column) {
        for (std::size_t row = rank(); row < matrix_.rows(); ++row) current(row) = matrix_(row, column);
        for (std::size_t k = 0; k < depth(); ++k) factors_(k, 0) = matrix_(panel_top_ + k, column);
        const std::size_t height = matrix_.rows() - rank();
        ring_.add_product(owed_.view().block(depth(), depth(), 1, height),
                          factors_.view().block(0, 0, depth(), 1).transposed(),
                          owed_.view().block(0, depth(), depth(), height));
    }

    /// Brings `height` rows up to date, from column `left` on.
    void pay(std::size_t top, std::size_t height, std::size_t left) {
        const std::size_t width = matrix_.columns() - left;
        if (height == 0 || width == 0) return;
        ring_.add_product(matrix_.view().block(top, left, height, width),
                          owed_.view().block(0, top - panel_top_, depth(), height).transposed(),
                          matrix_.view().block(panel_top_, left, depth(), width));
    }

    void swap_into_place(std::size_t row) {
        std::swap_ranges(matrix_.row(row).begin(), matrix_.row(row).end(), matrix_.row(rank()).begin());
        for (std::size_t k = 0; k <= depth(); ++k) std::swap(owed_(k, row - panel_top_), owed_(k, depth()));
        echelon_.determinant = ring_.negate(echelon_.determinant);
    }

    /// Returns the pivot's greatest common divisor with the modulus.
    Entry make_pivot_divide_column() {
        Entry divisor = Ring::gcd(current(rank()), ring_.modulus());
        for (std::size_t row = rank() + 1; row < matrix_.rows() && divisor != 1; ++row) {
            if (current(row) % divisor == 0) continue;
            divisor = Ring::gcd(divisor, current(row));
            // Each prime of the modulus rules out one count in every p, so a small count works.
            while (Ring::gcd(current(rank()), ring_.modulus()) != divisor) add_to_pivot_row(row);
        }
        return divisor;
    }

    void add_to_pivot_row(std::size_t row) {
        for (std::size_t column = 0; column < matrix_.columns(); ++column) {
            matrix_(rank(), column) = ring_.add(matrix_(rank(), column), matrix_(row, column));
        }
        for (std::size_t k = 0; k <= depth(); ++k) {
            owed_(k, depth()) = ring_.add(owed_(k, depth()), owed_(k, row - panel_top_));
        }
    }

    /// An invertible u with u * pivot = divisor.
    Entry unit_that_scales(const Entry& pivot, const Entry& divisor) const {
        const Entry period = ring_.modulus() / divisor;
        Entry unit = *Ring::inverse(pivot / divisor, period);
        while (divisor != 1 && Ring::gcd(unit, ring_.modulus()) != 1) unit += period;
        return unit;
    }

    void scale_pivot_row(std::size_t column, const Entry& unit) {
        for (Entry& entry : matrix_.row(rank()).subspan(column + 1)) entry = ring_.multiply(entry, unit);
    }

    /// The new row owes the panel nothing.
    void append_multiple(std::size_t column, const Entry& factor) {
        reserve_memory(matrix_.columns(), ring_.entry_bytes());
        const std::size_t row = matrix_.rows();
        matrix_.add_row();
        for (std::size_t right = column + 1; right < matrix_.columns(); ++right) {
            matrix_(row, right) = ring_.multiply(matrix_(rank(), right), factor);
        }
        for (std::size_t k = 0; k <= depth(); ++k) owed_(k, row - panel_top_) = 0;
    }

    const Ring& ring_;
    Matrix<Entry>& matrix_;
    Goal goal_;
    Echelon<Entry> echelon_;
    std::size_t panel_top_ = 0;
    /// Row panel_top_ + i of the matrix has yet to gain owed_(k, i) times row panel_top_ + k.
    Matrix<Entry> owed_;
    Matrix<Entry> factors_;
};

}  // namespace grundy::modular
