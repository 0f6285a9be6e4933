#include "runtime/proof/arithmetic/terms.h"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "base/diagnostic.h"
#include "runtime/schema/linear.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

Term with_leaves(const Term& term, Op kind, const Terms& replacements) {
    return substitute(term, [&](const Term& leaf) {
        const bool is_replaced = leaf.op() == kind && static_cast<std::size_t>(leaf.index()) < replacements.size();
        return is_replaced ? replacements[leaf.index()] : leaf;
    });
}

void toggle_xor_operands(const Term& term, std::set<Term>& operands) {
    const Term normal = term.op() == Op::BitXor ? term : normalised(term);
    if (normal.op() == Op::BitXor) {
        for (const Term& operand : normal.operands()) toggle_xor_operands(operand, operands);
    } else if (normal != Term(0) && operands.erase(normal) == 0) {
        operands.insert(normal);
    }
}

Term fold(Op op, const Terms& terms) {
    Term result = terms.empty() ? Term(0) : terms[0];
    for (std::size_t i = 1; i < terms.size(); ++i) result = make_term(op, {result, terms[i]});
    return result;
}

bool holds_set(const Value& value, Endless::Shape shape) {
    if (!value.is<Endless>()) return false;
    const auto holds_it = [&](const Value& ingredient) { return holds_set(ingredient, shape); };
    return value.as<Endless>().shape == shape || std::ranges::any_of(value.as<Endless>().ingredients(), holds_it);
}

bool uses_set(const Term& term, Endless::Shape shape) {
    bool found = false;
    for_each_part(term, [&](const Term& part) { found |= part.is_constant() && holds_set(part.value(), shape); });
    return found;
}

}  // namespace

std::optional<Integer> value_at(const Term& term, const Assignment& assignment) {
    try {
        const Value value = evaluate(term, {.axes = assignment.axes, .variables = assignment.variables});
        if (value.is_bool()) return Integer(value.as_bool() ? 1 : 0);
        return value.is_int() ? std::optional(Integer(value)) : std::nullopt;
    } catch (const Error& error) {
        if (error.failure != Failure::Runtime && error.failure != Failure::Size) throw;
        return std::nullopt;
    }
}

bool holds(const Term& condition, const Assignment& assignment) {
    return value_at(condition, assignment) == Integer(1);
}

Point values_at(const Terms& terms, const Assignment& assignment) {
    return mapped(terms, [&](const Term& term) { return value_at(term, assignment).value_or(0); });
}

Term with_axes(const Term& term, const Terms& axes) { return with_leaves(term, Op::Axis, axes); }

Terms with_axes(const Terms& terms, const Terms& axes) {
    return mapped(terms, [&](const Term& term) { return with_axes(term, axes); });
}

Term with_variables(const Term& term, const Terms& variables) { return with_leaves(term, Op::Variable, variables); }

Term with_parts_replaced(const Term& term, const std::map<Term, Term>& replacements) {
    if (const auto found = replacements.find(term); found != replacements.end()) return found->second;
    return with_operands(term, [&](const Term& operand) { return with_parts_replaced(operand, replacements); });
}

Terms first_axes(std::size_t count) {
    Terms axes;
    for (std::size_t i = 0; i < count; ++i) axes.push_back(Term::axis(static_cast<int>(i)));
    return axes;
}

Terms first_variables(std::size_t count) {
    return mapped(first_axes(count), [](const Term& axis) { return Term::variable(axis.index()); });
}

Terms constants(const Point& point) { return {point.begin(), point.end()}; }

bool uses_any(const Term& term, std::initializer_list<Op> ops) {
    return std::ranges::any_of(ops, [&](Op op) { return term.uses(op); });
}

bool uses_sequence(const Term& term) { return uses_set(term, Endless::Shape::Sequence); }

bool uses_place_values(const Term& term) {
    return term.uses(Op::In) && (uses_set(term, Endless::Shape::Powers) || uses_set(term, Endless::Shape::Fibs));
}

std::optional<std::int64_t> small_constant(const Term& term) {
    return term.is_constant() && term.value().is_small() ? std::optional(term.value().as_small()) : std::nullopt;
}

Term normalised(const Term& number) { return schema::linear(number).term(); }

Term is_among(const Term& term, const Numbers& members) {
    if (members.empty()) return Term::truth(false);
    if (members.size() == 1) return equals(term, members[0]);
    Value set = make_set();
    for (const std::int64_t member : members) set_insert(set, Value::integer(member));
    return make_term(Op::In, {term, Term(set)});
}

std::optional<Term> is_in_by_sides(const Term& item, const Value& endless) {
    const auto is_in = [&](std::size_t side) {
        return make_term(Op::In, {item, Term(endless.as<Endless>().ingredients()[side])});
    };
    switch (endless.as<Endless>().shape) {
        case Endless::Shape::Union: return either(is_in(0), is_in(1));
        case Endless::Shape::Intersection: return both(is_in(0), is_in(1));
        case Endless::Shape::Difference: return both(is_in(0), !is_in(1));
        default: return std::nullopt;
    }
}

Term lexically_less(const Terms& a, const Terms& b) {
    Term result = Term::truth(false);
    for (std::size_t i = a.size(); i-- > 0;) result = either(less_than(a[i], b[i]), both(at_most(a[i], b[i]), result));
    return result;
}

bool has_branches(const Term& term) {
    return term.op() == Op::If || term.op() == Op::Min || term.op() == Op::Max || term.op() == Op::Abs;
}

Terms branches_of(const Term& term) {
    switch (term.op()) {
        case Op::If: return {term[0], term[1], term[2]};
        case Op::Min: return {at_most(term[0], term[1]), term[0], term[1]};
        case Op::Max: return {at_most(term[0], term[1]), term[1], term[0]};
        case Op::Abs: return {at_least(term[0], 0), term[0], 0 - term[0]};
        default: throw std::logic_error("this operation has no branches");
    }
}

Term sum_of(const Terms& terms) { return fold(Op::Add, terms); }
Term xor_of(const Terms& terms) { return fold(Op::BitXor, terms); }

Terms xor_operands(const Term& term) {
    std::set<Term> operands;
    toggle_xor_operands(term, operands);
    return {operands.begin(), operands.end()};
}

}  // namespace grundy::proof
