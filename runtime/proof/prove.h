#pragma once

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

// The first three take the SharedTime.

/// Tests a script's function, as ClaimTester takes it, on small positions, and then tries to prove it for all.
Report prove(const Arena& arena, const Value& function);

/// The proof alone, and without its scope. Checked means that there is none, and `detail` says why.
Report attempt_proof(const Arena& arena, const Value& function);

/// Decides a formula over the arena's named axes by one that is proved of all its positions.
Report compare_with_proved(const Arena& arena, const Term& formula, const Report& proved);

/// Whether a rank is soon found that every move lowers. Requires rules().
bool is_shown_to_end(const Arena& arena);

}  // namespace grundy::proof
