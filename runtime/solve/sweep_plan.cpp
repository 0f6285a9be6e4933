#include "runtime/solve/sweep_plan.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "lang/diagnostic.h"

namespace grundy {
namespace {

constexpr std::size_t kMovesSampled = 4096;

bool is_too_big(const Box& box, std::int64_t seen) {
    constexpr double kMostCellsPerPositionSeen = 1 << 13;
    return box.volume() > kMostCellsPerPositionSeen * static_cast<double>(seen);
}

/// The change that each of the position's moves makes. Nothing if one leads to a key that is no point.
std::optional<std::vector<Point>> changes_from(Graph& graph, const Word* key) {
    Buffer<Word> moves;
    graph.expand(key, moves, kMovesSampled);
    std::vector<Point> changes;
    for (const Word* move = moves.begin(); move != moves.end(); move += graph.stride) {
        if (*move == kNoWord) continue;
        if (!is_point(move, graph.width)) return std::nullopt;
        Point& change = changes.emplace_back();
        for (std::size_t axis = 0; axis < graph.width; ++axis) change[axis] = int_in(move[axis]) - int_in(key[axis]);
    }
    return changes;
}

/// Picks the axes from the outermost in: each must be one along which the moves not yet covered all go one way.
bool choose_order(std::vector<Point> changes, SweepPlan& plan) {
    std::array<bool, kMaxDenseAxes> is_chosen{};
    for (std::size_t place = 0; place < plan.box.axes; ++place) {
        const auto goes = [&](std::size_t axis, int sign) {
            return std::any_of(changes.begin(), changes.end(), [&](const Point& by) { return by[axis] * sign > 0; });
        };
        std::size_t axis = 0;
        while (axis < plan.box.axes && (is_chosen[axis] || (goes(axis, 1) && goes(axis, -1)))) ++axis;
        if (axis == plan.box.axes) return false;
        is_chosen[axis] = true;
        plan.axes[place] = static_cast<int>(axis);
        plan.steps[axis] = goes(axis, 1) ? -1 : 1;
        std::erase_if(changes, [&](const Point& by) { return by[axis] != 0; });
    }
    return changes.empty();
}

/// Widens the box by always playing the move that goes furthest along one axis. False if it finds no edge near enough.
bool walk_to_edge(Graph& graph, const Word* root, std::size_t axis, int sign, std::int64_t seen, Box& box) {
    // A pile that keeps shrinking is taken to reach 0, but nothing hints at where a growing coordinate stops.
    const std::int64_t most_steps = sign < 0 ? seen : 2 * seen;
    std::array<Word, kMaxDenseAxes> key{};
    std::copy_n(root, graph.width, key.begin());
    Buffer<Word> moves;
    for (std::int64_t step = 0; step < most_steps; ++step) {
        poll_budget();
        moves.set_size(0);
        graph.expand(key.data(), moves, kMovesSampled);
        bool has_advanced = false;
        for (const Word* move = moves.begin(); move != moves.end(); move += graph.stride) {
            if (!is_point(move, graph.width)) continue;
            box.include(move);
            if (int_in(move[axis]) * sign <= int_in(key[axis]) * sign) continue;
            std::copy_n(move, graph.width, key.begin());
            has_advanced = true;
        }
        if (is_too_big(box, seen)) return false;
        if (!has_advanced) return true;
    }
    box.low[axis] = std::min<std::int64_t>(box.low[axis], 0);
    return sign < 0 && !is_too_big(box, seen);
}

bool has_filled_a_region(const DepthFirst& search) {
    const Box& box = search.finished_box();
    const double least_share = box.axes == 1 ? 0.3 : box.axes == 2 ? 0.2 : 0.1;
    return search.finished() > 0 && static_cast<double>(search.finished()) >= least_share * box.volume();
}

/// Whether the stack costs more memory than cells for the whole box around it would.
bool is_sinking(const DepthFirst& search, const Box& path) {
    constexpr std::size_t kDeep = 1 << 17;
    return search.depth() >= kDeep && path.volume() <= 32 * static_cast<double>(search.depth());
}

/// Large steps alone, such as halving, reach few positions near the root however dense the far corner is.
bool has_short_steps(const std::vector<Point>& changes, const Box& box) {
    constexpr std::int64_t kShort = 64;
    for (std::size_t axis = 0; axis < box.axes; ++axis) {
        const auto is_short = [&](const Point& by) { return by[axis] != 0 && std::abs(by[axis]) <= kShort; };
        if (box.extent(axis) > kShort && std::none_of(changes.begin(), changes.end(), is_short)) return false;
    }
    return true;
}

std::optional<SweepPlan> plan_from_samples(Graph& graph, const DepthFirst& search, const Box& path, std::int64_t seen) {
    SweepPlan plan{path, {}, {}};
    std::vector<Point> changes;
    double samples = 0;
    for (std::size_t depth = 0; depth < search.depth(); depth += 1 + depth / 2, ++samples) {
        const auto more = changes_from(graph, search.key_at_depth(depth));
        if (!more) return std::nullopt;
        changes.insert(changes.end(), more->begin(), more->end());
        if (depth == 0 && !has_short_steps(changes, path)) return std::nullopt;
    }
    if (!choose_order(changes, plan)) return std::nullopt;

    plan.box.include(search.finished_box());
    for (std::size_t axis = 0; axis < graph.width; ++axis) {
        for (const int sign : {-1, 1}) {
            if (!walk_to_edge(graph, search.key_at_depth(0), axis, sign, seen, plan.box)) return std::nullopt;
        }
    }
    plan.work = plan.box.volume() * (4 + static_cast<double>(changes.size()) / samples);
    return plan;
}

}  // namespace

std::optional<SweepPlan> plan_sweep(Graph& graph, const DepthFirst& search, std::int64_t seen) {
    if (!search.has_seen_only_points()) return std::nullopt;
    Box path(graph.width);
    for (std::size_t depth = 0; depth < search.depth(); ++depth) {
        if (!is_point(search.key_at_depth(depth), graph.width)) return std::nullopt;
        path.include(search.key_at_depth(depth));
    }
    if (!has_filled_a_region(search) && !is_sinking(search, path)) return std::nullopt;
    try {
        return plan_from_samples(graph, search, path, seen);
    } catch (const Error& error) {
        // The walks may stray where an outcome need not go.
        if (error.failure != Failure::Runtime) throw;
        return std::nullopt;
    }
}

}  // namespace grundy
