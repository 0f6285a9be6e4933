#pragma once

#include <string>

#include "tests/support/differential.h"

namespace grundy {

/// Rules that take any of a finite collection of amounts from n, in one of many spellings.
std::string taking_any_of(Dice& dice, const std::string& amounts);
/// Rules that take from `least` to `most` from n; both may depend on n.
std::string taking_between(Dice& dice, const std::string& least, const std::string& most);
/// Rules with one small thing changed, so that a theorem about them may no longer hold. They hold no verdict.
std::string nearly(Dice& dice, const std::string& rules);

/// `game G(n)` with these rules, after the helpers that spellings use.
std::string one_pile_game(const std::string& rules);

}  // namespace grundy
