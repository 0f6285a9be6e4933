// Hackenbush in which some edges belong to one side.
//
// Branches at one vertex add, and a bridge with branches on top is the ordinal sum of its own value (1, -1 or *) and
// theirs. That covers trees, loops, and any branch in which no edge has a side.
#include <algorithm>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/value/forms/store.h"
#include "stdlib/theorems/drawing.h"

namespace grundy::theorems {
namespace {

using forms::Dyadic;
using forms::Form;

/// The branches at one joint so far. The store keeps every form for good, and each number in a deep tree is as long as
/// the tree is deep, so numbers stay out of it.
struct Branches {
    [[nodiscard]] Form value(forms::Store& store) const { return store.add(store.number(number), rest); }

    void add_edge(int side, const Branches& top, forms::Store& store) {
        if (side != 0 && top.rest == Form::Zero) {
            number = number + forms::ordinal_sum_of_numbers(side, top.number);
        } else {
            const Form edge = side != 0 ? store.number(side) : store.nimber(1);
            rest = store.add(rest, store.ordinal_sum(edge, top.value(store)));
        }
    }

    Dyadic number;
    Form rest = Form::Zero;
};

/// For each joint, whether its edge or any that it holds up has a side. The ground counts as having one.
std::vector<bool> coloured_joints(const Drawing& drawing) {
    std::vector<bool> is_coloured(drawing.joints.size());
    is_coloured[0] = true;
    for (std::size_t edge = 0; edge < drawing.sides.size(); ++edge) {
        if (drawing.sides[edge] != 0 && drawing.tops[edge] != Drawing::kFallen) is_coloured[drawing.tops[edge]] = true;
    }
    for (std::size_t at = is_coloured.size() - 1; at > 0; --at) {
        if (is_coloured[at]) is_coloured[drawing.joints[at].parent] = true;
    }
    return is_coloured;
}

}  // namespace

std::optional<Form> value_by_ordinal_sums(const Drawing& drawing, forms::Store& store) {
    const std::vector<bool> is_coloured = coloured_joints(drawing);
    for (std::size_t at = 1; at < is_coloured.size(); ++at) {
        if (is_coloured[at] && drawing.joints[at].chords > 0) return std::nullopt;
    }
    // Numbers would start anew if the turn ended. Other forms may take far longer, but the store remembers them.
    std::optional<Attempt::Reprieve> has_only_numbers;
    if (std::ranges::count(drawing.sides, 0) == 0) has_only_numbers.emplace();

    const std::vector<std::int64_t> fused = fused_values(drawing);
    std::vector<Branches> branches(drawing.joints.size());
    for (const Drawing::Chord& loop : drawing.chords) {
        if (is_coloured[loop.top]) branches[loop.top].add_edge(drawing.sides[loop.edge], {}, store);
    }
    for (std::size_t at = branches.size() - 1; at > 0; --at) {
        poll_budget();
        const Drawing::Joint& joint = drawing.joints[at];
        Branches& below = branches[joint.parent];
        if (is_coloured[at]) {
            below.add_edge(drawing.sides[joint.edge], std::exchange(branches[at], {}), store);
        } else if (is_coloured[joint.parent]) {
            below.rest = store.add(below.rest, store.nimber(joint.value_with(fused[at])));
        }
    }
    return branches[0].value(store);
}

}  // namespace grundy::theorems
