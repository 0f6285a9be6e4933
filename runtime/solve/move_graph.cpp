#include "runtime/solve/move_graph.h"

#include <numeric>

#include "lang/diagnostic.h"
#include "runtime/value/budget.h"

namespace grundy {

void MoveGraph::reverse() {
    constexpr std::size_t kLookAhead = 16;
    const std::size_t moves = targets_.size();
    std::fill_n(targets_.extend(2 * kLookAhead), 2 * kLookAhead, 0);
    first_parent_ = Buffer<std::uint32_t>(size() + 1);
    parents_ = Buffer<Node>(moves);
    for (std::size_t move = 0; move < moves; ++move) {
        if (move % 1024 == 0) poll_budget();
        prefetch_node(targets_[move + kLookAhead]);
        ++first_parent_[targets_[move]];
    }
    std::partial_sum(first_parent_.begin(), first_parent_.end(), first_parent_.begin());
    const Node* target = targets_.begin();
    for (Node node = 0; node < size(); ++node) {
        poll_budget();
        for (const Node* const end = target + move_counts[node]; target != end; ++target) {
            prefetch_node(target[2 * kLookAhead]);
            prefetch_parents(target[kLookAhead]);
            parents_[--first_parent_[*target]] = node;
        }
    }
    targets_ = {};
}

void MoveGraph::refuse_size() { throw Error(Failure::Size, "retrograde analysis cannot hold more than 2^32 moves"); }

}  // namespace grundy
