#pragma once

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

enum class Persistence : std::uint8_t {
    Full,
    FirstTable,  // Larger tables only test a formula.
    AnyProof,    // Once an automaton is proved, no formula that reads better is sought.
};

/// Fits a formula to a table, tests it on a larger one, and tries to prove it. Each failure brings a larger table or
/// a counterexample to fit next. An automaton is the second choice. What is proved joins the arena's findings.
/// It takes the SharedTime, and is never Refuted.
Report conjecture(const Arena& arena, Persistence persistence = Persistence::Full);

}  // namespace grundy::proof
