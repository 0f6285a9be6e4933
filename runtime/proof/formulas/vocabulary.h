#pragma once

// The numbers that a formula may talk about, such as `a - b`, `max(a, b) - 2 * min(a, b)` or `n % (m + 1)`.

#include <string>
#include <vector>

#include "runtime/proof/formulas/table.h"

namespace grundy::proof {

/// The number left - right, kept in two halves so that `a - b <= 1` can be written `a <= b + 1`. If `left` is a
/// condition, the number is 1 where it holds and 0 elsewhere.
struct Feature {
    Term left;
    Term right = 0;
    double cost = 1;
    bool has_residues = false;  // Whether its remainders are worth trying.

    [[nodiscard]] Term term() const { return left.is_condition() ? left : left - right; }
};

using Features = std::vector<Feature>;

constexpr std::int64_t kLargestModulus = 64;

struct Vocabulary {
    Features features;
    Numbers moduli;  // None is above kLargestModulus.
};

/// What the vocabularies of one table are made from.
struct Ingredients {
    explicit Ingredients(const Table& table);

    Terms parameters, coordinates;  // Those that vary in the table.
    /// The coordinates in ascending order, if their order never matters to the answer; else empty.
    Terms ordered;
    Numbers periods;

    /// The parameters, and the coordinates in the form that suits the table.
    [[nodiscard]] Terms numbers() const;
};

/// Sums and differences, their residues, and remainders by terms in the parameters.
Vocabulary plain_vocabulary(const Ingredients& ingredients);
/// Also larger coefficients, more moduli, quotients, and min, max and abs of pairs.
Vocabulary rich_vocabulary(const Ingredients& ingredients);
/// The plain one with xor, quadratic forms, Beatty sequences that suit the examples, and famous sets.
Vocabulary nonlinear_vocabulary(const Ingredients& ingredients, const Examples& examples);

/// As source text, with the k-th least of several axes written as such instead of by Min and Max.
std::string formula_source(const Term& formula, const std::vector<std::string>& names);

/// The axes from the least to the greatest.
Terms in_ascending_order(const Terms& axes);

}  // namespace grundy::proof
