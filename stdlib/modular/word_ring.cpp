#include "stdlib/modular/word_ring.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/budget.h"
#include "stdlib/modular/vector_product.h"

namespace grundy::modular {
namespace {

// A block of the left factor this large stays in the first-level cache beside a strip of the right one.
constexpr std::size_t kBlockRows = 32;
constexpr std::size_t kBlockDepth = 64;

}  // namespace

WordRing::WordRing(Entry modulus, VectorUnit unit)
    : modulus_(modulus),
      shift_(std::countl_zero(modulus)),
      reciprocal_(static_cast<Entry>(~DoubleWord{0} / (modulus << shift_))),
      unit_(unit) {
    if (modulus <= UINT32_MAX) half_word_.emplace(modulus);
}

std::optional<WordRing::Entry> WordRing::inverse(Entry a, Entry m) {
    // Euclid's algorithm. The multipliers of a alternate in sign, so only their sizes are kept.
    Entry rest = m;
    Entry multiplier = 0;
    Entry next_multiplier = 1;
    bool negative = true;
    for (Entry next_rest = a; next_rest != 0; negative = !negative) {
        multiplier = std::exchange(next_multiplier, multiplier + rest / next_rest * next_multiplier);
        rest = std::exchange(next_rest, rest % next_rest);
    }
    if (rest != 1) return std::nullopt;
    return (negative ? m - multiplier : multiplier) % m;
}

void WordRing::add_product(View<Entry> sum, View<Entry> left, View<Entry> right) const {
    if (add_narrow_product(sum, left, right, modulus_, unit_)) return;
    for (std::size_t k = 0; k < left.columns; k += kBlockDepth) {
        const std::size_t depth = std::min(kBlockDepth, left.columns - k);
        for (std::size_t top = 0; top < sum.rows; top += kBlockRows) {
            poll_budget();
            const std::size_t height = std::min(kBlockRows, sum.rows - top);
            add_block_product(sum.block(top, 0, height, sum.columns), left.block(top, k, height, depth),
                              right.block(k, 0, depth, right.columns));
        }
    }
}

void WordRing::add_block_product(View<Entry> sum, View<Entry> left, View<Entry> right) const {
    std::size_t column = half_word_ ? add_product_by_vectors(sum, left, right, *half_word_, unit_) : 0;
    for (std::array<Entry, kBlockDepth> factors; column < sum.columns; ++column) {
        for (std::size_t k = 0; k < right.rows; ++k) factors[k] = right(k, column);
        for (std::size_t row = 0; row < sum.rows; ++row) {
            sum(row, column) =
                add_dot_product(sum(row, column), &left(row, 0), left.column_stride, factors.data(), right.rows);
        }
    }
}

// Sums in three words, and reduces once.
WordRing::Entry WordRing::add_dot_product(Entry start, const Entry* a, std::size_t stride, const Entry* b,
                                          std::size_t length) const {
    DoubleWord total = start;
    Entry carries = 0;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < length; ++k) {
        carries += __builtin_add_overflow(total, static_cast<DoubleWord>(a[k * stride]) * b[k], &total);
    }
    return remainder(remainder(carries, static_cast<Entry>(total >> 64)), static_cast<Entry>(total));
}

}  // namespace grundy::modular
