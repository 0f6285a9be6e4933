#include "stdlib/modular/sliced_matrix.h"

#include "base/budget.h"

namespace grundy::modular {
namespace {

// Bit `plane` of each of 64 entries below 4.
std::uint64_t gather_plane(const std::uint64_t* entries, std::size_t plane) {
    std::uint64_t word = 0;
    for (std::size_t group = 0; group < 64; group += 8) {
        std::uint64_t bytes = 0;
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) bytes |= entries[group + i] << 8 * i;
        // The product lines up the lowest bits of the eight bytes in its top byte.
        word |= ((bytes >> plane & 0x0101010101010101) * 0x0102040810204080 >> 56) << group;
    }
    return word;
}

}  // namespace

template <std::size_t kPlanes>
SlicedMatrix<kPlanes>::SlicedMatrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns) {
    reserve_memory(strips() * rows_, sizeof(Segment));
    segments_.resize(strips() * rows_);
}

template <std::size_t kPlanes>
SlicedMatrix<kPlanes>::SlicedMatrix(const Rows<std::uint64_t>& source) : SlicedMatrix(source.rows, source.columns) {
    const std::size_t words = (columns_ + 63) / 64;
    std::vector<std::uint64_t> entries(64 * words);
    for (std::size_t row = 0; row < rows_; ++row) {
        poll_budget();
        source.read(row, {entries.data(), columns_});
        for (std::size_t index = 0; index < words; ++index) {
            for (std::size_t plane = 0; plane < kPlanes; ++plane) {
                segment(index / kStripWords, row).planes[plane][index % kStripWords] =
                    gather_plane(&entries[64 * index], plane);
            }
        }
    }
}

template class SlicedMatrix<1>;
template class SlicedMatrix<2>;

}  // namespace grundy::modular
