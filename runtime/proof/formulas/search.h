#pragma once

#include <optional>

#include "runtime/proof/formulas/table.h"

namespace grundy::proof {

/// The simplest formula found that agrees with the whole table and with the `extra` examples, which lie outside it.
/// It may still owe its fit to chance, so test it on a larger table.
std::optional<Fit> find_formula(const Table& table, const Examples& extra);

}  // namespace grundy::proof
