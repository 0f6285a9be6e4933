// Points of a small grid, where every degenerate case is common, against brute force. Each figure is also stretched
// and shifted to the edge of Small, and to Reals whose estimates decide nothing.
#include <gtest/gtest.h>

#include <deque>
#include <random>
#include <set>

#include "stdlib/geometry/hull.h"
#include "stdlib/geometry/polygon.h"
#include "stdlib/geometry/segment.h"

namespace grundy::geometry {
namespace {

using Cell = Point<Small>;
using Cells = std::vector<Cell>;

Cells random_cells(std::mt19937& random, std::size_t count, Small side) {
    Cells cells(count);
    for (Cell& cell : cells) cell = {static_cast<Small>(random() % side), static_cast<Small>(random() % side)};
    return cells;
}

template <class C>
Points<C> view(const std::vector<Point<C>>& points) {
    return {points.size(), [&](std::size_t i) { return points[i]; }};
}

// Calls check(points, scale, shift) with the cells, whose coordinates are below 32, times scale plus shift.
template <class Check>
void for_each_stretch(const Cells& cells, Check check) {
    for (const auto& [scale, shift] : {std::pair<Small, Small>(1, 0), {1LL << 58, -(1LL << 62)}}) {
        Cells points;
        for (const Cell cell : cells) points.push_back({cell.x * scale + shift, cell.y * scale + shift});
        check(points, Rational(scale), Rational(shift));
    }
    const Rational huge(Integer(1) << 1100);
    const std::pair<Rational, Rational> stretches[] = {
        {Rational(1, 10), Rational(-7, 3)}, {1, Rational(Integer(1) << 80)}, {huge, 0}, {1 / huge, 0}};
    for (const auto& [scale, shift] : stretches) {
        std::deque<Rational> numbers;
        std::vector<Point<Real>> points;
        for (const Cell cell : cells) {
            points.push_back({Real(numbers.emplace_back(cell.x * scale + shift)),
                              Real(numbers.emplace_back(cell.y * scale + shift))});
        }
        check(points, scale, shift);
    }
}

bool is_between(Cell p, Cell a, Cell b) {
    return cross(p, a, b) == 0 && dot(Cell{a.x - p.x, a.y - p.y}, Cell{b.x - p.x, b.y - p.y}) <= 0;
}

// Walks from the least point along edges that have no point on their right.
Cells cubic_hull(const Cells& cells, Collinear collinear) {
    const std::set<Cell> points(cells.begin(), cells.end());
    if (points.empty()) return {};
    const auto is_edge = [&](Cell a, Cell b) {
        return a != b && std::all_of(points.begin(), points.end(), [&](Cell p) {
                   if (cross(a, b, p) != 0 || p == a || p == b) return cross(a, b, p) >= 0;
                   return is_between(p, a, b) == (collinear == Collinear::kDrop);
               });
    };
    for (Cells hull = {*points.begin()};;) {
        const auto next = std::find_if(points.begin(), points.end(), [&](Cell b) {
            return std::count(hull.begin(), hull.end(), b) == 0 && is_edge(hull.back(), b);
        });
        if (next == points.end()) return hull;
        hull.push_back(*next);
    }
}

void expect_hull(const Cells& cells) {
    for (const Collinear collinear : {Collinear::kDrop, Collinear::kKeep}) {
        std::vector<std::size_t> expected;
        for (const Cell corner : cubic_hull(cells, collinear)) {
            expected.push_back(std::find(cells.begin(), cells.end(), corner) - cells.begin());
        }
        for_each_stretch(cells, [&](const auto& points, const auto&, const auto&) {
            EXPECT_EQ(convex_hull(view(points), collinear), expected);
        });
    }
}

TEST(Hull, MatchesACubicHull) {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) expect_hull(random_cells(random, round % 13, round % 5 + 1));
}

TEST(Hull, SamplingDropsNoPointOfTheBoundary) {
    std::mt19937 random(2);
    for (const Small side : {1, 2, 12, 31}) expect_hull(random_cells(random, 1100, side));
    Cells line = random_cells(random, 1100, 31);
    for (Cell& cell : line) cell.y = cell.x;
    expect_hull(line);
}

TEST(Hull, SortsMorePointsThanOnePollCovers) {
    Cells parabola;
    for (Small x = 0; x < 10000; ++x) parabola.push_back({x, x * x});
    std::shuffle(parabola.begin(), parabola.end(), std::mt19937(3));
    const auto hull = convex_hull(view(parabola), Collinear::kDrop);
    ASSERT_EQ(hull.size(), parabola.size());
    for (std::size_t i = 0; i < hull.size(); ++i) ASSERT_EQ(parabola[hull[i]].x, i);
}

// Segments of a 3 x 3 grid can cross only at multiples of 1/840 along one of them.
std::vector<Point<Rational>> shared_points(const Cells& ends) {
    constexpr Small kSteps = 840;
    const auto fine = [](Cell p) { return Cell{p.x * kSteps, p.y * kSteps}; };
    std::set<Cell> shared;
    for (Small t = 0; t <= kSteps; ++t) {
        const Cell p{ends[0].x * (kSteps - t) + ends[1].x * t, ends[0].y * (kSteps - t) + ends[1].y * t};
        if (is_between(p, fine(ends[2]), fine(ends[3]))) shared.insert(p);
    }
    std::vector<Point<Rational>> result;
    for (const Cell p : shared) {
        if (p == *shared.begin() || p == *shared.rbegin())
            result.push_back({Rational(p.x, kSteps), Rational(p.y, kSteps)});
    }
    return result;
}

TEST(Segment, IntersectionMatchesAWalkAlongTheSegment) {
    std::mt19937 random(4);
    for (int round = 0; round < 2000; ++round) {
        const Cells ends = random_cells(random, 4, 3);
        const auto shared = shared_points(ends);
        for_each_stretch(ends, [&](const auto& p, const Rational& scale, const Rational& shift) {
            auto expected = shared;
            for (auto& [x, y] : expected) x = x * scale + shift, y = y * scale + shift;
            EXPECT_EQ(on_segment(p[0], p[1], p[2]), is_between(ends[0], ends[1], ends[2]));
            EXPECT_EQ(segments_intersect(p[0], p[1], p[2], p[3]), !shared.empty());
            EXPECT_TRUE(segment_intersection(p[0], p[1], p[2], p[3]) == expected);
        });
    }
}

TEST(Polygon, AreaAndCentroidMatchAFanOfTriangles) {
    std::mt19937 random(5);
    for (int round = 0; round < 300; ++round) {
        const Cells cells = random_cells(random, round % 8, round % 2 == 0 ? 3 : 32);
        Small doubled = 0;
        Cell moment{};
        for (std::size_t i = 2; i < cells.size(); ++i) {
            const auto weight = static_cast<Small>(cross(cells[0], cells[i - 1], cells[i]));
            doubled += weight;
            moment.x += weight * (cells[0].x + cells[i - 1].x + cells[i].x);
            moment.y += weight * (cells[0].y + cells[i - 1].y + cells[i].y);
        }
        for_each_stretch(cells, [&](const auto& points, const Rational& scale, const Rational& shift) {
            const Polygon polygon(view(points));
            EXPECT_EQ(polygon.signed_area(), Rational(scale * scale * doubled / 2));
            const auto centre = polygon.centroid();
            ASSERT_EQ(centre.has_value(), doubled != 0);
            if (!centre) return;
            EXPECT_EQ(centre->x, Rational(scale * moment.x / (3 * doubled) + shift));
            EXPECT_EQ(centre->y, Rational(scale * moment.y / (3 * doubled) + shift));
        });
    }
}

TEST(Polygon, IsConvexWhenItIsNoLongerThanItsHull) {
    std::mt19937 random(6);
    for (int round = 0; round < 1500; ++round) {
        const Cells cells = random_cells(random, round % 7, 3);
        const Cells hull = cubic_hull(cells, Collinear::kDrop);
        const bool convex =
            hull.size() > 2 && Polygon(view(cells)).perimeter() < Polygon(view(hull)).perimeter() + 1e-9;
        for_each_stretch(cells, [&](const auto& points, const auto&, const auto&) {
            EXPECT_EQ(Polygon(view(points)).is_convex(), convex);
        });
    }
}

// Counts crossings with a ray that meets no other point of the grid.
Location locate_by_skew_ray(Cell p, const Cells& corners) {
    const Cell far{p.x + 1009, p.y + 997};
    bool inside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Cell next = corners[(i + 1) % corners.size()];
        if (is_between(p, corners[i], next)) return Location::kBoundary;
        inside ^= segments_intersect(p, far, corners[i], next);
    }
    return inside ? Location::kInside : Location::kOutside;
}

TEST(Polygon, LocateMatchesASkewRay) {
    std::mt19937 random(7);
    for (int round = 0; round < 1500; ++round) {
        const Cells cells = random_cells(random, round % 8 + 1, 6);
        const Location expected = locate_by_skew_ray(cells.back(), {cells.begin(), cells.end() - 1});
        for_each_stretch(cells, [&](auto points, const auto&, const auto&) {
            const auto p = points.back();
            points.pop_back();
            EXPECT_EQ(Polygon(view(points)).locate(p), expected);
        });
    }
}

TEST(Point, OrientationOfFloatsIsExactNearALine) {
    for (int i = 0; i < 32; ++i) {
        for (int j = 0; j < 32; ++j) {
            const Point<Real> p{Real(0.5 + i * 0x1p-53), Real(0.5 + j * 0x1p-53)};
            EXPECT_EQ(orientation(p, {Real(12.0), Real(12.0)}, {Real(24.0), Real(24.0)}), (j > i) - (j < i));
        }
    }
}

}  // namespace
}  // namespace grundy::geometry
