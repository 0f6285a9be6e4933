// The sparse-space method. A mask sorts the values into common ones, which have odd parity under it, and rare ones.
// Only a split with one rare part gives a common value, so those are all found quickly. The other splits are tried
// until every rare value below the first missing common one has turned up.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

namespace {

constexpr unsigned kValues = 1024;
constexpr int kPilesBetweenMasks = 4096, kSplitsAtOnce = 64;

bool is_common(unsigned value, unsigned mask) { return std::popcount(value & mask) % 2 == 1; }

unsigned best_mask(const std::array<int, kValues>& piles_with) {
    std::array<int, kValues> common_piles{};
    for (unsigned mask = 0; mask < kValues; ++mask) {
        for (unsigned value = 0; value < kValues; ++value)
            common_piles[mask] += is_common(value, mask) * piles_with[value];
    }
    return std::max_element(common_piles.begin() + 1, common_piles.end()) - common_piles.begin();
}

}  // namespace

int main(int argc, char** argv) {
    const int count = static_cast<int>(size_argument(argc, argv, 524288));
    std::vector<std::uint16_t> values(count);
    std::vector<int> rare_piles;
    std::array<int, kValues> met_at{}, piles_with{};
    unsigned mask = 1;
    long sum = 0;
    for (int pile = 2; pile < count; ++pile) {
        if ((pile - 2) % kPilesBetweenMasks == 0) {
            mask = best_mask(piles_with);
            rare_piles.clear();
            for (int earlier = 0; earlier < pile; ++earlier) {
                if (!is_common(values[earlier], mask)) rare_piles.push_back(earlier);
            }
        }
        // A part of 0, which is rare, stands for leaving one pile.
        const auto split_off = [&](int part) { met_at[values[part] ^ values[pile - 1 - part]] = pile; };
        for (const int part : rare_piles) split_off(part);
        const int end = (pile + 1) / 2;
        unsigned mex = 0;
        for (int part = 1;; ++mex) {
            while (met_at[mex] != pile && !is_common(mex, mask) && part < end) {
                for (const int pause = std::min(part + kSplitsAtOnce, end); part < pause; ++part) split_off(part);
            }
            if (met_at[mex] != pile) break;
        }
        values[pile] = mex;
        ++piles_with[mex];
        if (!is_common(mex, mask)) rare_piles.push_back(pile);
        sum += mex;
    }
    std::printf("%ld\n", sum);
}
