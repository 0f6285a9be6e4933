#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const long last = size_argument(argc, argv, 10'000'000);
    std::vector<std::uint8_t> values(last + 1);
    std::vector<long> amounts;
    long sum = 0;
    for (long pile = 1, coming = 1, after = 2; pile <= last; ++pile) {
        if (pile == coming) {
            amounts.push_back(coming);
            coming = after;
            after += pile;
        }
        std::uint64_t options = 0;
        for (const long amount : amounts) options |= std::uint64_t{1} << values[pile - amount];
        values[pile] = std::countr_one(options);
        sum += values[pile];
    }
    std::printf("%ld\n", sum);
}
