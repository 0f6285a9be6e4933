#pragma once

#include <optional>
#include <span>

#include "runtime/proof/formulas/table.h"
#include "runtime/proof/sentinels.h"

namespace grundy::proof {

/// As find_formula, but the positions of a sentinel get a formula of their own unless that of the others suits them.
std::optional<Fit> fit_by_sentinels(const Table& table, const Examples& extra, std::span<const Sentinel> sentinels);

}  // namespace grundy::proof
