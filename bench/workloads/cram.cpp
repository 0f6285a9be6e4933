#include <bit>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "size.h"

namespace {

std::vector<std::uint32_t> dominoes;
std::vector<std::uint8_t> value_plus_one;

int value_of(std::uint32_t empty) {
    if (value_plus_one[empty] == 0) {
        std::uint64_t options = 0;
        for (const std::uint32_t domino : dominoes) {
            if ((empty & domino) == domino) options |= std::uint64_t{1} << value_of(empty - domino);
        }
        value_plus_one[empty] = std::countr_one(options) + 1;
    }
    return value_plus_one[empty] - 1;
}

}  // namespace

int main(int argc, char** argv) {
    const long cells = 5 * size_argument(argc, argv, 5);
    for (long cell = 0; cell < cells; ++cell) {
        if (cell % 5 < 4) dominoes.push_back(3U << cell);
        if (cell < cells - 5) dominoes.push_back(33U << cell);
    }
    value_plus_one.resize(std::size_t{1} << cells);
    const std::uint32_t whole = (1U << cells) - 1;
    for (long hole = 0; hole < cells; ++hole)
        std::printf("%s%d", hole == 0 ? "[" : ", ", value_of(whole - (1U << hole)));
    std::printf("] %d\n", value_of(whole));
}
