#pragma once

#include <memory>

#include "runtime/shortcuts/rulebook.h"

namespace grundy::one_pile {

/// For rules with one axis that is not Fixed: all the methods that fit, the best first.
Methods recognise_one_pile(const Rulebook& rules);

/// The same for a pile that belongs to no game, and has these steps on axis 0. The options are bare ints.
Methods recognise_bare_pile(const schema::Schema& schema, const std::vector<schema::LinearMove>& steps, bool eager);

std::unique_ptr<Method> recognise_multiplication(const Rulebook& rules);
std::unique_ptr<Method> recognise_k_times(const Rulebook& rules);

/// For a pile beside coordinates that never change or that have few states. It reads the rules at each question, with
/// those as they stand there; `schema` is the reading with all of them as ints, or null if there is none.
std::unique_ptr<Method> recognise_pile_with_extras(const Subject& subject, const schema::Schema* schema);

}  // namespace grundy::one_pile
