#pragma once

// One run of the rules on a symbolic board: the positions for which it is running just now, and operations on symbols.
//
// A symbol needs to be right only on the present path. Where an operation raises an error, that is noted as a hazard,
// and from then on nothing needs to be right at those positions. They are not taken out of the path, since that would
// make every later move seem to read their cells.

#include <functional>
#include <optional>
#include <span>
#include <utility>

#include "runtime/boards/reader/symbol.h"

namespace grundy::boards {

/// Thrown where every position on the path has met a hazard.
struct DeadEnd {};

class Trace : public Diagrams {
public:
    /// The real operation. It may move from its operands.
    using Concrete = std::function<Value(std::span<Value>)>;
    /// The same operation on symbols, for the forms that it knows.
    using Model = std::function<std::optional<Symbol>(const Symbols&)>;
    using Cases = std::vector<std::pair<Node, Symbol>>;

    using Diagrams::Diagrams;

    Node path = kTrue;
    std::vector<Cube> hazards;
    /// Whether the coordinates are all ints, and no bit operator has been applied to them so far.
    bool is_arithmetic = false;

    bool is_possible(Node condition) { return both(path, condition) != kFalse; }
    void add_hazard(Node condition);
    /// The same, and throws DeadEnd if that leaves nothing of the path.
    void fail_if(Node condition);

    /// Uses the model if it fits, and otherwise the real operation on each combination of values.
    Symbol apply(Symbols operands, const Concrete& concrete, const Model& model = {});
    Symbol merge(Node condition, const Symbol& yes, const Symbol& no);
    /// Each value of a diagram, or each side of a Choice, with the condition for it.
    Cases cases_of(const Symbol& symbol);
    /// Calls `work` for each case that is possible, on the path narrowed to it, and merges the results.
    Symbol by_cases(const Symbol& symbol, const std::function<Symbol(const Symbol&)>& work);

    [[nodiscard]] Symbol symbol_of(Node node) const { return is_leaf(node) ? Symbol(value(node)) : Symbol(node); }
    /// It throws Unreadable for a compound that depends on more than a few cells.
    Node diagram_of(const Symbol& symbol);
    Node truth_of(const Symbol& symbol);
    /// Starts from `first`, and takes `step(total, item)` for each item that is there.
    Node fold(const std::vector<Item>& items, const Value& first, const Concrete& step);
    /// Of the items that are there.
    Node sum(const std::vector<Item>& items);
    /// Replaces the leaf by some other one. Requires that there is another.
    Node without_leaf(Node node, Node leaf);

private:
    Node attempt(const Concrete& concrete, std::span<Value> operands);
    Symbol on_leaves(const Symbols& operands, const Concrete& concrete);
    Node without_failures(Node node);
};

}  // namespace grundy::boards
