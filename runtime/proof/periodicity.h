#pragma once

// Periods and formulas, each from the other. A shortcut's period gives a formula that is proved, and a formula that is
// proved gives a period. Both are about the first coordinate, with the others at their defaults.

#include <optional>
#include <string>

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// An induction shows more than a period does, so it comes first. But it is slow where moves split a pile.
enum class PeriodUse : std::uint8_t { First, Fallback };

/// Nothing unless the arena names one pile alone, and a shortcut soon proves a short period.
std::optional<Report> formula_of_period(const Arena& arena, PeriodUse use);

struct PeriodReport {
    std::optional<Period> period;
    std::string why_none = {};
};

/// The least period of the SG values or of the P positions, from at most `limit` piles. The arena names every
/// coordinate of one game, all but the first of which have defaults. Unless it `may_prove`, only shortcuts are asked.
PeriodReport find_period(const Arena& arena, const Integer& limit, bool may_prove);

}  // namespace grundy::proof
