#pragma once

#include <functional>

#include "runtime/shortcuts/rulebook.h"

namespace grundy {

/// For rules whose verdicts only spell out normal or misère play: answers by the methods that `recognise` finds for
/// the same moves without the verdicts. Null if there are none.
std::unique_ptr<Method> recognise_plain_verdicts(const Rulebook& rules,
                                                 const std::function<Methods(const Rulebook&)>& recognise);

}  // namespace grundy
