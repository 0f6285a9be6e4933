#pragma once

#include <optional>
#include <vector>

#include "runtime/schema/term.h"

namespace grundy::schema {

/// constant + the sum of coefficient * unknown. An unknown is a leaf or a term that is not linear, such as a * b or
/// n // 2. Products are multiplied out and operands are normalised, so most spellings of a number give equal forms.
struct Linear {
    struct Summand {
        Term unknown;
        Integer coefficient;  // Never 0.
        bool operator==(const Summand&) const = default;
    };
    Integer constant = 0;
    std::vector<Summand> summands = {};  // Ascending by unknown.

    [[nodiscard]] bool is_constant() const { return summands.empty(); }
    /// 0 if it is not among the unknowns, though it may still stand inside one.
    [[nodiscard]] Integer coefficient(const Term& unknown) const;
    [[nodiscard]] Linear without(const Term& unknown) const;
    [[nodiscard]] Term term() const;

    bool operator==(const Linear&) const = default;
};

/// Of an int term.
Linear linear(const Term& term);

Linear operator+(const Linear& a, const Linear& b);
Linear operator-(const Linear& a, const Linear& b);
Linear operator*(const Linear& form, const Integer& factor);

/// The same condition with like terms cancelled, and the constant of each comparison on its right.
Term cancelled(const Term& condition);

/// The form that is >= 0 at the same ints, with no common factor in its coefficients.
Linear tightened(Linear form);

/// The value of `variable` at which the form equals `target`, if it stands there once, with a coefficient of 1 or -1.
std::optional<Term> solved_for(const Term& variable, const Linear& form, const Term& target);

/// row[0] + row[1] * x1 + row[2] * x2 + ... >= 0. Coefficients past the end are 0.
using Inequality = std::vector<Integer>;

/// True only if no ints satisfy them all. It eliminates one unknown after another, and gives up, with false, when the
/// rows grow too many.
bool are_contradictory(std::vector<Inequality> rows);

}  // namespace grundy::schema
