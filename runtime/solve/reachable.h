#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "runtime/solve/graph.h"

namespace grundy {

/// The positions that play can reach from a root, numbered from 0, with the moves between them reversed.
class Reachable {
public:
    using Node = std::uint32_t;

    /// `known` gives a position's cell if play need not be followed beyond it, and else kUnknownCell.
    Reachable(Graph& graph, const Word* root, const std::function<Cell(const Word*)>& known);

    [[nodiscard]] std::size_t size() const { return move_counts.size(); }
    [[nodiscard]] const Word* key(Node node) const { return &keys_[node * graph_.width]; }
    /// Once for each move to the node.
    [[nodiscard]] std::span<const Node> parents(Node node) const {
        return {&parents_[first_parent_[node]], &parents_[first_parent_[node + 1]]};
    }
    void prefetch_parents(Node node) const { __builtin_prefetch(&parents_[first_parent_[node]]); }
    void prefetch_node(Node node) const { __builtin_prefetch(&first_parent_[node]); }

    /// A position without moves here: known already, ended by a verdict, or (with kUnknownCell) truly without any.
    struct Leaf {
        Node node;
        Cell cell;
    };
    Buffer<Leaf> leaves;
    Buffer<std::uint32_t> move_counts;

private:
    void explore(const Word* root, const std::function<Cell(const Word*)>& known, Buffer<Node>& targets);
    void reverse(const Buffer<Node>& targets);

    Graph& graph_;
    Buffer<Word> keys_;
    Buffer<std::uint32_t> first_parent_;
    Buffer<Node> parents_;
};

}  // namespace grundy
