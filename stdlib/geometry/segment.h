// Closed segments. The two ends of one may be the same point.
#pragma once

#include <algorithm>
#include <vector>

#include "stdlib/geometry/point.h"

namespace grundy::geometry {

/// Whether the interval between a and b meets that between c and d.
template <class T>
bool intervals_meet(const T& a, const T& b, const T& c, const T& d) {
    const auto [low, high] = std::minmax(a, b);
    const auto [other_low, other_high] = std::minmax(c, d);
    return !(high < other_low) && !(other_high < low);
}

template <class C>
bool on_segment(const Point<C>& p, const Point<C>& a, const Point<C>& b) {
    return intervals_meet(p, p, a, b) && orientation(a, b, p) == 0;
}

template <class C>
bool segments_intersect(const Point<C>& a, const Point<C>& b, const Point<C>& c, const Point<C>& d) {
    const int side_of_c = orientation(a, b, c);
    const int side_of_d = orientation(a, b, d);
    if (side_of_c * side_of_d > 0 || orientation(c, d, a) * orientation(c, d, b) > 0) return false;
    /// Along one line, the order of points is their order on the line.
    return side_of_c != 0 || side_of_d != 0 || intervals_meet(a, b, c, d);
}

/// No point, the one shared point, or the two ends of the overlap in ascending order.
template <class C>
std::vector<Point<Rational>> segment_intersection(const Point<C>& a, const Point<C>& b, const Point<C>& c,
                                                  const Point<C>& d) {
    if (!segments_intersect(a, b, c, d)) return {};
    if (orientation(c, d, a) == orientation(c, d, b)) {
        const Point<C> low = std::max(std::min(a, b), std::min(c, d));
        const Point<C> high = std::min(std::max(a, b), std::max(c, d));
        if (low == high) return {exact(low)};
        return {exact(low), exact(high)};
    }
    const Point<Rational> start = exact(a);
    const Point<Rational> end = exact(b);
    const Rational height = cross(exact(c), exact(d), start);
    const Rational share = height / (height - cross(exact(c), exact(d), end));
    return {{start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)}};
}

}  // namespace grundy::geometry
