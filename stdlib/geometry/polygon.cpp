#include "stdlib/geometry/polygon.h"

#include "stdlib/geometry/segment.h"

namespace grundy::geometry {
namespace {

// An exact sum of products. It leaves 128 bits only for the terms that would overflow them.
class ProductSum {
public:
    void add(Wide a, Small b) {
        Wide term = 0;
        Wide sum = 0;
        if (__builtin_mul_overflow(a, b, &term) || __builtin_add_overflow(narrow_, term, &sum)) {
            large_ += to_integer(a) * b;
        } else {
            narrow_ = sum;
        }
    }
    void add(const Rational& a, const Rational& b) { fractional_ += a * b; }
    Rational total() const { return fractional_ + Rational(Integer(large_ + to_integer(narrow_))); }

private:
    Wide narrow_ = 0;
    Integer large_;
    Rational fractional_;
};

// A point whose coordinates can be added and multiplied.
Point<Small> for_arithmetic(Point<Small> p) { return p; }
Point<Rational> for_arithmetic(const Point<Real>& p) { return exact(p); }

}  // namespace

template <class Coordinate>
template <class Visit>
void Polygon<Coordinate>::for_each_edge(Visit visit) const {
    if (corners_.size == 0) return;
    Point<Coordinate> from = corners_.at(corners_.size - 1);
    for (std::size_t i = 0; i < corners_.size; ++i) {
        const Point<Coordinate> to = corners_.at(i);
        visit(from, to);
        from = to;
    }
}

template <class Coordinate>
long double Polygon<Coordinate>::perimeter() const {
    long double total = 0;
    for_each_edge([&](const auto& from, const auto& to) { total += distance(from, to); });
    return total;
}

template <class Coordinate>
Rational Polygon<Coordinate>::signed_area() const {
    ProductSum doubled;
    for_each_edge([&](const auto& from, const auto& to) { doubled.add(cross({}, from, to), 1); });
    return doubled.total() / 2;
}

template <class Coordinate>
std::optional<Point<Rational>> Polygon<Coordinate>::centroid() const {
    // Each edge makes a triangle with the origin. Their centres are weighted by their signed areas.
    ProductSum weight;
    ProductSum x;
    ProductSum y;
    for_each_edge([&](const auto& from, const auto& to) {
        const auto a = for_arithmetic(from);
        const auto b = for_arithmetic(to);
        const auto doubled_area = cross({}, a, b);
        weight.add(doubled_area, 3);
        x.add(doubled_area, a.x + b.x);
        y.add(doubled_area, a.y + b.y);
    });
    const Rational total = weight.total();
    if (total == 0) return std::nullopt;
    return Point<Rational>{x.total() / total, y.total() / total};
}

template <class Coordinate>
bool Polygon<Coordinate>::is_convex() const {
    // A convex polygon always turns one way, and ascends through the order of points just once.
    std::optional<Point<Coordinate>> before;
    for_each_edge([&](const auto& from, const auto& to) {
        if (from != to) before = from;
    });
    bool turns_left = false;
    bool turns_right = false;
    bool doubles_back = false;
    std::size_t reversals = 0;
    for_each_edge([&](const auto& corner, const auto& after) {
        if (corner == after) return;
        const int turn = orientation(*before, corner, after);
        const bool reverses = (*before < corner) != (corner < after);
        turns_left |= turn > 0;
        turns_right |= turn < 0;
        doubles_back |= reverses && turn == 0;
        reversals += reverses;
        before = corner;
    });
    return turns_left != turns_right && !doubles_back && reversals == 2;
}

template <class Coordinate>
Location Polygon<Coordinate>::locate(const Point<Coordinate>& p) const {
    bool on_boundary = false;
    bool inside = false;
    for_each_edge([&](const auto& from, const auto& to) {
        on_boundary |= on_segment(p, from, to);
        // Counts the edges that a ray from p straight up crosses.
        const bool starts_right = p.x < from.x;
        if (starts_right != (p.x < to.x)) inside ^= (orientation(from, to, p) > 0) == starts_right;
    });
    if (on_boundary) return Location::kBoundary;
    return inside ? Location::kInside : Location::kOutside;
}

template class Polygon<Small>;
template class Polygon<Real>;

}  // namespace grundy::geometry
