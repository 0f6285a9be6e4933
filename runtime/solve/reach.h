#pragma once

// Estimates of whether search can finish. They only decide what to try next, and when to give up.

#include <optional>
#include <string>

#include "runtime/solve/tools.h"

namespace grundy {

/// About how many positions are smaller than this one.
double size_below(Values coordinates);

// Each of these runs the rules of a Position, so call it inside the game's PureScope.

/// A quick test: whether play from here is long or offers many moves.
bool looks_far(Tools& tools, const Value& position);
/// What puts the position beyond any table, if something plainly does.
std::optional<std::string> find_obstacle(Tools& tools, const Value& position);
/// Throws a Size error if the moves are plainly too many to list.
void require_listable_moves(Tools& tools, const Value& position);

}  // namespace grundy
