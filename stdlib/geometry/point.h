// Exact points. The algorithms of this folder are templates over two kinds of coordinate, Small and Real.
#pragma once

#include <boost/multiprecision/gmp.hpp>
#include <cmath>
#include <compare>
#include <cstdint>
#include <functional>

namespace grundy::geometry {

using Integer = boost::multiprecision::mpz_int;
using Rational = boost::multiprecision::mpq_rational;

/// An int in -2^62..<2^62, so that a difference fits in 64 bits and a cross product in 128.
using Small = std::int64_t;
using Wide = __int128;

/// Off by at most 2^-51 of the number, unless it overflows or underflows.
inline double estimate_of(const Rational& number) {
    const mpq_srcptr fraction = number.backend().data();
    if (mpz_size(mpq_numref(fraction)) > 1 || mpz_size(mpq_denref(fraction)) > 1) return mpq_get_d(fraction);
    return mpq_sgn(fraction) * static_cast<double>(mpz_getlimbn(mpq_numref(fraction), 0)) /
           static_cast<double>(mpz_getlimbn(mpq_denref(fraction), 0));
}

/// Any rational or finite double. A predicate is decided by estimates where their error cannot matter.
class Real {
public:
    Real() = default;
    explicit Real(double number) : estimate_(number) {}
    /// Refers to `number`, which must outlive this and its copies.
    explicit Real(const Rational& number) : estimate_(estimate_of(number)), exact_(&number) {}
    explicit Real(Rational&&) = delete;

    double estimate() const { return estimate_; }
    bool is_double() const { return exact_ == nullptr; }
    Rational exact() const { return exact_ ? *exact_ : Rational(estimate_); }

    std::strong_ordering operator<=>(const Real& other) const;
    bool operator==(const Real& other) const { return std::is_eq(*this <=> other); }

private:
    double estimate_ = 0;
    const Rational* exact_ = nullptr;
};

template <class Coordinate>
struct Point {
    Coordinate x;
    Coordinate y;

    friend bool operator==(const Point& a, const Point& b) { return a.x == b.x && a.y == b.y; }
    friend bool operator<(const Point& a, const Point& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; }
};

/// Points that are read where they lie, so that a long list is never copied. `at` may throw to stop the reader.
template <class Coordinate>
struct Points {
    std::size_t size;
    std::function<Point<Coordinate>(std::size_t)> at;
};

Integer to_integer(Wide number);
inline Point<Rational> exact(Point<Small> p) { return {p.x, p.y}; }
inline Point<Rational> exact(const Point<Real>& p) { return {p.x.exact(), p.y.exact()}; }

/// The cross product of a - o and b - o.
inline Wide cross(Point<Small> o, Point<Small> a, Point<Small> b) {
    return Wide{a.x - o.x} * (b.y - o.y) - Wide{a.y - o.y} * (b.x - o.x);
}
Rational cross(const Point<Rational>& o, const Point<Rational>& a, const Point<Rational>& b);
Rational cross(const Point<Real>& o, const Point<Real>& a, const Point<Real>& b);

inline Wide dot(Point<Small> u, Point<Small> v) { return Wide{u.x} * v.x + Wide{u.y} * v.y; }
Rational dot(const Point<Real>& u, const Point<Real>& v);

/// 1 for a left turn, -1 for a right turn, 0 for points on a line.
inline int orientation(Point<Small> a, Point<Small> b, Point<Small> c) {
    const Wide turn = cross(a, b, c);
    return (turn > 0) - (turn < 0);
}
int orientation(const Point<Real>& a, const Point<Real>& b, const Point<Real>& c);

/// The differences are taken exactly, so the result is good to a double's last digit however far out the points lie.
long double distance(Point<Small> a, Point<Small> b);
long double distance(const Point<Real>& a, const Point<Real>& b);

}  // namespace grundy::geometry
