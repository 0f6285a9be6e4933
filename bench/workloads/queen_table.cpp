#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const long width = size_argument(argc, argv, 1000) + 1;
    std::vector<std::uint16_t> values(width * width);
    std::vector<int> met_at(3 * width + 1);
    long sum = 0;
    for (int cell = 1; cell < width * width; ++cell) {
        const long x = cell / width, y = cell % width;
        const auto slide = [&](long stride, long steps) {
            for (long step = 1; step <= steps; ++step) met_at[values[cell - step * stride]] = cell;
        };
        slide(width, x);
        slide(1, y);
        slide(width + 1, x < y ? x : y);
        int mex = 0;
        while (met_at[mex] == cell) ++mex;
        values[cell] = mex;
        sum += mex;
    }
    std::printf("%ld\n", sum);
}
