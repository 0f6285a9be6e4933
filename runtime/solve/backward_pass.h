#pragma once

#include "runtime/solve/judge.h"
#include "runtime/solve/move_graph.h"

namespace grundy {

/// Works back from where play ends: a position with a move to a P position is N, one whose moves all lead to N
/// positions is P, and whatever that never settles is a draw. A leaf with kOpenCell is one of which nothing is known,
/// and no position that can reach it gets an answer.
class BackwardPass {
public:
    using Node = MoveGraph::Node;

    /// Requires a reversed graph, and a judge of outcomes or remoteness.
    BackwardPass(MoveGraph graph, Judge& judge);

    /// kUnknownCell if it has no answer.
    [[nodiscard]] Cell cell_of(Node node) const {
        const std::uint32_t state = graph_.move_counts[node];
        if (state == kInDoubt) return kUnknownCell;
        if (state < kSettled) return kDrawCell;
        return ending_cell({static_cast<Outcome>(state - kSettled), length_of(node)});
    }

private:
    // A position's count of moves falls as they are found to lose, and then gives way to one of these.
    static constexpr std::uint32_t kSettled = MoveGraph::kMostMoves;  // Plus the Outcome.
    static constexpr std::uint32_t kInDoubt = kSettled + 3;

    void spread_doubt();
    void settle_all();
    void settle(Node node, Ending ending);
    void pass_to_parents(Node child);
    [[nodiscard]] std::uint64_t length_of(Node node) const { return lengths_.empty() ? 0 : lengths_[node]; }

    MoveGraph graph_;
    Buffer<std::uint64_t> lengths_;  // Of play from each position; empty for outcomes.
    Buffer<Node> queue_;
};

}  // namespace grundy
