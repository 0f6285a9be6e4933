#pragma once

// Most proofs about remainders never need the size of a number and its residue at once. So each unknown gets an int
// for comparisons, and free truth values for its residues, one set for each prime power. The two are tied only where a
// comparison is close to turning:
//
//     a - b <= 1      if a - b is v, for v from 0 to 3, then the residues of a - b are those of v
//
// Every solution of the condition gives a solution of this, so "no solution" carries over. A solution has to be
// checked.

#include <cstdint>
#include <optional>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/proof/arithmetic/z3_session.h"

namespace grundy::proof {

/// The condition is as for split_query(), and every modulus in it divides `modulus`. Nothing if it holds a quotient,
/// or a modulus with a large prime power. So many values on each side of a turn are tied.
std::optional<Z3Query> residue_query(const Term& condition, const Terms& unknowns, std::int64_t modulus,
                                     std::int64_t tied_values);

}  // namespace grundy::proof
