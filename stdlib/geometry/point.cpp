#include "stdlib/geometry/point.h"

namespace grundy::geometry {
namespace {

// Far more than the relative error that estimates and rounding can add up to in a predicate.
constexpr double kTolerance = 0x1p-44;
// Added to every magnitude, so that what underflow loses stays within the tolerance too.
constexpr double kLeastMagnitude = 0x1p-400;

double magnitude(double a, double b, double c = 0) { return std::abs(a) + std::abs(b) + std::abs(c) + kLeastMagnitude; }

long double difference(const Real& a, const Real& b) {
    if (a.is_double() && b.is_double()) return static_cast<long double>(a.estimate()) - b.estimate();
    const Rational gap = a.exact() - b.exact();
    const double leading = estimate_of(gap);
    if (std::isinf(leading)) return leading;
    return static_cast<long double>(leading) + estimate_of(gap - Rational(leading));
}

long double length(long double x, long double y) { return std::sqrt(x * x + y * y); }

}  // namespace

std::strong_ordering Real::operator<=>(const Real& other) const {
    const double gap = estimate_ - other.estimate_;
    if ((is_double() && other.is_double()) || std::abs(gap) > kTolerance * magnitude(estimate_, other.estimate_)) {
        return (gap > 0) <=> (gap < 0);
    }
    return (exact_ && other.exact_ ? exact_->compare(*other.exact_) : exact().compare(other.exact())) <=> 0;
}

Integer to_integer(Wide number) {
    return (Integer(static_cast<std::int64_t>(number >> 64)) << 64) + static_cast<std::uint64_t>(number);
}

Rational cross(const Point<Rational>& o, const Point<Rational>& a, const Point<Rational>& b) {
    return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x);
}

Rational cross(const Point<Real>& o, const Point<Real>& a, const Point<Real>& b) {
    return cross(exact(o), exact(a), exact(b));
}

Rational dot(const Point<Real>& u, const Point<Real>& v) {
    return u.x.exact() * v.x.exact() + u.y.exact() * v.y.exact();
}

int orientation(const Point<Real>& a, const Point<Real>& b, const Point<Real>& c) {
    const double x[] = {a.x.estimate(), b.x.estimate(), c.x.estimate()};
    const double y[] = {a.y.estimate(), b.y.estimate(), c.y.estimate()};
    const double turn = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    // After an overflow the bound is infinite, and the test fails.
    if (std::abs(turn) > magnitude(x[0], x[1], x[2]) * magnitude(y[0], y[1], y[2]) * kTolerance) {
        return turn > 0 ? 1 : -1;
    }
    return cross(a, b, c).sign();
}

long double distance(Point<Small> a, Point<Small> b) { return length(a.x - b.x, a.y - b.y); }

long double distance(const Point<Real>& a, const Point<Real>& b) {
    return length(difference(a.x, b.x), difference(a.y, b.y));
}

}  // namespace grundy::geometry
