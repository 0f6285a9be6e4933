#include "runtime/solve/retrograde.h"

#include <algorithm>

#include "runtime/solve/reachable.h"
#include "runtime/solve/refusals.h"

namespace grundy {
namespace {

using Node = Reachable::Node;

/// Keeps a cell open, so that rules which ask about its position are caught.
class OpenCell {
public:
    OpenCell(Table& table, const Word* key) : table_(table), key_(key) { table.set(key, kOpenCell); }
    ~OpenCell() {
        if (table_.get(key_) == kOpenCell) table_.set(key_, kUnknownCell);
    }
    OpenCell(const OpenCell&) = delete;
    OpenCell& operator=(const OpenCell&) = delete;

private:
    Table& table_;
    const Word* key_;
};

class BackwardPass {
public:
    BackwardPass(Reachable& graph, Table& table, bool counts_moves)
        : graph_(graph), table_(table), unsettled_moves_(graph.move_counts), move_length_(counts_moves ? 1 : 0) {}

    /// Positions are settled in order of remoteness, so a win takes its quickest move and a loss its slowest.
    void run() {
        auto& leaves = graph_.leaves;
        if (move_length_ != 0) {
            std::sort(leaves.begin(), leaves.end(), [](const auto& a, const auto& b) { return a.cell < b.cell; });
        }
        std::size_t leaf = 0, next = 0;
        while (leaf < leaves.size() || next < settled_.size()) {
            poll_budget();
            const bool leaf_is_next =
                next == settled_.size() ||
                (leaf < leaves.size() && ending_in(leaves[leaf].cell).moves <= ending_in(settled_[next].cell).moves);
            if (next + 16 < settled_.size()) {
                graph_.prefetch_node(settled_[next + 16].node);
                graph_.prefetch_parents(settled_[next + 8].node);
            }
            pass_to_parents(leaf_is_next ? leaves[leaf++] : settled_[next++]);
        }
        write_answers();
    }

private:
    void pass_to_parents(Reachable::Leaf child) {
        const Ending ending = ending_in(child.cell);
        if (ending.outcome == Outcome::D) return;
        const bool wins = ending.outcome == Outcome::P;
        for (const Node parent : graph_.parents(child.node)) {
            std::uint32_t& unsettled = unsettled_moves_[parent];
            if (unsettled == 0) continue;
            unsettled = wins ? 0 : unsettled - 1;
            if (unsettled != 0) continue;
            settled_.push({parent, ending_cell({wins ? Outcome::N : Outcome::P, ending.moves + move_length_})});
        }
    }

    void write_answers() {
        const auto write = [&](Node node, Cell cell) {
            poll_budget();
            table_.set(graph_.key(node), cell);
        };
        for (const auto& [node, cell] : graph_.leaves) write(node, cell);
        for (std::size_t i = 0; i < settled_.size(); ++i) {
            if (i + 8 < settled_.size()) __builtin_prefetch(graph_.key(settled_[i + 8].node));
            write(settled_[i].node, settled_[i].cell);
        }
        for (Node node = 0; node < graph_.size(); ++node) {
            if (unsettled_moves_[node] != 0) write(node, kDrawCell);
        }
    }

    Reachable& graph_;
    Table& table_;
    Buffer<std::uint32_t>& unsettled_moves_;  // 0 once the position is settled.
    std::uint64_t move_length_;
    Buffer<Reachable::Leaf> settled_;
};

}  // namespace

void solve_by_retrograde_analysis(Graph& graph, Table& table, Judge& judge, const Word* root) {
    const OpenCell open(table, root);
    Reachable reachable(graph, root, [&](const Word* key) {
        const Cell cell = table.get(key);
        if (cell == kOpenCell) refuse_self_dependence(graph.position_at(key));
        return cell;
    });
    const Cell without_moves = judge.of_moves(nullptr, nullptr);
    for (Reachable::Leaf& leaf : reachable.leaves) {
        if (leaf.cell == kUnknownCell) leaf.cell = without_moves;
    }
    BackwardPass(reachable, table, is_remoteness(judge.measure)).run();
}

}  // namespace grundy
