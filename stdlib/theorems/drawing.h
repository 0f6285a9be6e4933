// A Hackenbush position as a depth-first tree from the ground, with the edges that close its cycles.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/value/core/value.h"
#include "runtime/value/forms/form.h"

namespace grundy::theorems {

struct Drawing {
    /// A vertex that is joined to the ground, with the edge of the tree that holds it up.
    struct Joint {
        /// The SG value of its edge with this value on top, if no edge there has a side.
        [[nodiscard]] std::int64_t value_with(std::int64_t top) const { return chords == 0 ? top + 1 : top ^ 1; }

        int parent = 0;
        int edge = 0;
        int size = 1;    // It holds up the joints that follow it, and counts itself among them.
        int chords = 0;  // How many chords close a cycle through its edge. With none, the edge is a bridge.
    };
    /// An edge outside the tree. It joins a joint to one on that joint's way to the ground, or to itself.
    struct Chord {
        int edge;
        int top, foot;
    };
    static constexpr int kFallen = -1;

    /// The edges that stand after this one is cut, as a list in their order.
    [[nodiscard]] Value after_cutting(int edge) const;

    Value edges;
    std::vector<int> sides;     // Of each edge: 1, -1, or 0 if both sides may cut it.
    std::vector<int> tops;      // Of each edge: its joint that is further from the ground, or kFallen.
    std::vector<Joint> joints;  // In preorder. The first is the ground, which has no edge.
    std::vector<Chord> chords;
};

/// The side of an edge, as in Drawing; nothing if the value is not a list that the rules accept as an edge.
std::optional<int> side_of_edge(const Value& edge);

/// Nothing unless the value is a list or a set of such edges. It takes linear time.
std::optional<Drawing> read_drawing(const Value& edges);

// green_hackenbush.cpp has these two, for drawings in which no edge has a side.

/// For each joint, what all that it holds up adds to the SG value at its place. So the first is the drawing's value.
std::vector<std::int64_t> fused_values(const Drawing& drawing);
/// The edges, ascending, whose cutting leaves this SG value. It takes O(n log n).
std::vector<int> cuts_that_leave(const Drawing& drawing, std::int64_t sg);

/// See coloured_hackenbush.cpp. Nothing if a cycle of two or more edges has, or holds up, an edge with a side.
std::optional<forms::Form> value_by_ordinal_sums(const Drawing& drawing, forms::Store& store);

}  // namespace grundy::theorems
