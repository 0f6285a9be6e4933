#include "runtime/solve/loopy_values.h"

#include <algorithm>

#include "runtime/solve/reachable.h"

namespace grundy {
namespace {

constexpr Cell kEndlessCell = kFirstAnswer, kFirstValueCell = kFirstAnswer + 1;

/// Gives `value` to every unlabelled position that earns it, and marks endless those that can now earn none. The
/// graph's move counts are kept as those of the moves to positions without a value.
void label_level(MoveGraph& graph, Buffer<Cell>& labels, std::uint64_t value) {
    using Node = MoveGraph::Node;
    Buffer<bool> reaches_value(graph.size());
    Buffer<std::uint32_t> unanswered_moves;
    unanswered_moves.push(graph.move_counts.begin(), graph.size());

    Buffer<Node> earned, answered;
    for (Node node = 0; node < graph.size(); ++node) {
        poll_budget();
        earned.push_if(labels[node] == kUnknownCell && unanswered_moves[node] == 0, node);
    }
    while (!earned.empty()) {
        for (const Node node : earned) labels[node] = kFirstValueCell + value;
        graph.drain_parents(earned, [&](Node parent) {
            --graph.move_counts[parent];
            answered.push_if(!std::exchange(reaches_value[parent], true) && labels[parent] < kFirstValueCell, parent);
        });
        graph.drain_parents(answered, [&](Node parent) {
            earned.push_if(--unanswered_moves[parent] == 0 && labels[parent] == kUnknownCell, parent);
        });
    }

    for (Node node = 0; node < graph.size(); ++node) {
        if (labels[node] == kUnknownCell && !reaches_value[node]) labels[node] = kEndlessCell;
    }
}

}  // namespace

std::optional<std::uint64_t> LoopyValues::value_of(const Word* key) {
    if (table_.get(key) == kUnknownCell) label_all_from(key);
    const Cell cell = table_.get(key);
    return cell == kEndlessCell ? std::nullopt : std::optional(cell - kFirstValueCell);
}

void LoopyValues::label_all_from(const Word* root) {
    const Table no_answers(graph_.width);
    Reachable reachable(graph_, root, no_answers);
    reachable.explore();
    MoveGraph graph = reachable.finish();
    Buffer<Cell> labels(graph.size());
    for (std::uint64_t value = 0; std::find(labels.begin(), labels.end(), kUnknownCell) != labels.end(); ++value) {
        label_level(graph, labels, value);
    }
    for (Reachable::Node node = 0; node < graph.size(); ++node) {
        poll_budget();
        table_.set(reachable.key(node), labels[node]);
    }
}

}  // namespace grundy
