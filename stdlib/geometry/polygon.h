// A polygon is its corners in order, either way round. Corners may repeat. Each function takes linear time.
#pragma once

#include <optional>

#include "stdlib/geometry/point.h"

namespace grundy::geometry {

enum class Location { kInside, kBoundary, kOutside };

template <class Coordinate>
class Polygon {
public:
    explicit Polygon(Points<Coordinate> corners) : corners_(std::move(corners)) {}

    long double perimeter() const;
    /// Positive when the corners run counter-clockwise.
    Rational signed_area() const;
    /// The centre of the area, unless that is 0.
    std::optional<Point<Rational>> centroid() const;
    /// False for a polygon that has no area, doubles back or goes round more than once.
    bool is_convex() const;
    /// Where the polygon crosses itself, a point is inside if it is enclosed an odd number of times.
    Location locate(const Point<Coordinate>& p) const;

private:
    template <class Visit>
    void for_each_edge(Visit visit) const;

    Points<Coordinate> corners_;
};

}  // namespace grundy::geometry
