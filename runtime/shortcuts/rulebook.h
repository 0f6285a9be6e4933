#pragma once

#include <optional>
#include <vector>

#include "runtime/schema/linear_move.h"
#include "runtime/schema/schema.h"
#include "runtime/solve/method.h"

namespace grundy {

/// A game whose coordinates are read as ints, once for all the recognisers. Each recogniser is a function
///
///     std::unique_ptr<Method> recognise_something(const Rulebook& rules);
///
/// that gives null unless the rules meet every condition of its theorem. A Method copies what it needs.
struct Rulebook {
    Subject subject;
    const schema::Schema& schema;
    /// schema::linear_moves(schema).
    const std::optional<std::vector<schema::LinearMove>>& steps;
};

}  // namespace grundy
