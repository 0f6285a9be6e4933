#include "runtime/solve/reachable.h"

#include "lang/diagnostic.h"
#include "runtime/solve/judge.h"
#include "runtime/tables/table.h"

namespace grundy {

Reachable::Reachable(Graph& graph, const Word* root, const std::function<Cell(const Word*)>& known) : graph_(graph) {
    Buffer<Node> targets;
    explore(root, known, targets);
    reverse(targets);
}

void Reachable::explore(const Word* root, const std::function<Cell(const Word*)>& known, Buffer<Node>& targets) {
    // Moves are gathered from several positions before any is looked up, so that their cache misses overlap.
    constexpr std::size_t kWordsInBatch = 128;
    Table numbers(graph_.width);  // Each node's number, plus 1.
    Buffer<Word> moves;
    std::size_t found = 1;
    keys_.push(root, graph_.width);
    numbers.set(root, found);

    for (Node node = 0; node < found;) {
        for (moves.set_size(0); node < found && moves.size() < kWordsInBatch; ++node) {
            poll_budget();
            const std::size_t size_before = moves.size();
            Cell cell = node == 0 ? kUnknownCell : known(key(node));
            if (cell == kUnknownCell) {
                const Expansion expansion = graph_.expand(key(node), moves, kAllMoves);
                if (expansion != Expansion::Moves) cell = Judge::of_verdict(expansion);
            }
            std::uint32_t count = 0;
            for (std::size_t at = size_before; at < moves.size(); at += graph_.stride, ++count) {
                numbers.prefetch(&moves[at]);
            }
            move_counts.push(count);
            if (count == 0) leaves.push({node, cell});
        }
        if (targets.size() + moves.size() >= UINT32_MAX) {
            throw Error(Failure::Size, "retrograde analysis cannot hold more than 2^32 moves");
        }
        for (const Word* move = moves.begin(); move != moves.end(); move += graph_.stride) {
            Cell number = numbers.get(move);
            if (number == kUnknownCell) {
                poll_budget();
                keys_.push(move, graph_.width);
                numbers.set(move, number = ++found);
            }
            targets.push(number - 1);
        }
    }
}

void Reachable::reverse(const Buffer<Node>& targets) {
    constexpr std::size_t kLookAhead = 16;
    first_parent_ = Buffer<std::uint32_t>(size() + 1);
    parents_ = Buffer<Node>(targets.size());
    for (const Node target : targets) {
        poll_budget();
        ++first_parent_[target];
    }
    for (std::size_t node = 0; node < size(); ++node) first_parent_[node + 1] += first_parent_[node];
    std::size_t move = 0;
    for (Node node = 0; node < size(); ++node) {
        poll_budget();
        for (std::uint32_t i = 0; i < move_counts[node]; ++i, ++move) {
            if (move + kLookAhead < targets.size()) prefetch_node(targets[move + kLookAhead]);
            parents_[--first_parent_[targets[move]]] = node;
        }
    }
}

}  // namespace grundy
