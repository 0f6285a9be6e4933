// Elimination modulo 2 and 3, a panel of 64 columns at a time. The panel's pivot rows are reduced among themselves.
// Each other row's word in the panel then says which of them it must lose, and it loses them four at a time, from
// tables of their sums.
#include <bit>

#include "runtime/tables/vector_dispatch.h"
#include "stdlib/modular/sliced_matrix.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stdlib/modular/sliced_elimination.cpp"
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
    using Segment = typename SlicedMatrix<kPlanes>::Segment;
    using Word = Slices<std::uint64_t, kPlanes>;
    using Vector = Slices<hn::Vec<decltype(kTag)>, kPlanes>;
    static constexpr std::size_t kStripWords = SlicedMatrix<kPlanes>::kStripWords;
    static constexpr std::size_t kTables = 16;

    std::size_t rank() const { return echelon_.pivots.size(); }
    std::size_t first_strip() const { return panel_ / kStripWords; }

    Word panel_word(std::size_t row) const {
        Word word;
        for (std::size_t p = 0; p < kPlanes; ++p) word.plane[p] = matrix_.word(row, p, panel_);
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

    void subtract_row(std::size_t row, std::uint64_t factor, std::size_t other) {
        for (std::size_t strip = first_strip(); strip < matrix_.strips(); ++strip) {
            subtract(matrix_.segment(strip, row), matrix_.segment(strip, row), factor, matrix_.segment(strip, other));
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
            ring_.monitor().poll();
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
            ring_.monitor().poll();
            fill_tables(strip, top);
            for (std::size_t row = first_row; row < top; ++row) update(matrix_.segment(strip, row), panel_word(row));
            for (std::size_t row = rank(); row < matrix_.rows(); ++row) {
                update(matrix_.segment(strip, row), panel_word(row));
            }
        }
    }

    void fill_tables(std::size_t strip, std::size_t pivot_row) {
        const Segment zeros = {};
        for (std::size_t column = 0; column < 64; ++column) {
            const bool is_pivot = pivot_row < rank() && echelon_.pivots[pivot_row].column % 64 == column;
            const Segment& row = is_pivot ? matrix_.segment(strip, pivot_row++) : zeros;
            Segment* table = tables_[column / 4];
            const std::size_t bit = 1U << column % 4;
            for (std::size_t subset = 0; subset < bit; ++subset) subtract(table[bit + subset], table[subset], 1, row);
        }
    }

    HWY_INLINE void update(Segment& segment, Word word) const {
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

    // tables_[t][s] is minus the sum of the pivot rows of the subset s of the panel's columns 4t to 4t + 3.
    Segment tables_[kTables][16] = {};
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
        ring.monitor().poll();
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

}  // namespace grundy::modular
#endif
