#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/schema/schema.h"

namespace grundy::proof {

/// The moves for all Variables that satisfy the guard.
struct Step {
    std::size_t variables = 0;
    Term guard;
    /// The axes of each position that is left: one, unless the move splits a pile or leaves nothing.
    std::vector<Terms> parts;
    Term gain = 0;

    bool operator==(const Step&) const = default;
};

/// A schema as the prover sees it. A family's parameters are its first axes, which no move changes.
struct Rules {
    std::vector<std::string> names;  // Of the axes.
    std::size_t parameters = 0;
    Term domain;  // True of the positions described.
    std::vector<Step> steps;
    Term wins, loses, draws;  // Where a verdict ends play.
    Term hazard;              // If it holds for some Variables, the rules may raise an error.

    [[nodiscard]] std::size_t dimension() const { return names.size(); }
    /// Whether some move leaves a sum of two positions or more.
    [[nodiscard]] bool splits() const;
    /// Whether it is a sum of games, one on each of two axes or more: each move reads and changes just one of them.
    [[nodiscard]] bool is_sum_of_axes() const;
    /// Of any one step.
    [[nodiscard]] std::size_t most_variables() const;
    [[nodiscard]] bool has_verdicts() const { return !either(wins, loses).is_false(); }
    /// Whether the Variables make some move legal.
    [[nodiscard]] Term can_move() const;

    bool operator==(const Rules&) const = default;
};

/// Nothing if the rules lead to other games, or use a `sequence`.
std::optional<Rules> rules_of(const schema::Schema& schema);

/// Turns Parameters into the first Axes, and moves the other Axes up.
Term with_parameters_as_axes(const Term& term, std::size_t parameters);

}  // namespace grundy::proof
