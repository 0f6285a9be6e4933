#pragma once

// What an error says when no method could answer a question.

#include "base/diagnostic.h"
#include "runtime/solve/schedule/instance.h"

namespace grundy::solve {

/// Adds what was tried to a Size or Memory error, and what the user can try next.
void advise(Error& error, Instance& instance, const Value& position, Question question, const SolverOptions& options);

}  // namespace grundy::solve
