// Hackenbush in which either side may cut every edge.
//
// By the colon principle, an edge with branches of value g on top is worth g + 1. By the fusion principle, the vertices
// of a cycle may be joined into one, which makes each of its edges a loop, worth 1.
//
// The principles give a position's value, but not its moves. Those are found from the ground up: each part that holds
// together by cycles learns by how much its value must change, and then tries all its edges at once.
//
// Cutting an edge of a cycle turns some others into bridges: those that lie on just the same cycles. Together they make
// a ring, with a bead between each two that stays fused whichever of them is cut. A cut opens the ring into two stalks.
#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>

#include "base/budget.h"
#include "stdlib/theorems/drawing.h"

namespace grundy::theorems {
namespace {

using Nimbers = std::vector<std::int64_t>;

/// Numbers that can all be xored with one number, or all be raised by 1, in one step for each binary digit. It is a
/// trie that branches on the lowest digit first.
class RisingNumbers {
public:
    explicit RisingNumbers(int digits) : digits_(digits) {}

    /// Gives a handle for the new number.
    int add_zero() {
        int node = kRoot;
        for (int digit = 0; digit < digits_; ++digit) {
            if (child(node, digit, 0) == kNoChild) {
                child(node, digit, 0) = static_cast<int>(nodes_.size());
                nodes_.push_back({.parent = node});
            }
            node = child(node, digit, 0);
        }
        return node;
    }

    void xor_all(std::int64_t number) { flipped_ ^= number; }

    void raise_all() {
        for (int digit = 0, node = kRoot; digit < digits_ && node != kNoChild; ++digit) {
            std::swap(nodes_[node].children[0], nodes_[node].children[1]);
            node = child(node, digit, 0);  // These numbers carry.
        }
    }

    [[nodiscard]] std::int64_t number_at(int handle) const {
        std::int64_t number = 0;
        for (int node = handle; node != kRoot; node = nodes_[node].parent) {
            number = 2 * number + (nodes_[nodes_[node].parent].children[1] == node ? 1 : 0);
        }
        return number ^ flipped_;
    }

private:
    static constexpr int kRoot = 0, kNoChild = -1;

    struct Node {
        int parent = kRoot;
        std::array<int, 2> children = {kNoChild, kNoChild};
    };

    int& child(int node, int digit, int value) { return nodes_[node].children[(flipped_ >> digit & 1) ^ value]; }

    int digits_;
    std::int64_t flipped_ = 0;  // The trie holds each number xored with this.
    std::vector<Node> nodes_ = {Node()};
};

/// The value of the stalk that ends at each bead, each with an edge below it. The first is the stalk with no beads.
Nimbers stalk_values(const Nimbers& beads) {
    const auto largest = static_cast<std::uint64_t>(std::accumulate(beads.begin(), beads.end(), std::ssize(beads)));
    RisingNumbers stalks(static_cast<int>(std::bit_width(largest)));
    std::vector<int> handles(beads.size());
    for (std::size_t bead = beads.size(); bead-- > 0;) {
        poll_budget();
        handles[bead] = stalks.add_zero();
        stalks.xor_all(beads[bead]);
        stalks.raise_all();
    }
    Nimbers values{0};
    for (const int handle : handles) values.push_back(stalks.number_at(handle));
    return values;
}

struct Ring {
    /// By how much each of its cuts changes the value of the part in which it lies, as an xor.
    [[nodiscard]] Nimbers changes() const {
        const std::int64_t fused = std::accumulate(beads.begin(), beads.end(), std::ssize(edges) % 2, std::bit_xor());
        const Nimbers before = stalk_values(beads), after = stalk_values(Nimbers(beads.rbegin(), beads.rend()));
        Nimbers found;
        for (std::size_t cut = 0; cut < edges.size(); ++cut)
            found.push_back(fused ^ before[cut] ^ after[beads.size() - cut]);
        return found;
    }

    std::vector<int> edges;  // In order around it.
    Nimbers beads;           // The values between them, but for the one that is nearest the ground.
};

/// For each joint, the index of the chord with the highest foot among those that close a cycle through its edge.
std::vector<int> highest_chords(const Drawing& drawing) {
    std::vector<int> order(drawing.chords.size()), highest(drawing.joints.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater(), [&](int chord) { return drawing.chords[chord].foot; });
    // These links lead past the joints that have a chord already.
    std::vector<int> links(drawing.joints.size());
    std::iota(links.begin(), links.end(), 0);
    const auto next_open = [&](int joint) {
        while (links[joint] != joint) joint = links[joint] = links[links[joint]];
        return joint;
    };
    for (const int chord : order) {
        poll_budget();
        for (int joint = next_open(drawing.chords[chord].top); joint > drawing.chords[chord].foot;
             joint = next_open(joint)) {
            highest[joint] = chord;
            links[joint] = drawing.joints[joint].parent;
        }
    }
    return highest;
}

/// Two edges lie on the same cycles just if they have the same highest chord, and as many chords (Johnson, Pearson,
/// Pingali). A chord counts as its own only one.
std::map<std::pair<int, int>, Ring> rings_of(const Drawing& drawing, const Nimbers& values) {
    std::map<std::pair<int, int>, Ring> rings;
    // `above` is the fused value of the edge and of all that lies beyond it in the tree.
    const auto extend = [&](Ring& ring, int edge, std::int64_t above) {
        poll_budget();
        if (!ring.edges.empty()) ring.beads.push_back(values[drawing.tops[ring.edges.back()]] ^ above);
        ring.edges.push_back(edge);
    };
    const std::vector<int> highest = highest_chords(drawing);
    for (int at = 1; at < std::ssize(drawing.joints); ++at) {
        const Drawing::Joint& joint = drawing.joints[at];
        if (joint.chords > 0) extend(rings[{highest[at], joint.chords}], joint.edge, values[at] ^ 1);
    }
    for (int at = 0; at < std::ssize(drawing.chords); ++at) extend(rings[{at, 1}], drawing.chords[at].edge, 1);
    return rings;
}

}  // namespace

Nimbers fused_values(const Drawing& drawing) {
    Nimbers values(drawing.joints.size());
    for (const Drawing::Chord& chord : drawing.chords) values[chord.top] ^= 1;
    for (std::size_t at = values.size() - 1; at > 0; --at) {
        const Drawing::Joint& joint = drawing.joints[at];
        values[joint.parent] ^= joint.value_with(values[at]);
    }
    return values;
}

std::vector<int> cuts_that_leave(const Drawing& drawing, std::int64_t sg) {
    constexpr std::int64_t kNoChangeHelps = -1;
    const Nimbers values = fused_values(drawing);
    std::vector<int> cuts;
    Nimbers needed(values.size(), kNoChangeHelps);  // For each joint, the change that its part needs, as an xor.
    needed[0] = values[0] ^ sg;
    for (std::size_t at = 1; at < values.size(); ++at) {
        const Drawing::Joint& joint = drawing.joints[at];
        if (joint.chords > 0 || needed[joint.parent] == kNoChangeHelps) {
            needed[at] = needed[joint.parent];
        } else if (const std::int64_t branch = (values[at] + 1) ^ needed[joint.parent]; branch > 0) {
            needed[at] = values[at] ^ (branch - 1);
        } else {
            cuts.push_back(joint.edge);
        }
    }
    for (const auto& [key, ring] : rings_of(drawing, values)) {
        const Nimbers changes = ring.changes();
        for (std::size_t cut = 0; cut < changes.size(); ++cut) {
            if (changes[cut] == needed[drawing.tops[ring.edges[cut]]]) cuts.push_back(ring.edges[cut]);
        }
    }
    std::ranges::sort(cuts);
    return cuts;
}

}  // namespace grundy::theorems
