#pragma once

#include <vector>

#include "stdlib/geometry/point.h"

namespace grundy::geometry {

enum class Collinear { kDrop, kKeep };

/// The indices of the hull's points: counter-clockwise from the least, or ascending if all lie on a line.
/// Of equal points it takes the first. O(n log n).
template <class Coordinate>
std::vector<std::size_t> convex_hull(const Points<Coordinate>& points, Collinear collinear);

}  // namespace grundy::geometry
