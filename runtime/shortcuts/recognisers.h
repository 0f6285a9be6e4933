// Each gives null unless the rules meet every condition of its theorem, which the file of the same name states.
#pragma once

#include <memory>

#include "runtime/shortcuts/rulebook.h"

namespace grundy {

std::unique_ptr<Method> recognise_euclid(const Rulebook& rules);
std::unique_ptr<Method> recognise_lasker(const Rulebook& rules);
std::unique_ptr<Method> recognise_rays(const Rulebook& rules);
std::unique_ptr<Method> recognise_separate_piles(const Rulebook& rules);
std::unique_ptr<Method> recognise_sieve(const Rulebook& rules);
std::unique_ptr<Method> recognise_staircase(const Rulebook& rules);
std::unique_ptr<Method> recognise_take_and_split(const Rulebook& rules);
std::unique_ptr<Method> recognise_wythoff(const Rulebook& rules);

/// Never null: it reads the rules when it is asked about a position that holds lists.
std::unique_ptr<Method> recognise_lists(const Subject& subject);

}  // namespace grundy
