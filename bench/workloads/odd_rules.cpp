#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const int width = static_cast<int>(size_argument(argc, argv, 3000)) + 1;
    std::vector<std::uint8_t> values(static_cast<std::size_t>(width) * width);
    long sum = 0;
    for (int x = 0; x < width; ++x) {
        std::uint8_t* const row = &values[static_cast<std::size_t>(x) * width];
        for (int y = 0; y < width; ++y) {
            std::uint32_t options = y > 0 ? 1U << row[y / 2] : 0;
            for (int step = 1; step <= 20 && step <= x; ++step) {
                const int new_y = y - step * step % 7;
                if (new_y >= 0 && (x * step + y) % 3 != 0) options |= 1U << row[new_y - step * width];
            }
            row[y] = std::countr_one(options);
            sum += row[y];
        }
    }
    std::printf("%ld\n", sum);
}
