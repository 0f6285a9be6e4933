// Keeps the score of every part of the row, as a memo would.

#include <algorithm>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const long count = size_argument(argc, argv, 8000), width = count + 1;
    std::vector<long> worth, scores(width * width);
    worth.reserve(count);
    for (long place = 0; place < count; ++place) worth.push_back(7919 * place * place % 10007);
    for (long begin = count; begin-- > 0;) {
        long* const row = &scores[begin * width];
        for (long stop = begin + 1; stop <= count; ++stop) {
            row[stop] = std::max(worth[begin] - row[width + stop], worth[stop - 1] - row[stop - 1]);
        }
    }
    std::printf("%ld\n", scores[count]);
}
