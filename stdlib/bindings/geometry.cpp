#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/numbers/number.h"
#include "stdlib/bindings/point_arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/geometry/hull.h"
#include "stdlib/geometry/polygon.h"
#include "stdlib/geometry/segment.h"

namespace grundy {
namespace {

/// Calls work(given, point...) with the first arguments as points. Each has a name of one letter in `letters`.
template <std::size_t... kIndex, class Work>
Value with_points(std::string_view function, std::string_view letters, Arguments arguments, Work work) {
    PointArguments given;
    (given.check_point(arguments[kIndex], {function, letters.substr(kIndex, 1)}), ...);
    return given.visit([&](auto kind) { return work(given, given.point(kind, arguments[kIndex])...); });
}

/// Calls work(given, polygon).
template <class Work>
Value with_polygon(std::string_view function, const Value& argument, Work work) {
    PointArguments given;
    const Value corners = given.check_points(argument, {function, "polygon"});
    return given.visit([&](auto kind) { return work(given, geometry::Polygon(given.points(kind, corners))); });
}

Value length_as_float(std::string_view function, long double length) {
    const auto rounded = static_cast<double>(length);
    if (std::isinf(rounded)) fail(fmt::format("{}: the length is too large for a float", function));
    return make_float(rounded);
}

Value call_cross(Context& /*context*/, Arguments arguments) {
    if (arguments[2].is_unset()) {
        return with_points<0, 1>("cross", "uv", arguments, [](auto& given, const auto& u, const auto& v) {
            return given.result(geometry::cross({}, u, v));
        });
    }
    return with_points<0, 1, 2>("cross", "uvw", arguments, [](auto& given, const auto&... points) {
        return given.result(geometry::cross(points...));
    });
}

Value call_dot(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1>("dot", "uv", arguments, [](auto& given, const auto& u, const auto& v) {
        return given.result(geometry::dot(u, v));
    });
}

Value call_orientation(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1, 2>("orientation", "abc", arguments, [](auto&, const auto&... points) {
        return Value::small(geometry::orientation(points...));
    });
}

Value call_distance(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1>("distance", "ab", arguments, [](auto&, const auto& a, const auto& b) {
        return length_as_float("distance", geometry::distance(a, b));
    });
}

Value call_on_segment(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1, 2>("on_segment", "pab", arguments, [](auto&, const auto&... points) {
        return Value::boolean(geometry::on_segment(points...));
    });
}

Value call_segments_intersect(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1, 2, 3>("segments_intersect", "abcd", arguments, [](auto&, const auto&... ends) {
        return Value::boolean(geometry::segments_intersect(ends...));
    });
}

Value call_segment_intersection(Context& /*context*/, Arguments arguments) {
    return with_points<0, 1, 2, 3>("segment_intersection", "abcd", arguments, [](auto& given, const auto&... ends) {
        Value shared = make_empty_list();
        for (const auto& point : geometry::segment_intersection(ends...)) append(shared, given.result(point));
        return shared;
    });
}

Value call_perimeter(Context& /*context*/, Arguments arguments) {
    return with_polygon("perimeter", arguments[0],
                        [](auto&, const auto& polygon) { return length_as_float("perimeter", polygon.perimeter()); });
}

Value call_signed_area(Context& /*context*/, Arguments arguments) {
    return with_polygon("signed_area", arguments[0],
                        [](auto& given, const auto& polygon) { return given.result(polygon.signed_area()); });
}

Value call_area(Context& /*context*/, Arguments arguments) {
    return with_polygon("area", arguments[0], [](auto& given, const auto& polygon) {
        return given.result(geometry::Rational(abs(polygon.signed_area())));
    });
}

Value call_centroid(Context& /*context*/, Arguments arguments) {
    return with_polygon("centroid", arguments[0], [](auto& given, const auto& polygon) {
        const auto centre = polygon.centroid();
        if (!centre) fail("centroid: `polygon` has no area, so it has no centroid", "test `area(polygon) > 0` first");
        return given.result(*centre);
    });
}

Value call_is_convex(Context& /*context*/, Arguments arguments) {
    return with_polygon("is_convex", arguments[0],
                        [](auto&, const auto& polygon) { return Value::boolean(polygon.is_convex()); });
}

Value call_locate(Context& /*context*/, Arguments arguments) {
    PointArguments given;
    given.check_point(arguments[0], {"locate", "p"});
    const Value corners = given.check_points(arguments[1], {"locate", "polygon"});
    return given.visit([&](auto kind) {
        const auto location = geometry::Polygon(given.points(kind, corners)).locate(given.point(kind, arguments[0]));
        if (location == geometry::Location::kBoundary) return make_string("boundary");
        return make_string(location == geometry::Location::kInside ? "inside" : "outside");
    });
}

Value call_convex_hull(Context& /*context*/, Arguments arguments) {
    PointArguments given;
    const Value points = given.check_points(arguments[0], {"convex_hull", "points"});
    const auto collinear = is_true(arguments[1]) ? geometry::Collinear::kKeep : geometry::Collinear::kDrop;
    return given.visit([&](auto kind) {
        const auto indices = geometry::convex_hull(given.points(kind, points), collinear);
        Value hull = make_empty_list(indices.size());
        for (const std::size_t i : indices) append(hull, points.as<List>().items()[i]);
        return hull;
    });
}

constexpr Builtin kGeometryBuiltins[] = {
    {.name = "cross",
     .parameters = "u, v, w?",
     .summary = "The cross product of u and v; given three points, that of v - u and w - u.",
     .example = "cross((1, 1), (2, 1), (1, 3))",
     .example_output = "2",
     .call = call_cross},
    {.name = "dot",
     .parameters = "u, v",
     .summary = "The dot product.",
     .example = "dot((1, 2), (3, 4))",
     .example_output = "11",
     .call = call_dot},
    {.name = "orientation",
     .parameters = "a, b, c",
     .summary = "1 if a, b, c turn left, -1 if they turn right, 0 if they lie on a line.",
     .example = "orientation((0, 0), (2, 2), (0, 1))",
     .example_output = "1",
     .call = call_orientation},
    {.name = "distance",
     .parameters = "a, b",
     .summary = "The distance between two points, as a float.",
     .example = "distance((0, 0), (3, 4))",
     .example_output = "5.0",
     .call = call_distance},
    {.name = "on_segment",
     .parameters = "p, a, b",
     .summary = "Whether p lies on the segment from a to b, ends included.",
     .example = "on_segment((0.3, 0.3), (0, 0), (1, 1))",
     .example_output = "true",
     .call = call_on_segment},
    {.name = "segments_intersect",
     .parameters = "a, b, c, d",
     .summary = "Whether the segments ab and cd share a point, ends included.",
     .example = "segments_intersect((0, 0), (2, 2), (0, 2), (2, 0))",
     .example_output = "true",
     .call = call_segments_intersect},
    {.name = "segment_intersection",
     .parameters = "a, b, c, d",
     .summary = "What the segments ab and cd share: [], one point, or the two ends of their overlap.",
     .example = "segment_intersection((0, 0), (1, 1), (0, 1), (1, 0))",
     .example_output = "[[1/2, 1/2]]",
     .call = call_segment_intersection},
    {.name = "perimeter",
     .parameters = "polygon",
     .summary = "The length of the way round a polygon, as a float.",
     .example = "perimeter([(0, 0), (3, 0), (0, 4)])",
     .example_output = "12.0",
     .call = call_perimeter},
    {.name = "signed_area",
     .parameters = "polygon",
     .summary = "The area, negative if the corners run clockwise.",
     .example = "signed_area([(0, 0), (0, 1), (1, 0)])",
     .example_output = "-1/2",
     .call = call_signed_area},
    {.name = "area",
     .parameters = "polygon",
     .summary = "The area of a polygon.",
     .example = "area([(0, 0), (0, 1), (1, 0)])",
     .example_output = "1/2",
     .call = call_area},
    {.name = "centroid",
     .parameters = "polygon",
     .summary = "The centre of a polygon's area.",
     .example = "centroid([(0, 0), (3, 0), (0, 4)])",
     .example_output = "[1, 4/3]",
     .call = call_centroid},
    {.name = "convex_hull",
     .parameters = "points, collinear = false",
     .summary = "The hull's corners, counter-clockwise from the least; `collinear` keeps the points on its edges too.",
     .example = "convex_hull([(1, 1), (0, 0), (4, 0), (0, 4)])",
     .example_output = "[[0, 0], [4, 0], [0, 4]]",
     .call = call_convex_hull},
    {.name = "is_convex",
     .parameters = "polygon",
     .summary = "Whether a polygon is convex and has some area.",
     .example = "is_convex([(0, 0), (4, 0), (1, 1), (0, 4)])",
     .example_output = "false",
     .call = call_is_convex},
    {.name = "locate",
     .parameters = "p, polygon",
     .summary = "Where p lies: \"inside\", \"boundary\" or \"outside\".",
     .example = "locate((2, 2), [(0, 0), (4, 0), (0, 4)])",
     .example_output = "boundary",
     .call = call_locate},
};

}  // namespace

Topic geometry_topic() { return {"Geometry", kGeometryBuiltins}; }

}  // namespace grundy
