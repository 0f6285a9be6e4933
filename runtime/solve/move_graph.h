#pragma once

#include <cstdint>
#include <span>

#include "runtime/tables/buffer.h"
#include "runtime/tables/layout.h"
#include "runtime/tables/prefetch.h"

namespace grundy {

/// Positions numbered from 0, and the moves between them, which can be followed backwards. Add the positions in order,
/// and their moves in order, and then reverse it.
class MoveGraph {
public:
    using Node = std::uint32_t;
    static constexpr std::size_t kMostMoves = UINT32_MAX - 8;

    /// A position whose moves are not followed: its answer is known or is a verdict, or (with kUnknownCell) it has
    /// none.
    struct Leaf {
        Node node;
        Cell cell;
    };

    void add_position(std::size_t moves) { move_counts.push(moves); }
    void add_leaf(Cell cell) {
        leaves.push({static_cast<Node>(size()), cell});
        move_counts.push(0);
    }
    /// Room for where so many moves lead.
    Node* add_moves(std::size_t count) {
        if (targets_.size() + count >= kMostMoves) refuse_size();
        return targets_.extend(count);
    }
    void reverse();

    [[nodiscard]] std::size_t size() const { return move_counts.size(); }
    /// Once for each move to the node.
    [[nodiscard]] std::span<const Node> parents(Node node) const {
        return {parents_.begin() + first_parent_[node], parents_.begin() + first_parent_[node + 1]};
    }
    void prefetch_node(Node node) const { prefetch(&first_parent_[node]); }
    void prefetch_parents(Node node) const { prefetch(parents_.begin() + first_parent_[node]); }

    Buffer<Leaf> leaves;
    Buffer<std::uint32_t> move_counts;

private:
    [[noreturn]] static void refuse_size();

    Buffer<Node> targets_;
    Buffer<std::uint32_t> first_parent_;
    Buffer<Node> parents_;
};

}  // namespace grundy
