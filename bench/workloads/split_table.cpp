// Tries every split of every pile.

#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const int last = static_cast<int>(size_argument(argc, argv, 65536));
    std::vector<std::uint16_t> values(last + 1);
    std::vector<int> met_at(UINT16_MAX + 1);
    long sum = 0;
    for (int pile = 3; pile <= last; ++pile) {
        for (int small = 1, large = pile - 1; small < large; ++small, --large)
            met_at[values[small] ^ values[large]] = pile;
        int mex = 0;
        while (met_at[mex] == pile) ++mex;
        values[pile] = mex;
        sum += mex;
    }
    std::printf("%ld\n", sum);
}
