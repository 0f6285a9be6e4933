#pragma once

#include <optional>

#include "runtime/proof/formulas/vocabulary.h"

namespace grundy::proof {

/// For a table of two coordinates whose lines are of a few kinds, where each line ends by repeating, and so does the
/// order in which the kinds come. The lines run along an axis, or else along the diagonal:
///
///     abs(a - b) == 0 and min(a, b) % 4 == 0 or abs(a - b) == 2 and min(a, b) % 4 == 1
std::optional<Fit> fit_lines(const Table& table, const Ingredients& ingredients);

/// For a table of three coordinates or more, whose slices along each are of a few kinds that end by repeating:
///
///     a % 3 == 0 and (b % 4 == 0 and c % 5 in {1, 3} or b % 4 == 1 and c % 5 in {0, 2}) or a % 3 == 1 and ...
std::optional<Fit> fit_slices(const Table& table);

}  // namespace grundy::proof
