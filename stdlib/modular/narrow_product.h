#pragma once

#include <cstdint>

#include "base/vector_unit.h"
#include "stdlib/modular/matrix.h"

namespace grundy::modular {

/// sum += left * right, with entries of 16 bits, four times as many to a vector as words are. Returns false, having
/// done nothing, if the modulus is too large for that, or the matrices too small to repay their copying.
bool add_narrow_product(View<std::uint64_t> sum, View<std::uint64_t> left, View<std::uint64_t> right,
                        std::uint64_t modulus, VectorUnit unit);

}  // namespace grundy::modular
