#include "runtime/solve/backward_pass.h"

#include <algorithm>

#include "runtime/value/budget.h"

namespace grundy {

BackwardPass::BackwardPass(MoveGraph graph, Judge& judge) : graph_(std::move(graph)) {
    if (is_remoteness(judge.measure)) lengths_ = Buffer<std::uint64_t>(graph_.size());
    const Cell without_moves = judge.of_moves(nullptr, nullptr);
    for (auto& [node, cell] : graph_.leaves) {
        poll_budget();
        if (cell == kUnknownCell) cell = without_moves;
        if (cell != kOpenCell) {
            settle(node, ending_in(cell));
        } else {
            graph_.move_counts[node] = kInDoubt;
            queue_.push(node);
        }
    }
    spread_doubt();
    settle_all();
}

void BackwardPass::spread_doubt() {
    for (std::size_t next = 0; next < queue_.size(); ++next) {
        poll_budget();
        for (const Node parent : graph_.parents(queue_[next])) {
            if (std::exchange(graph_.move_counts[parent], kInDoubt) != kInDoubt) queue_.push(parent);
        }
    }
    queue_.set_size(0);
}

/// Positions are settled in order of remoteness, so a win takes its quickest move and a loss its slowest.
void BackwardPass::settle_all() {
    constexpr std::size_t kLookAhead = 8;
    const auto& leaves = graph_.leaves;
    const auto is_quicker = [](const MoveGraph::Leaf& left, const MoveGraph::Leaf& right) {
        poll_budget();
        return left.cell < right.cell;
    };
    if (!lengths_.empty()) std::sort(leaves.begin(), leaves.end(), is_quicker);
    std::size_t leaf = 0, next = 0;
    while (leaf < leaves.size() || next < queue_.size()) {
        poll_budget();
        if (next + 2 * kLookAhead < queue_.size()) {
            graph_.prefetch_node(queue_[next + 2 * kLookAhead]);
            graph_.prefetch_parents(queue_[next + kLookAhead]);
            prefetch(&graph_.move_counts[queue_[next + kLookAhead]]);
        }
        const bool leaf_is_next =
            next == queue_.size() || (leaf < leaves.size() && length_of(leaves[leaf].node) <= length_of(queue_[next]));
        pass_to_parents(leaf_is_next ? leaves[leaf++].node : queue_[next++]);
    }
}

void BackwardPass::settle(Node node, Ending ending) {
    graph_.move_counts[node] = kSettled + static_cast<std::uint32_t>(ending.outcome);
    if (!lengths_.empty()) lengths_[node] = ending.moves;
}

void BackwardPass::pass_to_parents(Node child) {
    const std::uint32_t outcome = graph_.move_counts[child] - kSettled;
    if (outcome >= static_cast<std::uint32_t>(Outcome::D)) return;
    const bool wins = outcome == static_cast<std::uint32_t>(Outcome::P);
    for (const Node parent : graph_.parents(child)) {
        std::uint32_t& unsettled = graph_.move_counts[parent];
        if (unsettled >= kSettled || (!wins && --unsettled > 0)) continue;
        settle(parent, {wins ? Outcome::N : Outcome::P, length_of(child) + 1});
        queue_.push(parent);
    }
}

}  // namespace grundy
