#pragma once

#include "runtime/solve/method.h"

namespace grundy {

/// Every shortcut whose theorem the game's rules meet, the best first: this is MethodSources::shortcuts.
Methods find_shortcuts(const Subject& subject);

}  // namespace grundy
