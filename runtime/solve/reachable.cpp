#include "runtime/solve/reachable.h"

#include "runtime/solve/judge.h"
#include "runtime/solve/refusals.h"

namespace grundy {

Reachable::Reachable(Graph& graph, const Word* root, const Table& answers)
    : graph_(graph), answers_(answers), numbers_(graph.width) {
    keys_.push(root, graph.width);
    numbers_.set(root, found_);
}

bool Reachable::explore(std::size_t positions) {
    with_width(graph_.width, [&](auto width) {
        while (waiting() > 0 && found_ < positions) explore_batch<width>();
    });
    return waiting() == 0;
}

/// Moves are gathered from several positions before any is looked up, so that their cache misses overlap.
template <std::size_t kWidth>
void Reachable::explore_batch() {
    constexpr std::size_t kWordsInBatch = 128, kLookAhead = 8;
    const std::size_t stride = graph_.stride;
    std::size_t moves = 0;
    for (batch_.set_size(0); waiting() > 0 && batch_.size() < kWordsInBatch;) {
        poll_budget();
        const Node node = moves_.size();
        if (waiting() > kLookAhead) answers_.prefetch<kWidth>(key(node + kLookAhead));
        Cell cell = node == 0 ? kUnknownCell : answers_.get<kWidth>(key(node));
        if (cell == kOpenCell) refuse_self_dependence(graph_.position_at(key(node)));
        if (cell == kUnknownCell) {
            const Expansion expansion = graph_.expand(key(node), batch_, kAllMoves);
            if (expansion != Expansion::Moves) cell = Judge::of_verdict(expansion);
        }
        const std::size_t moves_before = moves;
        for (; moves * stride < batch_.size(); ++moves) numbers_.prefetch<kWidth>(&batch_[moves * stride]);
        moves == moves_before ? moves_.add_leaf(cell) : moves_.add_position(moves - moves_before);
    }
    MoveGraph::Move* added = moves_.add_moves(moves);
    for (const Word* move = batch_.begin(); move != batch_.end(); move += stride) {
        poll_budget();
        Cell number = numbers_.get<kWidth>(move);
        if (number == kUnknownCell) {
            keys_.push(move, known_width<kWidth>(graph_.width));
            numbers_.set<kWidth>(move, number = ++found_);
        }
        added++->link = number - 1;
    }
}

MoveGraph Reachable::finish() {
    numbers_ = Table(graph_.width);
    moves_.reverse();
    return std::move(moves_);
}

}  // namespace grundy
