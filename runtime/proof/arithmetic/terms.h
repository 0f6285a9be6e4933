#pragma once

// Small tools on terms that the prover and the formula search share.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "runtime/schema/term.h"

namespace grundy::proof {

using schema::Op;
using schema::Term;
using schema::Terms;
using Point = std::vector<Integer>;
using Numbers = std::vector<std::int64_t>;

struct Assignment {
    Point axes = {}, variables = {};
};

/// The results of `change` for each item.
template <class Range, class Change>
auto mapped(const Range& items, Change change) {
    std::vector<std::decay_t<decltype(change(*items.begin()))>> results;
    results.reserve(items.size());
    for (const auto& item : items) results.push_back(change(item));
    return results;
}

/// Nothing where the script would get an error. A condition gives 0 or 1.
std::optional<Integer> value_at(const Term& term, const Assignment& assignment);
bool holds(const Term& condition, const Assignment& assignment);
/// An error gives 0.
Point values_at(const Terms& terms, const Assignment& assignment);

/// Each puts the given terms in place of the first Axes, or Variables.
Term with_axes(const Term& term, const Terms& axes);
Terms with_axes(const Terms& terms, const Terms& axes);
Term with_variables(const Term& term, const Terms& variables);
Term with_parts_replaced(const Term& term, const std::map<Term, Term>& replacements);

Terms first_axes(std::size_t count);
Terms first_variables(std::size_t count);
Terms constants(const Point& point);

bool uses_any(const Term& term, std::initializer_list<Op> ops);
/// A `sequence` runs a script's code and may fail at any member, so no proof may speak of one.
bool uses_sequence(const Term& term);
/// Whether it uses `powers` or `fibs`.
bool uses_place_values(const Term& term);
/// The constant, if the term is an int that fits a machine word.
std::optional<std::int64_t> small_constant(const Term& term);

inline Term less_than(const Term& a, const Term& b) { return !at_most(b, a); }
inline Term both(const Term& a, const Term& b) { return schema::all_of({a, b}); }
inline Term either(const Term& a, const Term& b) { return schema::any_of({a, b}); }
inline Term implies(const Term& a, const Term& b) { return either(!a, b); }
inline Term iff(const Term& a, const Term& b) { return both(implies(a, b), implies(b, a)); }
/// Of two ints, or of two conditions.
inline Term are_same(const Term& a, const Term& b) { return a.is_condition() ? iff(a, b) : equals(a, b); }
inline Term minimum(const Term& a, const Term& b) { return make_term(Op::Min, {a, b}); }
inline Term maximum(const Term& a, const Term& b) { return make_term(Op::Max, {a, b}); }
inline Term absolute(const Term& a) { return make_term(Op::Abs, {a}); }
/// Written with a minus sign where the number is negative.
inline Term plus(const Term& a, std::int64_t number) { return number < 0 ? a - -number : a + number; }

/// Whether it is a Min, Max, Abs or If.
bool has_branches(const Term& term);
/// The condition under which such a term is its first branch, and the two branches.
Terms branches_of(const Term& term);

/// With like summands collected.
Term normalised(const Term& number);
Term is_among(const Term& term, const Numbers& members);
/// Membership of an endless union, intersection or difference, by that of its two sides. Nothing for other endless
/// sets.
std::optional<Term> is_in_by_sides(const Term& item, const Value& endless);
Term lexically_less(const Terms& a, const Terms& b);
Term sum_of(const Terms& terms);
Term xor_of(const Terms& terms);
/// What the term is the xor of: normalised, in ascending order, and without pairs that cancel.
Terms xor_operands(const Term& term);

inline std::int64_t floor_mod(std::int64_t number, std::int64_t divisor) {
    const std::int64_t rest = number % divisor;
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

}  // namespace grundy::proof
