#pragma once

#include <cstddef>
#include <cstdint>

#include "base/vector_unit.h"
#include "stdlib/modular/matrix.h"

namespace grundy::modular {

/// A modulus below 2^32, so that a product of residues fits a 64-bit lane, with the constants that reduce a lane.
struct HalfWordModulus {
    explicit HalfWordModulus(std::uint32_t m);

    std::uint64_t value;
    std::uint64_t wrap;              // 2^32 mod value
    std::uint64_t wrap_quotient;     // 2^32 * wrap / value
    std::uint64_t unit_quotient;     // 2^32 / value
    std::uint64_t products_per_sum;  // how many products a lane takes between two partial reductions
};

/// sum += left * right, on as many leading columns as fill whole vectors. Returns how many those are.
std::size_t add_product_by_vectors(View<std::uint64_t> sum, View<std::uint64_t> left, View<std::uint64_t> right,
                                   const HalfWordModulus& modulus, VectorUnit unit);

/// sum += left * right, with entries of 16 bits, four times as many to a vector as words are. Returns false, having
/// done nothing, if the modulus is too large for that, or the matrices too small to repay their copying.
bool add_narrow_product(View<std::uint64_t> sum, View<std::uint64_t> left, View<std::uint64_t> right,
                        std::uint64_t modulus, VectorUnit unit);

}  // namespace grundy::modular
