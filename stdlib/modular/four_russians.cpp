// Elimination and products modulo 2 and 3 by the method of the four Russians, a panel of 64 columns at a time. A row's
// word in the panel says which of 64 other rows to add to it, and it takes them four at a time, from tables of their
// sums. In elimination those are the panel's pivot rows, reduced among themselves; in a product, rows of the right
// factor.
#include <bit>

#include "base/budget.h"
#include "base/vector_dispatch.h"
#include "stdlib/modular/sliced_matrix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stdlib/modular/four_russians.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::modular::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::uint64_t, 8> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

// Entries side by side, as the bits of a word or a vector for each plane.
template <class Bits, std::size_t kPlanes>
struct Slices {
    Bits plane[kPlanes];
};

template <class Bits>
HWY_INLINE Slices<Bits, 1> operator-(Slices<Bits, 1> a) {
    return a;
}
template <class Bits>
HWY_INLINE Slices<Bits, 1> operator+(Slices<Bits, 1> a, Slices<Bits, 1> b) {
    return {{a.plane[0] ^ b.plane[0]}};
}
template <class Bits>
HWY_INLINE Slices<Bits, 2> operator-(Slices<Bits, 2> a) {
    return {{a.plane[1], a.plane[0]}};
}
template <class Bits>
HWY_INLINE Slices<Bits, 2> operator+(Slices<Bits, 2> a, Slices<Bits, 2> b) {
    const Bits differ = (a.plane[0] | b.plane[1]) ^ (a.plane[1] | b.plane[0]);
    return {{(a.plane[1] | b.plane[1]) ^ differ, (a.plane[0] | b.plane[0]) ^ differ}};
}

// Adds any combination of 64 rows, within one strip.
template <std::size_t kPlanes>
class RowSums {
public:
    using Segment = typename SlicedMatrix<kPlanes>::Segment;
    using Word = Slices<std::uint64_t, kPlanes>;
    using Vector = Slices<hn::Vec<decltype(kTag)>, kPlanes>;

    static Word word_of(const SlicedMatrix<kPlanes>& matrix, std::size_t row, std::size_t panel) {
        Word word;
        for (std::size_t p = 0; p < kPlanes; ++p) word.plane[p] = matrix.word(row, p, panel);
        return word;
    }
    static std::uint64_t nonzero(Word word) { return word.plane[0] | word.plane[kPlanes - 1]; }

    static HWY_INLINE Vector load(const Segment& segment, std::size_t at) {
        Vector vector;
        for (std::size_t p = 0; p < kPlanes; ++p) vector.plane[p] = hn::Load(kTag, &segment.planes[p][at]);
        return vector;
    }
    static HWY_INLINE void store(Vector vector, Segment& segment, std::size_t at) {
        for (std::size_t p = 0; p < kPlanes; ++p) hn::Store(vector.plane[p], kTag, &segment.planes[p][at]);
    }
    // result = a - factor * b, for a factor of 1 or 2.
    static HWY_INLINE void subtract(Segment& result, const Segment& a, std::uint64_t factor, const Segment& b) {
        for (std::size_t at = 0; at < kStripWords; at += kLanes) {
            store(load(a, at) + (factor == 1 ? -load(b, at) : load(b, at)), result, at);
        }
    }

    // The rows are `sign` times row_at(0) to row_at(63), which are asked for in order. Null stands for zeros.
    template <class RowAt>
    void fill(int sign, RowAt row_at) {
        const Segment zeros = {};
        for (std::size_t column = 0; column < 64; ++column) {
            const Segment* const row = row_at(column);
            Segment* table = tables_[column / 4];
            const std::size_t bit = 1U << column % 4;
            for (std::size_t subset = 0; subset < bit; ++subset) {
                subtract(table[bit + subset], table[subset], sign < 0 ? 1 : 2, row != nullptr ? *row : zeros);
            }
        }
    }

    // Adds each row as often as its entry in `word` says.
    HWY_INLINE void add(Segment& segment, Word word) const {
        if (nonzero(word) == 0) return;
        for (std::size_t at = 0; at < kStripWords; at += kLanes) {
            Vector sum = load(segment, at);
#pragma GCC unroll 16
            for (std::size_t table = 0; table < kTables; ++table) {
                sum = sum + load(tables_[table][word.plane[0] >> 4 * table & 15], at);
                if constexpr (kPlanes == 2) sum = sum + -load(tables_[table][word.plane[1] >> 4 * table & 15], at);
            }
            store(sum, segment, at);
        }
    }

private:
    static constexpr std::size_t kStripWords = SlicedMatrix<kPlanes>::kStripWords;
    static constexpr std::size_t kTables = 16;

    // tables_[t][s] is the sum of the subset s of the rows 4t to 4t + 3.
    Segment tables_[kTables][16] = {};
};

template <std::size_t kPlanes>
SlicedMatrix<kPlanes> multiply_planes(const SlicedMatrix<kPlanes>& left, const SlicedMatrix<kPlanes>& right) {
    SlicedMatrix<kPlanes> product(left.rows(), right.columns());
    RowSums<kPlanes> sums;
    for (std::size_t strip = 0; strip < right.strips(); ++strip) {
        for (std::size_t top = 0; top < right.rows(); top += 64) {
            poll_budget();
            sums.fill(1,
                      [&](std::size_t i) { return top + i < right.rows() ? &right.segment(strip, top + i) : nullptr; });
            for (std::size_t row = 0; row < left.rows(); ++row) {
                sums.add(product.segment(strip, row), RowSums<kPlanes>::word_of(left, row, top / 64));
            }
        }
    }
    return product;
}

template <std::size_t kPlanes>
class SlicedElimination {
public:
    SlicedElimination(const WordRing& ring, SlicedMatrix<kPlanes>& matrix) : ring_(ring), matrix_(matrix) {}

    Echelon<std::uint64_t> run(Goal goal) {
        for (panel_ = 0; 64 * panel_ < matrix_.columns() && rank() < matrix_.rows(); ++panel_) {
            const std::size_t top = rank();
            reduce_pivot_rows(gather_independent_rows());
            if (rank() > top) clear_panel(top, goal == Goal::kRelations ? 0 : rank());
        }
        if (rank() < matrix_.columns()) echelon_.determinant = 0;
        return std::move(echelon_);
    }

private:
    using Sums = RowSums<kPlanes>;
    using Word = typename Sums::Word;

    Word panel_word(std::size_t row) const { return Sums::word_of(matrix_, row, panel_); }
    static std::uint64_t nonzero(Word word) { return Sums::nonzero(word); }
    std::size_t rank() const { return echelon_.pivots.size(); }
    std::size_t first_strip() const { return panel_ / SlicedMatrix<kPlanes>::kStripWords; }

    void subtract_row(std::size_t row, std::uint64_t factor, std::size_t other) {
        for (std::size_t strip = first_strip(); strip < matrix_.strips(); ++strip) {
            Sums::subtract(matrix_.segment(strip, row), matrix_.segment(strip, row), factor,
                           matrix_.segment(strip, other));
        }
    }

    void swap_rows(std::size_t a, std::size_t b) {
        if (a == b) return;
        for (std::size_t strip = first_strip(); strip < matrix_.strips(); ++strip) {
            std::swap(matrix_.segment(strip, a), matrix_.segment(strip, b));
        }
        echelon_.determinant = ring_.negate(echelon_.determinant);
    }

    // Moves up a set of rows whose words span those of all the remaining rows. Returns where the set ends.
    std::size_t gather_independent_rows() {
        Word basis[64] = {};  // basis[i] starts with a 1 in column i, or is zero
        std::size_t end = rank();
        for (std::size_t row = rank(); row < matrix_.rows() && end < rank() + 64; ++row) {
            for (Word word = panel_word(row); nonzero(word) != 0;) {
                const int first = std::countr_zero(nonzero(word));
                if ((word.plane[0] >> first & 1) == 0) word = -word;
                if (nonzero(basis[first]) == 0) {
                    basis[first] = word;
                    swap_rows(row, end++);
                }
                word = word + -basis[first];
            }
        }
        return end;
    }

    // Plain Gauss-Jordan elimination among the gathered rows.
    void reduce_pivot_rows(std::size_t end) {
        const std::size_t top = rank();
        for (std::size_t column = 64 * panel_; rank() < end; ++column) {
            poll_budget();
            std::size_t found = rank();
            while (found < end && matrix_(found, column) == 0) ++found;
            if (found == end) continue;
            swap_rows(found, rank());
            if (matrix_(rank(), column) == 2) {
                subtract_row(rank(), 2, rank());
                echelon_.determinant = ring_.negate(echelon_.determinant);
            }
            for (std::size_t row = top; row < end; ++row) {
                const std::uint64_t factor = matrix_(row, column);
                if (factor != 0 && row != rank()) subtract_row(row, factor, rank());
            }
            echelon_.pivots.push_back({column, 1});
        }
    }

    // Clears the pivot columns in all rows from `first_row` on, but for the pivot rows, which start at `top`.
    void clear_panel(std::size_t top, std::size_t first_row) {
        // The first strip holds the words that steer the update, so it goes last.
        for (std::size_t strip = matrix_.strips(); strip-- > first_strip();) {
            poll_budget();
            std::size_t pivot_row = top;
            sums_.fill(-1, [&](std::size_t column) {
                const bool is_pivot = pivot_row < rank() && echelon_.pivots[pivot_row].column % 64 == column;
                return is_pivot ? &matrix_.segment(strip, pivot_row++) : nullptr;
            });
            for (std::size_t row = first_row; row < top; ++row) sums_.add(matrix_.segment(strip, row), panel_word(row));
            for (std::size_t row = rank(); row < matrix_.rows(); ++row) {
                sums_.add(matrix_.segment(strip, row), panel_word(row));
            }
        }
    }

    Sums sums_;
    const WordRing& ring_;
    SlicedMatrix<kPlanes>& matrix_;
    Echelon<std::uint64_t> echelon_;
    std::size_t panel_ = 0;
};

template <std::size_t kPlanes>
Echelon<std::uint64_t> eliminate_planes(const WordRing& ring, SlicedMatrix<kPlanes>& matrix, Goal goal) {
    Echelon<std::uint64_t> echelon = SlicedElimination<kPlanes>(ring, matrix).run(goal);
    if (goal != Goal::kRelations) return echelon;
    echelon.find_freedoms(matrix.columns(), ring.modulus());
    echelon.relations = zero_matrix(ring, echelon.pivots.size(), echelon.freedoms.size());
    for (std::size_t row = 0; row < echelon.pivots.size(); ++row) {
        poll_budget();
        for (std::size_t j = 0; j < echelon.freedoms.size(); ++j) {
            echelon.relations(row, j) = matrix(row, echelon.freedoms[j].column);
        }
    }
    return echelon;
}

}  // namespace
}  // namespace grundy::modular::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::modular {

Echelon<std::uint64_t> eliminate_sliced(const WordRing& ring, SlicedMatrix<1>& matrix, Goal goal) {
    return GRUNDY_KERNEL(ring.vector_unit(), eliminate_planes<1>)(ring, matrix, goal);
}

Echelon<std::uint64_t> eliminate_sliced(const WordRing& ring, SlicedMatrix<2>& matrix, Goal goal) {
    return GRUNDY_KERNEL(ring.vector_unit(), eliminate_planes<2>)(ring, matrix, goal);
}

SlicedMatrix<1> multiply_sliced(const WordRing& ring, const SlicedMatrix<1>& left, const SlicedMatrix<1>& right) {
    return GRUNDY_KERNEL(ring.vector_unit(), multiply_planes<1>)(left, right);
}

SlicedMatrix<2> multiply_sliced(const WordRing& ring, const SlicedMatrix<2>& left, const SlicedMatrix<2>& right) {
    return GRUNDY_KERNEL(ring.vector_unit(), multiply_planes<2>)(left, right);
}

}  // namespace grundy::modular
#endif
