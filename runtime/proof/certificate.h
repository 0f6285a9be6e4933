#pragma once

// A proof, written out for a referee: comments that a person reads, and obligations in SMT-LIB that any solver can
// check. The obligations are stated afresh here, from the rules, the rank and the winning moves, so a second solver
// checks the way in which the induction was posed as well as Z3's answers.

#include <optional>
#include <string>

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// Of a report that is Proved, about the arena that was asked. Nothing if Z3 cannot find again the facts that it needs
/// of an operation beyond linear arithmetic.
std::optional<std::string> certificate_of(const Arena& arena, const Report& report);

}  // namespace grundy::proof
