// Andrew's monotone chain. Of many points, those inside the hull of a sample are dropped as they are read: usually
// nearly all of them, which are then neither copied nor sorted.
#include "stdlib/geometry/hull.h"

#include <algorithm>
#include <optional>
#include <span>

#include "base/budget.h"

namespace grundy::geometry {
namespace {

constexpr std::size_t kLeastPointsToSample = 1000;
constexpr std::size_t kPointsSortedPerPoll = 4096;

template <class C>
struct Numbered {
    Point<C> point;
    std::size_t index;

    bool operator<(const Numbered& other) const {
        return point != other.point ? point < other.point : index < other.index;
    }
};

template <class C>
using Chain = std::vector<Numbered<C>>;

template <class C>
void append(Chain<C>& chain, const Numbered<C>& next) {
    if (chain.size() == chain.capacity()) reserve_memory(2 * chain.size(), sizeof next);
    chain.push_back(next);
}

template <class C>
void sort_with_polls(std::span<Numbered<C>> points) {
    poll_budget();
    if (points.size() <= kPointsSortedPerPoll) return std::sort(points.begin(), points.end());
    const std::size_t half = points.size() / 2;
    std::nth_element(points.begin(), points.begin() + half, points.end());
    sort_with_polls(points.first(half));
    sort_with_polls(points.subspan(half));
}

// The two sides of a hull, each from the least point to the greatest.
template <class C>
class Sides {
public:
    Sides(Chain<C> points, Collinear collinear) {
        sort_with_polls<C>(points);
        const auto same_place = [](const auto& a, const auto& b) { return a.point == b.point; };
        points.erase(std::unique(points.begin(), points.end(), same_place), points.end());
        lower_ = side(points, 1, collinear);
        upper_ = side(points, -1, collinear);
    }

    bool strictly_contain(const Point<C>& p) const {
        return lower_.front().point.x < p.x && p.x < lower_.back().point.x && side_of(lower_, p) > 0 &&
               side_of(upper_, p) < 0;
    }

    std::vector<std::size_t> counter_clockwise() const {
        std::vector<std::size_t> indices;
        for (const Numbered<C>& corner : lower_) indices.push_back(corner.index);
        // The sides share an inner point only when they are the same line.
        if (upper_.size() <= 2 || upper_[1].index == lower_[1].index) return indices;
        for (std::size_t i = upper_.size() - 2; i > 0; --i) indices.push_back(upper_[i].index);
        return indices;
    }

private:
    static Chain<C> side(const Chain<C>& sorted, int turn, Collinear collinear) {
        const int least_turn = collinear == Collinear::kKeep ? 0 : 1;
        Chain<C> chain;
        for (const Numbered<C>& next : sorted) {
            poll_budget();
            while (chain.size() >= 2 &&
                   turn * orientation(chain.end()[-2].point, chain.back().point, next.point) < least_turn) {
                chain.pop_back();
            }
            append(chain, next);
        }
        return chain;
    }

    // The side of the chain that p lies on. Unlike std::partition_point, this search compiles without branches.
    static int side_of(const Chain<C>& chain, const Point<C>& p) {
        const Numbered<C>* from = chain.data();
        for (std::size_t edges = chain.size() - 1; edges > 1; edges -= edges / 2) {
            from += edges / 2 * (from[edges / 2].point.x < p.x);
        }
        return orientation(from[0].point, from[1].point, p);
    }

    Chain<C> lower_;
    Chain<C> upper_;
};

template <class C>
Sides<C> hull_of_sample(const Points<C>& points) {
    const auto stride = static_cast<std::size_t>(std::sqrt(points.size) / 4);
    Chain<C> sample;
    for (std::size_t i = 0; i < points.size; i += stride) sample.push_back({points.at(i), i});
    return {std::move(sample), Collinear::kDrop};
}

}  // namespace

template <class Coordinate>
std::vector<std::size_t> convex_hull(const Points<Coordinate>& points, Collinear collinear) {
    std::optional<Sides<Coordinate>> sample;
    if (points.size >= kLeastPointsToSample) sample = hull_of_sample(points);
    Chain<Coordinate> candidates;
    for (std::size_t i = 0; i < points.size; ++i) {
        const Point<Coordinate> point = points.at(i);
        if (!sample || !sample->strictly_contain(point)) append(candidates, {point, i});
    }
    return Sides<Coordinate>(std::move(candidates), collinear).counter_clockwise();
}

template std::vector<std::size_t> convex_hull(const Points<Small>&, Collinear);
template std::vector<std::size_t> convex_hull(const Points<Real>&, Collinear);

}  // namespace grundy::geometry
