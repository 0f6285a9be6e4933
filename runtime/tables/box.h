#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/tables/layout.h"

namespace grundy {

using Point = std::array<std::int64_t, kMaxDenseAxes>;

/// Whether a key could have a place in a dense table.
inline bool is_point(const Word* key, std::size_t width) {
    return width <= kMaxDenseAxes && std::all_of(key, key + width, is_int_word);
}

/// The points from `low` to `high`, both included, on each of some axes. It starts empty.
struct Box {
    explicit Box(std::size_t axes) : axes(std::min(axes, kMaxDenseAxes)) {
        low.fill(INT64_MAX);
        high.fill(INT64_MIN);
    }

    [[nodiscard]] bool empty() const { return low[0] > high[0]; }
    [[nodiscard]] std::int64_t extent(std::size_t axis) const { return high[axis] - low[axis] + 1; }
    [[nodiscard]] double volume() const {
        if (empty()) return 0;
        double volume = 1;
        for (std::size_t axis = 0; axis < axes; ++axis) volume *= static_cast<double>(high[axis] - low[axis]) + 1;
        return volume;
    }

    /// Requires is_point(key).
    void include(const Word* key) {
        for (std::size_t axis = 0; axis < axes; ++axis) {
            low[axis] = std::min(low[axis], int_in(key[axis]));
            high[axis] = std::max(high[axis], int_in(key[axis]));
        }
    }
    void include(const Box& other) {
        for (std::size_t axis = 0; axis < axes; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }

    bool operator==(const Box&) const = default;

    std::size_t axes;
    Point low, high;
};

}  // namespace grundy
