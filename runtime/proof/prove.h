#pragma once

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// Tests a script's function, as ClaimTester takes it, on small positions, and then tries to prove it for all.
Report prove(const Arena& arena, const Value& function, const Deadline& deadline);

}  // namespace grundy::proof
