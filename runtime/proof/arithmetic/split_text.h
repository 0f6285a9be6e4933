#pragma once

// Z3 is slow where remainders meet inequalities: it hunts for ints among fractions without end. So each unknown is
// split as x = M * q + r, where every modulus divides M, and r is a short vector of bits. Remainders then depend on
// bits alone, and a comparison becomes a few cases. With M = 4:
//
//     a <= b + 1      qa < qb,   or qa <= qb and ra <= rb + 1,   or qa <= qb + 1 and ra + 3 <= rb
//
// This loses nothing, and what is left of the arithmetic has no large coefficients.

#include <cstdint>
#include <optional>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/proof/arithmetic/z3_session.h"

namespace grundy::proof {

/// The least M that decides every remainder and quotient; nothing if it is too large to split by.
std::optional<std::int64_t> common_modulus(const Term& condition);

/// Like plain_query(), but the condition may divide by positive constants, and the reply gives the quotient
/// and then the remainder of each unknown. Nothing if large coefficients would make too many cases.
std::optional<Z3Query> split_query(const Term& condition, const Terms& unknowns, std::int64_t modulus);

}  // namespace grundy::proof
