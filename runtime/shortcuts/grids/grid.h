#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/tables/box.h"
#include "runtime/value/core/value.h"

namespace grundy::grids {

/// Nothing unless all the coordinates are ints from 0 up that some table could hold. The axes that a game does not
/// have are 0.
std::optional<Point> to_point(Values coordinates);

inline bool is_at_most(const Point& a, const Point& b) {
    bool holds = true;
    for (std::size_t axis = 0; axis < a.size(); ++axis) holds &= a[axis] <= b[axis];
    return holds;
}

/// Subtracts first, first + step, first + 2 * step, ... Neither is zero, or negative on any axis.
struct Ray {
    Point first;
    Point step;
};

/// The Box from the origin to a corner, whose points are numbered in lexicographic order. The numbers must fit in 63
/// bits.
struct Grid : Box {
    Grid(std::size_t axes, const Point& corner) : Box(axes) {
        low = {};
        high = corner;
    }

    [[nodiscard]] std::int64_t size() const { return index_of(high) + 1; }
    [[nodiscard]] bool contains(const Point& point) const { return is_at_most(point, high); }

    /// Linear, so it also gives the distance between the numbers of two points from their difference.
    [[nodiscard]] std::int64_t index_of(const Point& point) const;
    [[nodiscard]] Point point_at(std::int64_t index) const;

    /// The corners to try, the best first, for a table that must now hold `point`. An axis that must grow does so by a
    /// factor, so that rebuilding again and again costs only a few times the last. But a corner is left out if it would
    /// cost far more than `point` itself and the `cells_so_far` of all earlier tables.
    [[nodiscard]] std::vector<Point> corners_for(const Point& point, double cells_so_far) const;

    /// Of the first `count` points, as far as they fill whole layers of the first axis.
    [[nodiscard]] DenseView view(const void* cells, std::int64_t cell_bytes, std::int64_t count) const;
};

inline double volume_up_to(const Point& corner) { return Grid(kMaxDenseAxes, corner).volume(); }

}  // namespace grundy::grids
