#pragma once

#include <memory>

#include "runtime/shortcuts/rulebook.h"

namespace grundy::one_pile {

/// For rules with one axis that is not Fixed: all the methods that fit, the best first.
Methods recognise_one_pile(const Rulebook& rules);

std::unique_ptr<Method> recognise_multiplication(const Rulebook& rules);
std::unique_ptr<Method> recognise_k_times(const Rulebook& rules);

/// For a pile beside coordinates that never change or that have few states. It reads the rules at each question, with
/// those as they stand there; `schema` is the reading with all of them as ints, or null if there is none.
std::unique_ptr<Method> recognise_pile_with_extras(const Subject& subject, const schema::Schema* schema);

}  // namespace grundy::one_pile
