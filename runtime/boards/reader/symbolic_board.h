#pragma once

// Where the run of the rules meets the layout: coordinates as symbols go in, and each offer comes out as local moves.

#include "runtime/boards/reader/read.h"
#include "runtime/boards/reader/trace.h"

namespace grundy::boards {

class SymbolicBoard {
public:
    SymbolicBoard(Trace& trace, const Layout& layout, const Reading& reading, int side, MoveTable& table);

    [[nodiscard]] const Symbols& coordinates() const { return coordinates_; }

    // Each of these holds on the trace's path.
    void offer(std::span<const Symbol> next, const Symbol& gain, Span span);
    void finish(ir::Verdict verdict);

private:
    /// A cell's new state, as a diagram of bools or ints.
    struct Write {
        int cell;
        Node state;
    };

    Symbol symbol_for(const Field& field);
    Symbol row_symbol(const Field& field, int first, int size);

    void write_bits(int coordinate, const Symbol& next);
    void write_members(int coordinate, const Symbol& next);
    void write_items(int coordinate, const Symbol& next);
    void write_row(int coordinate, const Symbol& row, int first, int size);
    void write(int cell, Node state);
    /// Notes that the move leaves the layout under this condition, and says whether that can happen.
    bool strays_if(Node condition);

    void emit(const Cube& tests, Node gain, int& cubes_left);
    /// Adds the change to the move, or else gives another cell on which the new state depends.
    std::optional<int> add_change(const Write& write);

    Trace& trace_;
    const Layout& layout_;
    const Reading& reading_;
    const int side_;
    MoveTable& table_;
    Symbols coordinates_;
    std::vector<Node> contents_;  // What each cell holds before the move: its bit, its guard or its item.

    // Of the present offer.
    std::vector<Write> writes_;
    Node strays_ = kFalse;
    LocalMove move_;
    // Offers in a row often share their path.
    Node covered_ = kFalse;
    std::vector<Cube> cover_;
};

}  // namespace grundy::boards
