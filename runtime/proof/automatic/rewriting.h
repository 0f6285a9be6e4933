#pragma once

// Exact rewritings that bring a condition nearer to what automata can read.

#include <optional>
#include <vector>

#include "runtime/automata/numeration.h"
#include "runtime/proof/arithmetic/terms.h"
#include "runtime/schema/linear.h"

namespace grundy::proof {

/// Thrown at an operation that no automaton of the system at hand is known to do.
struct NotAutomatic {
    std::optional<automata::Numeration> wanted = {};  // A system in which one does.
};

/// Whether it uses place values, bit operations, roots or an automaton.
bool needs_a_system(const Term& term);

/// Where evaluating the term raises an error.
Term error_condition(const Term& term);

/// With shifts written as powers of 2, and each digit that is picked out, as by `n // t % 2`, written by remainders.
/// Throws NotAutomatic unless each remainder is by a constant, or by what must be a power of the system's base for
/// that remainder to matter, as in `t in powers(2) and n % t == 0`.
Term with_plain_digits(const Term& condition, const automata::Numeration& system);

/// Whether some Variables satisfy it stays the same, but those that an equation determines are gone.
Term without_determined_variables(Term condition);

/// A part of the values that a condition's Variables may take.
struct NaturalCase {
    Term condition;   // With further Axes, which are ints from 0 up, in place of the Variables.
    Terms variables;  // In terms of those.
};
/// The cases cover all values that satisfy it. The further Axes are numbered from `first_axis`.
std::vector<NaturalCase> natural_cases(const Term& condition, int first_axis);

/// factor * base**2, with factor > 0.
struct ScaledSquare {
    Integer factor;
    Term base;
};
std::optional<ScaledSquare> as_scaled_square(const schema::Linear& form);

/// `form <= 0` by way of `isqrt` and without products, if completing a square does it, as for b*b - a*b - a*a.
std::optional<Term> without_squares(const schema::Linear& form);

}  // namespace grundy::proof
