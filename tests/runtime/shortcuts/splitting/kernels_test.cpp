#include "runtime/shortcuts/splitting/kernels.h"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace grundy::splitting {
namespace {

std::vector<Kernels> usable_kernels() {
    std::vector<Kernels> usable;
    for (const VectorUnit unit : {VectorUnit::kBaseline, VectorUnit::kAvx2, VectorUnit::kAvx512}) {
        if (unit <= widest_vector_unit()) usable.push_back(kernels_for(unit));
    }
    return usable;
}

template <typename T>
void expect_first_pair_at_every_place(PairSearch<T> find_pair) {
    constexpr std::size_t kLength = 600;
    constexpr T kTarget = static_cast<T>(-2);
    for (std::size_t place = 0; place < kLength; ++place) {
        std::vector<T> xs(kLength + kOverreadBytes, 5);
        std::vector<T> ys(kLength + kOverreadBytes, 3);
        const std::size_t skew = place % 7;
        xs[skew + place] = xs[skew + place + 9] = kTarget ^ 3;
        ASSERT_EQ(find_pair(&xs[skew], ys.data(), kLength, kTarget), place);
        ASSERT_GE(find_pair(&xs[skew], ys.data(), place / 2, kTarget), place / 2);
    }
}

TEST(SplittingKernels, FindTheFirstPairInEveryInstructionSet) {
    for (const Kernels& kernels : usable_kernels()) {
        expect_first_pair_at_every_place(kernels.find_pair8);
        expect_first_pair_at_every_place(kernels.find_pair16);
        expect_first_pair_at_every_place(kernels.find_pair32);
    }
}

TEST(SplittingKernels, OrBlocksFromAnyBitInEveryInstructionSet) {
    std::mt19937 random(1);
    std::vector<std::uint8_t> bits(400);
    for (std::uint8_t& byte : bits) byte = random();
    const auto bit = [&](std::size_t at) { return bits[at / 8] >> at % 8 & 1; };
    for (const Kernels& kernels : usable_kernels()) {
        for (std::uint32_t offset = 0; offset < 70; ++offset) {
            BitBlock sum;
            kernels.or_blocks(bits.data(), std::vector{offset / 8, 17 * offset / 8}, offset % 8, sum);
            for (std::size_t at = 0; at < kBlockBits; ++at) {
                ASSERT_EQ(sum.words[at / 64] >> at % 64 & 1, bit(offset + at) | bit(17 * offset + at));
            }
        }
    }
}

}  // namespace
}  // namespace grundy::splitting
