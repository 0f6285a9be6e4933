#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/tables/key_width.h"
#include "runtime/tables/layout.h"

namespace grundy {

using Point = std::array<std::int64_t, kMaxDenseAxes>;

/// Whether a key could have a place in a dense table.
inline bool is_point(const Word* key, std::size_t width) {
    Word common_bits = 1;
    for (std::size_t axis = 0; axis < width; ++axis) common_bits &= key[axis];
    return width <= kMaxDenseAxes && is_int_word(common_bits);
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
    template <std::size_t kWidth = kAnyWidth>
    void include(const Word* key) {
        for (std::size_t axis = 0; axis < known_width<kWidth>(axes); ++axis) {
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

    /// Visits the key of each point of a box that is not empty, with the last axis changing fastest.
    template <std::size_t kWidth = kAnyWidth, class Visit>
    void for_each_key(Visit visit) const {
        std::array<Word, kMaxDenseAxes> key{};
        std::transform(low.begin(), low.end(), key.begin(), int_word);
        while (true) {
            visit(key.data());
            std::size_t axis = known_width<kWidth>(axes);
            for (; axis > 0 && int_in(key[axis - 1]) == high[axis - 1]; --axis) key[axis - 1] = int_word(low[axis - 1]);
            if (axis == 0) return;
            key[axis - 1] = int_word(int_in(key[axis - 1]) + 1);
        }
    }
    /// How many keys are visited before this one: all of them, if it lies outside.
    template <std::size_t kWidth = kAnyWidth>
    [[nodiscard]] std::int64_t place_of(const Word* key) const {
        std::int64_t place = 0;
        for (std::size_t axis = 0; axis < known_width<kWidth>(axes); ++axis) {
            const std::int64_t at = int_in(key[axis]);
            if (!is_int_word(key[axis]) || at < low[axis] || at > high[axis])
                return static_cast<std::int64_t>(volume());
            place = place * extent(axis) + (at - low[axis]);
        }
        return place;
    }

    bool operator==(const Box&) const = default;

    std::size_t axes;
    Point low, high;
};

}  // namespace grundy
