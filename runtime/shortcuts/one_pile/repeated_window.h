#pragma once

#include <memory>

#include "runtime/shortcuts/one_pile/window_rules.h"

namespace grundy::one_pile {

/// It answers the positions whose states are among those of the rules.
std::unique_ptr<Method> solve_by_window(WindowRules rules);

}  // namespace grundy::one_pile
