#pragma once

#include "runtime/proof/conjecture.h"

namespace grundy::proof {

/// A formula for all positions or, failing that, for the starting positions: those that take every default.
Report guess(const Arena& arena, const Deadline& deadline);

/// For a formula that is only a means to an end. An error in the rules gives Unknown, since it may arise at
/// bookkeeping values that play never reaches.
Conjecture conjecture_if_possible(const Arena& arena, const Deadline& deadline,
                                  Persistence persistence = Persistence::Full);

}  // namespace grundy::proof
