#include <algorithm>
#include <array>
#include <cstdio>

#include "size.h"

int main(int argc, char** argv) {
    const long last = size_argument(argc, argv, 3'000'000);
    std::array<int, 1000> starts_with{};
    for (long start = 1; start <= last; ++start) {
        int length = 0;
        for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++length;
        ++starts_with.at(length);
    }
    const int* const most = std::max_element(starts_with.begin(), starts_with.end());
    std::printf("%td %d\n", most - starts_with.begin(), *most);
}
