#include <algorithm>
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <unordered_map>

#include "size.h"

namespace {

/// Four bits for the length of each row.
using Bar = std::uint64_t;

long row_count;
std::unordered_map<Bar, int> values;

Bar length_of(Bar bar, long row) { return bar >> 4 * row & 15; }

int value_of(Bar bar) {
    const auto known = values.find(bar);
    if (known != values.end()) return known->second;
    std::bitset<256> options;
    for (long row = 0; row < row_count; ++row) {
        for (Bar kept = row == 0 ? 1 : 0; kept < length_of(bar, row); ++kept) {
            Bar bitten = bar % (Bar{1} << 4 * row);
            for (long below = row; below < row_count; ++below)
                bitten += std::min(length_of(bar, below), kept) << 4 * below;
            options.set(value_of(bitten));
        }
    }
    int mex = 0;
    while (options[mex]) ++mex;
    values.emplace(bar, mex);
    return mex;
}

}  // namespace

int main(int argc, char** argv) {
    row_count = size_argument(argc, argv, 10);
    Bar whole = 0;
    for (long row = 0; row < row_count; ++row) whole = whole * 16 + row_count + 2;
    std::printf("%d\n", value_of(whole));
}
