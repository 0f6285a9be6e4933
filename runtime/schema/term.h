#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/value/numbers/integer.h"

namespace grundy::schema {

/// Each means what it does in scripts, so division rounds down. An operation's operands are ints unless its comment
/// says otherwise: a bool that a script uses as a number appears as If(b, 1, 0).
enum class Op : std::uint8_t {
    Constant,   // An int or a bool. Only where a comment says so is it any other value.
    Parameter,  // Of a family.
    Axis,       // One int of the position.
    Variable,   // Of a loop.

    // These give ints. Those from Add to Gcd have two operands, and the next four have one.
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Modulo,
    Power,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Min,
    Max,
    Gcd,
    Abs,
    Isqrt,
    Popcount,
    BitLength,
    Index,      // A Constant list of ints, and an index, which may count from the end.
    If,         // A condition and two ints.
    Automaton,  // The library's `automaton`: a Constant system, a Constant table that suits it, and ints.

    // These give bools.
    Equal,
    LessEqual,  // `a < b` appears as a + 1 <= b.
    In,         // An int, and a Constant set of ints or endless set. A range becomes comparisons.
    Not,        // Of an Equal or an In.
    And,        // Of two or more conditions.
    Or,
};

/// An immutable expression; copies share it.
class Term {
public:
    Term(std::int64_t number = 0) : Term(Value::integer(number)) {}
    Term(const Integer& number) : Term(number.value()) {}
    explicit Term(Value constant);
    static Term truth(bool truth) { return Term(Value::boolean(truth)); }
    static Term parameter(int index) { return {Op::Parameter, index, {}}; }
    static Term axis(int index) { return {Op::Axis, index, {}}; }
    static Term variable(int index) { return {Op::Variable, index, {}}; }

    [[nodiscard]] Op op() const;
    [[nodiscard]] std::span<const Term> operands() const;
    [[nodiscard]] const Term& operator[](std::size_t operand) const { return operands()[operand]; }
    /// Of a Constant.
    [[nodiscard]] const Value& value() const;
    /// Of a Parameter, an Axis or a Variable.
    [[nodiscard]] int index() const;

    [[nodiscard]] bool is_constant() const { return op() == Op::Constant; }
    [[nodiscard]] bool is_true() const { return is_constant() && value().as_bool(); }
    [[nodiscard]] bool is_false() const { return is_constant() && value().is_bool() && !value().as_bool(); }
    [[nodiscard]] bool is_condition() const { return op() >= Op::Equal || (is_constant() && value().is_bool()); }
    /// Whether this operation occurs anywhere in it. O(1).
    [[nodiscard]] bool uses(Op op) const;
    [[nodiscard]] bool contains(const Term& part) const;
    /// How many nodes it has when written out.
    [[nodiscard]] std::size_t size() const;

    /// Whether one is a copy of the other. O(1).
    [[nodiscard]] bool is_same(const Term& other) const { return node_ == other.node_; }
    /// By structure, not by meaning. The conditions themselves are built by equals() and at_most().
    friend std::strong_ordering operator<=>(const Term& a, const Term& b);
    friend bool operator==(const Term& a, const Term& b) { return std::is_eq(a <=> b); }

private:
    friend Term make_term(Op op, std::vector<Term> operands);
    Term(Op op, int index, std::vector<Term> operands);

    struct Node;
    std::shared_ptr<const Node> node_;
};

using Terms = std::vector<Term>;

/// Folds constants and identities such as x + 0, so the result may have another Op. Not moves inward.
Term make_term(Op op, Terms operands);

inline Term operator+(const Term& a, const Term& b) { return make_term(Op::Add, {a, b}); }
inline Term operator-(const Term& a, const Term& b) { return make_term(Op::Subtract, {a, b}); }
inline Term operator*(const Term& a, const Term& b) { return make_term(Op::Multiply, {a, b}); }
inline Term operator/(const Term& a, const Term& b) { return make_term(Op::FloorDivide, {a, b}); }
inline Term operator%(const Term& a, const Term& b) { return make_term(Op::Modulo, {a, b}); }
inline Term operator!(const Term& a) { return make_term(Op::Not, {a}); }
inline Term equals(const Term& a, const Term& b) { return make_term(Op::Equal, {a, b}); }
inline Term at_most(const Term& a, const Term& b) { return make_term(Op::LessEqual, {a, b}); }
inline Term at_least(const Term& a, const Term& b) { return at_most(b, a); }
inline Term all_of(Terms conditions) { return make_term(Op::And, std::move(conditions)); }
inline Term any_of(Terms conditions) { return make_term(Op::Or, std::move(conditions)); }
inline Term if_else(const Term& condition, const Term& a, const Term& b) {
    return make_term(Op::If, {condition, a, b});
}

/// Whether `item` is one of first, first + step, ... as far as `last`, if there is one. A step that is not a Constant
/// must be positive.
Term is_in_range(const Term& item, const Term& first, const std::optional<Term>& last, const Term& step);

/// The operands of an And; none for true; else just the condition.
Terms conjuncts(const Term& condition);
Terms joined(Terms first, const Terms& second);

/// The first part for which `wanted` is true, outermost first; null if there is none.
const Term* find_part(const Term& term, const std::function<bool(const Term&)>& wanted);
/// Visits the term, then its operands, each shared part once.
void for_each_part(const Term& term, const std::function<void(const Term&)>& visit);
/// One more than the greatest index of an Axis, or of a Variable.
std::size_t leaf_count(const Term& term, Op leaf);

/// The same operation on `transform(operand)` for each operand, folded again. A leaf stays as it is.
template <class Transform>
Term with_operands(const Term& term, Transform transform) {
    Terms operands;
    operands.reserve(term.operands().size());
    for (const Term& operand : term.operands()) operands.push_back(transform(operand));
    const bool is_unchanged = std::ranges::equal(operands, term.operands(), &Term::is_same);
    return is_unchanged ? term : make_term(term.op(), std::move(operands));
}

/// Puts `replace(leaf)` in place of each Parameter, Axis and Variable, and folds again.
Term substitute(const Term& term, const std::function<Term(const Term& leaf)>& replace);
Term substitute(const Term& term, const Term& part, const Term& replacement);

struct Bindings {
    std::span<const Integer> axes = {}, variables = {}, parameters = {};
};

/// An int or a bool. And, Or and If read their operands from the left and only as needed. Throws the script's Error
/// for a division by zero and the like, which cannot happen inside a guard or behind one unless a hazard holds.
Value evaluate(const Term& term, const Bindings& bindings);

struct Names {
    std::vector<std::string> axes = {}, variables = {}, parameters = {};
};

/// As source text, with no needless parentheses. A leaf without a name prints as x0, t0 or p0.
std::string to_source(const Term& term, const Names& names = {});

}  // namespace grundy::schema
