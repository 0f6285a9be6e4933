#pragma once

#include <bit>

#include "runtime/tables/layout.h"

namespace grundy {

/// Where a table keeps a key's cell, as one formula for both layouts, so that native code can prefetch the cell of
/// each move as it finds it. Nothing is ever read through it, so one that is out of date only costs time.
struct Locator {
    std::array<Word, kMaxDenseAxes> factors{};
    Word scatter = 0, shift = 0, step = 0, base = 0;

    /// Requires a width of at most kMaxDenseAxes.
    [[nodiscard]] const void* address_of(const Word* key, std::size_t width) const {
        Word mixed = 0;
        for (std::size_t i = 0; i < width; ++i) mixed = (mixed + key[i]) * factors[i];
        return std::bit_cast<const void*>(base + ((mixed ^ mixed >> 32) * scatter >> shift) * step);
    }
};

}  // namespace grundy
