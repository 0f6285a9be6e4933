// Andrew's monotone chain.

#include <algorithm>
#include <cstdio>
#include <vector>

#include "size.h"

namespace {

struct Spot {
    long x, y;
    bool operator<(const Spot& other) const { return x != other.x ? x < other.x : y < other.y; }
};

long turn(Spot from, Spot via, Spot to) {
    return (via.x - from.x) * (to.y - from.y) - (via.y - from.y) * (to.x - from.x);
}

/// Adds one side of the hull, without its last corner.
template <class Iterator>
void add_chain(Iterator spot, Iterator end, std::vector<Spot>& corners) {
    for (const std::size_t fixed = corners.size() + 1; spot != end; ++spot) {
        while (corners.size() > fixed && turn(corners.end()[-2], corners.back(), *spot) <= 0) corners.pop_back();
        corners.push_back(*spot);
    }
    corners.pop_back();
}

}  // namespace

int main(int argc, char** argv) {
    const long count = size_argument(argc, argv, 2'000'000);
    std::vector<Spot> spots, corners;
    for (long k = 1; k <= count; ++k) spots.push_back({7919 * k * k % 1000000007, k * k % 999999937 * k % 999999937});
    std::sort(spots.begin(), spots.end());
    add_chain(spots.begin(), spots.end(), corners);
    add_chain(spots.rbegin(), spots.rend(), corners);
    long twice_area = 0;
    for (std::size_t k = 1; k + 1 < corners.size(); ++k) twice_area += turn(corners[0], corners[k], corners[k + 1]);
    std::printf("%zu %ld\n", corners.size(), twice_area);
}
