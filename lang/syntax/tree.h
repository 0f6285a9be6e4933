#pragma once

// The syntax tree. All nodes have one shape; the comment on each kind lists its children.
//
// Whatever can be long is flat (`a + b + ...`, `a[i][j]...`, `else if` chains), so a tree is only as deep as its
// brackets and blocks, and every pass may recurse on it.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace grundy::syntax {

enum class Kind : std::uint8_t {
    // Leaves, which mean what their text says.
    Name,
    Self,
    Number,
    String,
    True,
    False,
    None,
    Operator,
    Side,    // `left` or `right`, as the condition of an If
    Absent,  // stands for a child that was left out

    // Expressions.
    FormatString,   // FormatText or Placeholder...
    FormatText,     // a leaf
    Placeholder,    // expression, Echo?, FormatString? (the format)
    Echo,           // a leaf: the `=` of f"{x=}"
    Group,          // expression
    Tuple,          // item...: a list without square brackets
    List,           // item..., or one Comprehension
    Braces,         // item..., Pair..., or one Comprehension
    Spread,         // expression: the item `*xs`
    Pair,           // key, value
    Comprehension,  // item, ForClause, ForClause or IfClause...; a generator unless it stands in a List or Braces
    ForClause,      // target, iterable
    IfClause,       // condition
    Lambda,         // Parameters, expression
    Conditional,    // (value, condition)..., value
    Or,             // operand...
    And,            // operand...
    Not,            // operand
    Comparison,     // operand, (Operator, operand)...
    Range,          // start, Operator, end or Absent, step?
    Binary,         // operand, (Operator, operand)...: of one precedence, applied from the left
    Unary,          // Operator, operand
    Power,          // operand...: applied from the right
    Postfix,        // operand, Call or Index or Field...
    Call,           // item or Keyword...
    Keyword,        // Name, expression
    Index,          // expression or Slice
    Slice,          // start or Absent, stop or Absent, step or Absent
    Field,          // Name

    // Statements. An expression may stand for one too.
    Block,         // statement...
    Assignment,    // (target, Operator)..., value
    If,            // (condition, Block)..., Block?
    While,         // condition, Block, Block?
    For,           // target, iterable, Block, Block?
    Break,         //
    Continue,      //
    Return,        // expression?
    Assert,        // condition, message?
    Global,        // Name...
    Import,        // String
    Param,         // Name, default?
    Result,        // Name, expression
    Function,      // Name, Parameters, Block or expression
    MemoFunction,  // the same
    Game,          // Name, Parameters?, Parameters (the coordinates), Block
    Parameters,    // Parameter...
    Parameter,     // Name, Bound?, Default?
    Bound,         // expression
    Default,       // expression

    // Rules, and their clauses.
    Take,         // AmountName?, Amounts, From?, Split?, IfClause?, Then?, Gain?, Again?, Label?
    Multiply,     // AmountName?, Amounts, IfClause?, Then?, Gain?, Again?, Label?
    Move,         // Destination, then ForClause or IfClause... on either side of Gain?, Again?, Label?
    Leave,        // the same
    End,          // IfClause?
    Win,          // the same
    Lose,         // the same
    Draw,         // the same
    AmountName,   // Name
    Amounts,      // expression
    From,         // Together...: the alternatives
    Together,     // expression or AnyElement...: the piles that lose the same amount
    AnyElement,   // expression
    Split,        // expression, Unequal?
    Unequal,      //
    Then,         // Assignment...
    Gain,         // expression
    Again,        // expression
    Label,        // expression
    Destination,  // item...
};

struct Node {
    Kind kind = Kind::Absent;
    std::string_view text;  // a view of the source, which also gives the node's place
    std::span<const Node> children;

    bool is(Kind other) const { return kind == other; }
    bool is_expression() const { return kind < Kind::Block; }
    std::size_t size() const { return children.size(); }
    const Node& operator[](std::size_t index) const { return children[index]; }
    const Node& back() const { return children.back(); }

    /// The first child of this kind, or null.
    const Node* find(Kind wanted) const {
        for (const Node& child : children) {
            if (child.is(wanted)) return &child;
        }
        return nullptr;
    }

    /// Whether this node, or any inside it, passes the test.
    template <class Test>
    bool holds(const Test& passes) const {
        return passes(*this) ||
               std::any_of(children.begin(), children.end(), [&](const Node& child) { return child.holds(passes); });
    }
    bool holds(Kind wanted) const {
        return holds([wanted](const Node& node) { return node.is(wanted); });
    }
    /// Whether this Name stands anywhere in the node.
    bool mentions(std::string_view name) const {
        return holds([name](const Node& node) { return node.is(Kind::Name) && node.text == name; });
    }

    /// This node without any parentheses around it.
    const Node& ungrouped() const { return is(Kind::Group) ? back().ungrouped() : *this; }
};

/// Owns the nodes of one source text, which must outlive it.
struct Tree {
    std::unique_ptr<std::pmr::monotonic_buffer_resource> memory;
    Node root;  // a Block
};

}  // namespace grundy::syntax
