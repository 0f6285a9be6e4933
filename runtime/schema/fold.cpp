// Builds terms, folding what can be folded. Each fold_ function gives nothing when the term should stay as it is.

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::schema {
namespace {

using Folded = std::optional<Term>;

bool is_number(const Term& term, std::int64_t number) {
    return term.is_constant() && term.value().bits() == Value::small(number).bits();
}

bool is_between(const Term& term, std::int64_t least, std::int64_t most) {
    const Value& value = term.value();
    return term.is_constant() && value.is_small() && least <= value.as_small() && value.as_small() <= most;
}

/// Whether the operation gives a value, and no error, for these constant operands.
bool is_defined(Op op, const Terms& operands) {
    const auto last = [&] { return Integer(operands.back().value()); };
    switch (op) {
        case Op::FloorDivide:
        case Op::Modulo: return last() != 0;
        case Op::Power:
        case Op::ShiftLeft:
        case Op::ShiftRight:
        case Op::Isqrt:
        case Op::Popcount:
        case Op::BitLength: return last() >= 0;
        case Op::Automaton:
            return std::all_of(operands.begin() + 2, operands.end(),
                               [](const Term& one) { return Integer(one.value()) >= 0; });
        case Op::Index: {
            const Integer size(length(operands[0].value()));
            return -size <= last() && last() < size;
        }
        default: return true;
    }
}

/// A term as base + offset; a constant has no base.
struct Shifted {
    const Term* base;
    Integer offset;

    explicit Shifted(const Term& term) : base(&term) {
        if (term.is_constant()) {
            base = nullptr;
            offset = Integer(term.value());
        } else if (term.op() == Op::Add && term[1].is_constant()) {
            base = &term[0];
            offset = Integer(term[1].value());
        }
    }
};

Folded fold_sum(const Term& a, const Term& b) {
    if (a.is_constant()) return b + a;
    if (is_number(b, 0)) return a;
    if (!b.is_constant() || a.op() != Op::Add || !a[1].is_constant()) return std::nullopt;
    return a[0] + (a[1] + b);
}

Folded fold_arithmetic(Op op, const Term& a, const Term& b) {
    constexpr int kWidestShift = 4096, kHighestPower = 4;
    if (op == Op::Add) return fold_sum(a, b);
    if (op == Op::Subtract && b.is_constant()) return a + Term(negate(b.value()));
    if (op == Op::Subtract && a == b) return Term(0);
    if (op == Op::Multiply && b.is_constant()) return b * a;
    if (op == Op::Multiply && is_between(a, 0, 1)) return is_number(a, 0) ? a : b;
    if (op == Op::FloorDivide && is_number(b, 1)) return a;
    if (op == Op::Modulo && is_number(b, 1)) return Term(0);
    if (op == Op::Power && is_between(b, 0, kHighestPower)) {
        return is_number(b, 0) ? Term(1) : make_term(op, {a, b - 1}) * a;
    }
    if ((op == Op::ShiftLeft || op == Op::ShiftRight) && is_between(b, 0, kWidestShift)) {
        const Term factor = make_term(Op::ShiftLeft, {1, b});
        return op == Op::ShiftLeft ? a * factor : a / factor;
    }
    if (op == Op::BitAnd && is_between(b, 0, Value::kMaxSmall)) {
        const std::int64_t mask = b.value().as_small();
        if ((mask & (mask + 1)) == 0) return a % (mask + 1);
    }
    if ((op == Op::BitXor || op == Op::BitOr) && is_number(a, 0)) return b;
    return std::nullopt;
}

/// Gathers the constants on one side, so that negating a comparison twice gives it back.
Folded fold_order(const Term& a, const Term& b) {
    const Shifted left(a), right(b);
    const Integer excess = left.offset - right.offset;
    if (right.base == nullptr) return left.offset == 0 ? Folded() : at_most(*left.base, -excess);
    if (left.base != nullptr && *left.base == *right.base) return Term::truth(excess <= 0);
    if (right.offset == 0) return std::nullopt;
    return at_most(left.base == nullptr ? Term(excess) : *left.base + excess, *right.base);
}

Folded fold_equation(const Term& a, const Term& b) {
    if (a == b) return Term::truth(true);
    if (a.is_constant()) return equals(b, a);
    if (a.op() == Op::Multiply && is_number(b, 0)) return any_of({equals(a[0], b), equals(a[1], b)});
    if (a.op() == Op::If && a[1].is_constant() && a[2].is_constant() && b.is_constant()) {
        return if_else(a[0], equals(a[1], b), equals(a[2], b));
    }
    return std::nullopt;
}

bool is_made_of_ranges(const Value& set) {
    if (set.kind() == Kind::Set) return std::ranges::all_of(set_members(set), &Value::is_int);
    if (!set.is<Endless>()) return set.is<Range>();
    const auto& endless = set.as<Endless>();
    const Values sides = endless.ingredients();
    return endless.shape >= Endless::Shape::Union && std::ranges::all_of(sides, is_made_of_ranges);
}

Term is_in_combination(const Term& item, const Endless& set) {
    const Term left = make_term(Op::In, {item, Term(set.ingredients()[0])});
    const Term right = make_term(Op::In, {item, Term(set.ingredients()[1])});
    if (set.shape == Endless::Shape::Union) return any_of({left, right});
    return all_of({left, set.shape == Endless::Shape::Intersection ? right : !right});
}

Folded fold_membership(const Term& item, const Value& set) {
    if (set.is<Endless>() && is_made_of_ranges(set)) return is_in_combination(item, set.as<Endless>());
    if (set.is<Range>()) {
        const auto& range = set.as<Range>();
        return is_in_range(item, Term(range.first), range.last.is_none() ? Folded() : Term(range.last),
                           Term(range.step));
    }
    if (set.kind() != Kind::Set || set_members(set).size() > 1) return std::nullopt;
    return set_members(set).empty() ? Term::truth(false) : equals(item, Term(set_members(set)[0]));
}

Folded fold_negation(const Term& condition) {
    const Op op = condition.op();
    if (op == Op::Not) return condition[0];
    if (op == Op::LessEqual) return at_most(condition[1] + 1, condition[0]);
    if (op == Op::Equal && condition[0].op() == Op::Modulo && is_number(condition[0][1], 2) &&
        is_between(condition[1], 0, 1)) {
        return equals(condition[0], 1 - condition[1]);
    }
    if (op != Op::And && op != Op::Or) return std::nullopt;
    Terms negated;
    for (const Term& operand : condition.operands()) negated.push_back(!operand);
    return make_term(op == Op::And ? Op::Or : Op::And, std::move(negated));
}

/// Flattens the operands of an And or an Or, in place.
Folded fold_connective(Op op, Terms& operands) {
    constexpr std::size_t kMostCompared = 16;
    Terms flat;
    for (const Term& operand : operands) {
        if (operand.is_constant() && operand.is_true() == (op == Op::Or)) return operand;
        if (operand.is_constant()) continue;
        for (const Term& part : operand.op() == op ? operand.operands() : std::span(&operand, 1)) {
            if (flat.size() > kMostCompared || std::find(flat.begin(), flat.end(), part) == flat.end()) {
                flat.push_back(part);
            }
        }
    }
    if (flat.size() < 2) return flat.empty() ? Term::truth(op == Op::And) : flat[0];
    operands = std::move(flat);
    return std::nullopt;
}

/// Sees that `a if a < b else b` is min(a, b).
Folded fold_extreme(const Term& condition, const Term& yes, const Term& no) {
    constexpr std::size_t kLargestCompared = 64;
    if (condition.op() != Op::LessEqual || condition.size() + yes.size() + no.size() > kLargestCompared) {
        return std::nullopt;
    }
    const Linear test = tightened(linear(condition[1]) - linear(condition[0]));
    const Linear gap = linear(no) - linear(yes);
    const auto is_sign_of = [&](const Linear& form) {
        return tightened(form) == test || tightened(form - Linear{1}) == test;
    };
    if (is_sign_of(gap)) return make_term(Op::Min, {yes, no});
    return is_sign_of(gap * -1) ? make_term(Op::Max, {yes, no}) : Folded();
}

Folded fold_choice(const Term& condition, const Term& yes, const Term& no) {
    if (condition.is_constant()) return condition.is_true() ? yes : no;
    if (yes == no) return yes;
    if (!yes.is_condition()) return fold_extreme(condition, yes, no);
    const Term opposite = !condition;
    if (yes.is_true() || yes == condition) return any_of({condition, no});
    if (yes.is_false() || yes == opposite) return all_of({opposite, no});
    if (no.is_true() || no == opposite) return any_of({opposite, yes});
    if (no.is_false() || no == condition) return all_of({condition, yes});
    return any_of({all_of({condition, yes}), all_of({opposite, no})});
}

Folded fold(Op op, Terms& operands) {
    switch (op) {
        case Op::Not: return fold_negation(operands[0]);
        case Op::LessEqual: return fold_order(operands[0], operands[1]);
        case Op::Equal: return fold_equation(operands[0], operands[1]);
        case Op::In: return fold_membership(operands[0], operands[1].value());
        case Op::And:
        case Op::Or: return fold_connective(op, operands);
        case Op::If: return fold_choice(operands[0], operands[1], operands[2]);
        default: return operands.size() == 2 ? fold_arithmetic(op, operands[0], operands[1]) : Folded();
    }
}

}  // namespace

Term make_term(Op op, Terms operands) {
    if (std::ranges::all_of(operands, &Term::is_constant)) {
        const bool defined = is_defined(op, operands);
        Term whole(op, 0, std::move(operands));
        return defined ? Term(evaluate(whole, {})) : whole;
    }
    if (Folded folded = fold(op, operands)) return *std::move(folded);
    return {op, 0, std::move(operands)};
}

Term is_in_range(const Term& item, const Term& first, const std::optional<Term>& last, const Term& step) {
    const bool descends = step.is_constant() && Integer(step.value()) < 0;
    const auto in_order = [&](const Term& a, const Term& b) { return descends ? at_most(b, a) : at_most(a, b); };
    Terms conditions{in_order(first, item)};
    if (last) conditions.push_back(in_order(item, *last));
    if (!is_number(step, 1)) conditions.push_back(equals((item - first) % (descends ? 0 - step : step), 0));
    return all_of(std::move(conditions));
}

}  // namespace grundy::schema
