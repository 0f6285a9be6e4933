#pragma once

#include "runtime/proof/conjecture.h"

namespace grundy::proof {

/// A formula for all positions or, failing that, for the starting positions: those that take every default. It takes
/// the SharedTime.
Report guess(const Arena& arena);

/// For a formula that is only a means to an end. An error in the rules gives Unknown, since it may arise at
/// bookkeeping values that play never reaches.
Report conjecture_if_possible(const Arena& arena, Persistence persistence = Persistence::Full);

}  // namespace grundy::proof
