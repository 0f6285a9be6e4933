#pragma once

// A small, quick decision procedure for conditions on ints: Fourier-Motzkin elimination, with cases for Or, If, Min,
// Max and Abs, and the plain facts about quotients, remainders and products. True is a proof; false only means "not
// shown".

#include "runtime/schema/schema.h"

namespace grundy::schema {

/// Whether the conditions cannot all hold, at any position that the schema describes and for any Variables.
bool is_impossible(const Schema& schema, const Terms& conditions);

/// Whether `claim` holds wherever all the `facts` do.
bool entails(const Schema& schema, Terms facts, const Term& claim);

/// Whether the two lists of conditions hold at the same positions and Variables.
bool are_equivalent(const Schema& schema, const Terms& first, const Terms& second);

/// Whether the axis takes every int from 0 up, and no other, whatever the other axes are.
bool is_plain_pile(const Schema& schema, int axis);

/// Replaces each If, Min, Max and Abs that the facts decide by its value.
Term simplify(const Schema& schema, const Terms& facts, const Term& term);

/// The same conditions, with `k <= a // b` written as `k * b <= a`, `k <= isqrt(n)` as `k * k <= n` and `k * b >= 1` as
/// `k >= 1`, wherever the other conditions make that exact. entails() cannot multiply out by itself.
Terms without_roundings(const Schema& schema, Terms conditions);

}  // namespace grundy::schema
