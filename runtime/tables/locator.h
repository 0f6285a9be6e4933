#pragma once

#include "runtime/tables/layout.h"

namespace grundy {

/// Where a table keeps a key's cell, as one formula for both layouts, so that native code can prefetch the cell of
/// each move as it finds it:
///
///     x = 0;  for each word of the key: x = (x + word) * its factor
///     address = base + (((x ^ x >> 32) * scatter) >> shift) * step
///
/// Nothing is ever read through it, so one that is out of date only costs time.
struct Locator {
    std::array<Word, kMaxDenseAxes> factors{};
    Word scatter = 0, shift = 0, step = 0, base = 0;
};

}  // namespace grundy
