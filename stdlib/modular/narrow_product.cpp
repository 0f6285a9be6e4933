// Both factors are copied as 16-bit residues between -m/2 and m/2, with the entries for k and k + 1 side by side. One
// instruction then multiplies such pairs and adds them into 32-bit lanes, which are reduced only when they could
// overflow.

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/budget.h"
#include "base/vector_dispatch.h"
#include "stdlib/modular/vector_product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "stdlib/modular/narrow_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace grundy::modular::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR
// A single lane has no pairs.
bool add_in_tiles(View<std::uint64_t>, View<std::uint64_t>, View<std::uint64_t>, std::uint64_t) { return false; }
#else
namespace hn = hwy::HWY_NAMESPACE;
using Words = View<std::uint64_t>;
constexpr hn::ScalableTag<std::int32_t> kSums;
constexpr hn::ScalableTag<std::int16_t> kFactors;
constexpr std::size_t kLanes = hn::MaxLanes(kSums);
// A tile of the sum stays in registers. A block of the left factor stays in the second-level cache, beside a strip of
// the right one.
constexpr std::size_t kTileRows = 4, kTileColumns = 2 * kLanes, kBlockRows = 64, kMostDepth = 2048;

// Groups of `width` lines, one after another. Each group holds its lines' first pairs, then their second, and so on.
void pack_lines(const Words& lines, std::size_t width, std::uint64_t modulus, std::vector<std::int16_t>& packed) {
    const std::size_t depth = (lines.columns + 1) / 2 * 2;
    packed.assign((lines.rows + width - 1) / width * width * depth, 0);
    for (std::size_t top = 0; top < lines.rows; top += width) {
        const std::size_t count = std::min(width, lines.rows - top);
        for (std::size_t k = 0; k < lines.columns; ++k) {
            std::int16_t* const out = &packed[top * depth + k / 2 * 2 * width + k % 2];
            for (std::size_t line = 0; line < count; ++line) {
                const std::uint64_t entry = lines(top + line, k);
                out[2 * line] = static_cast<std::int16_t>(entry - (entry > modulus / 2 ? modulus : 0));
            }
        }
    }
}

HWY_INLINE void multiply_tile(const std::int16_t* left, const std::int16_t* right, std::size_t pairs,
                              std::int32_t* tile) {
    // Some processors keep half of each sum apart until the end.
    hn::Vec<decltype(kSums)> sums[2 * kTileRows], rests[2 * kTileRows];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 2 * kTileRows; ++i) sums[i] = rests[i] = hn::Zero(kSums);
    for (; pairs > 0; --pairs, left += 2 * kTileRows, right += 2 * kTileColumns) {
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 2 * kTileRows; ++i) {
            std::int32_t pair = 0;
            std::memcpy(&pair, left + i / 2 * 2, sizeof pair);
            sums[i] = hn::ReorderWidenMulAccumulate(kSums, hn::BitCast(kFactors, hn::Set(kSums, pair)),
                                                    hn::LoadU(kFactors, right + i % 2 * 2 * kLanes), sums[i], rests[i]);
        }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 2 * kTileRows; ++i) {
        hn::StoreU(hn::RearrangeToOddPlusEven(sums[i], rests[i]), kSums, tile + i * kLanes);
    }
}

HWY_INLINE void add_tile(const Words& sum, const std::int32_t* tile, std::uint64_t modulus, std::uint64_t reciprocal) {
    for (std::size_t row = 0; row < sum.rows; ++row) {
        for (std::size_t column = 0; column < sum.columns; ++column) {
            // A multiple of the modulus makes it positive. Lemire's method then takes the remainder without dividing.
            const std::uint64_t total = sum(row, column) + (modulus << 31) + tile[row * kTileColumns + column];
            sum(row, column) = static_cast<unsigned __int128>(total * reciprocal) * modulus >> 64;
        }
    }
}

bool add_in_tiles(Words sum, Words left, Words right, std::uint64_t modulus) {
    const std::size_t most_depth = std::min<std::size_t>(kMostDepth, INT32_MAX / (modulus / 2 * (modulus / 2)) / 2 * 2);
    const std::uint64_t reciprocal = UINT64_MAX / modulus + 1;
    reserve_memory((sum.columns + kTileColumns + kBlockRows) * std::min(most_depth, left.columns + 1),
                   sizeof(std::int16_t));
    std::vector<std::int16_t> block, strips;
    std::int32_t tile[kTileRows * kTileColumns];
    for (std::size_t k = 0; k < left.columns; k += most_depth) {
        const std::size_t depth = std::min(most_depth, left.columns - k), pairs = (depth + 1) / 2;
        pack_lines(right.block(k, 0, depth, sum.columns).transposed(), kTileColumns, modulus, strips);
        for (std::size_t top = 0; top < sum.rows; top += kBlockRows) {
            const std::size_t height = std::min(kBlockRows, sum.rows - top);
            pack_lines(left.block(top, k, height, depth), kTileRows, modulus, block);
            for (std::size_t column = 0; column < sum.columns; column += kTileColumns) {
                poll_budget();
                const std::size_t width = std::min(kTileColumns, sum.columns - column);
                for (std::size_t row = 0; row < height; row += kTileRows) {
                    multiply_tile(&block[2 * pairs * row], &strips[2 * pairs * column], pairs, tile);
                    add_tile(sum.block(top + row, column, std::min(kTileRows, height - row), width), tile, modulus,
                             reciprocal);
                }
            }
        }
    }
    return true;
}
#endif

}  // namespace
}  // namespace grundy::modular::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace grundy::modular {

bool add_narrow_product(View<std::uint64_t> sum, View<std::uint64_t> left, View<std::uint64_t> right,
                        std::uint64_t modulus, VectorUnit unit) {
    // Up to this modulus, a lane takes at least 64 products between two reductions.
    constexpr std::uint64_t kLargestModulus = 11'585;
    constexpr std::size_t kLeastSide = 48;
    if (modulus > kLargestModulus || std::min({sum.rows, sum.columns, left.columns}) < kLeastSide) return false;
    return GRUNDY_KERNEL(unit, add_in_tiles)(sum, left, right, modulus);
}

}  // namespace grundy::modular
#endif
