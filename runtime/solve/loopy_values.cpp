#include "runtime/solve/loopy_values.h"

#include <algorithm>

#include "runtime/solve/reachable.h"

namespace grundy {
namespace {

constexpr Cell kEndlessCell = kFirstAnswer, kFirstValueCell = kFirstAnswer + 1;

/// Gives `value` to every unlabelled position that earns it, and marks endless those that can now earn none.
void label_level(const MoveGraph& graph, Buffer<Cell>& labels, std::uint64_t value) {
    using Node = MoveGraph::Node;
    const auto has_no_value = [&](Node node) { return labels[node] < kFirstValueCell; };
    Buffer<bool> reaches_value(graph.size());
    Buffer<std::uint32_t> unanswered_moves(graph.size());
    for (Node node = 0; node < graph.size(); ++node) {
        poll_budget();
        if (!has_no_value(node)) continue;
        for (const Node parent : graph.parents(node)) ++unanswered_moves[parent];
    }

    Buffer<Node> earned;
    for (Node node = 0; node < graph.size(); ++node) {
        if (labels[node] == kUnknownCell && unanswered_moves[node] == 0) earned.push(node);
    }
    for (std::size_t next = 0; next < earned.size(); ++next) {
        poll_budget();
        for (const Node parent : graph.parents(earned[next])) {
            if (std::exchange(reaches_value[parent], true) || !has_no_value(parent)) continue;
            for (const Node grandparent : graph.parents(parent)) {
                if (--unanswered_moves[grandparent] == 0 && labels[grandparent] == kUnknownCell)
                    earned.push(grandparent);
            }
        }
    }

    for (const Node node : earned) labels[node] = kFirstValueCell + value;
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
    const MoveGraph graph = reachable.finish();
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
