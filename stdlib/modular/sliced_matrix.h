#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "stdlib/modular/echelon.h"
#include "stdlib/modular/word_ring.h"

namespace grundy::modular {

/// A matrix modulo 2 or 3 as kPlanes = 1 or 2 planes of bits: plane p holds bit p of each entry.
/// It is stored in strips of 512 columns, so that updating a strip reads memory in order.
template <std::size_t kPlanes>
class SlicedMatrix {
public:
    static constexpr std::size_t kStripWords = 8;
    static constexpr std::size_t kStripColumns = 64 * kStripWords;

    /// The part of a row that lies in one strip.
    struct alignas(64) Segment {
        std::array<std::array<std::uint64_t, kStripWords>, kPlanes> planes;
    };

    /// Of zeros.
    SlicedMatrix(std::size_t rows, std::size_t columns);
    explicit SlicedMatrix(const Rows<std::uint64_t>& source);

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    std::size_t strips() const { return (columns_ + kStripColumns - 1) / kStripColumns; }
    Segment& segment(std::size_t strip, std::size_t row) { return segments_[strip * rows_ + row]; }
    const Segment& segment(std::size_t strip, std::size_t row) const { return segments_[strip * rows_ + row]; }

    /// Columns 64 * index and the 63 after it.
    std::uint64_t word(std::size_t row, std::size_t plane, std::size_t index) const {
        return segments_[index / kStripWords * rows_ + row].planes[plane][index % kStripWords];
    }
    std::uint64_t operator()(std::size_t row, std::size_t column) const {
        std::uint64_t entry = 0;
        for (std::size_t plane = 0; plane < kPlanes; ++plane) {
            entry |= (word(row, plane, column / 64) >> column % 64 & 1) << plane;
        }
        return entry;
    }

private:
    std::size_t rows_;
    std::size_t columns_;
    std::vector<Segment> segments_;
};

/// Elimination by the method of the four Russians. Overwrites `matrix`.
Echelon<std::uint64_t> eliminate_sliced(const WordRing& ring, SlicedMatrix<1>& matrix, Goal goal);
Echelon<std::uint64_t> eliminate_sliced(const WordRing& ring, SlicedMatrix<2>& matrix, Goal goal);

/// The product, by the same method.
SlicedMatrix<1> multiply_sliced(const WordRing& ring, const SlicedMatrix<1>& left, const SlicedMatrix<1>& right);
SlicedMatrix<2> multiply_sliced(const WordRing& ring, const SlicedMatrix<2>& left, const SlicedMatrix<2>& right);

}  // namespace grundy::modular
