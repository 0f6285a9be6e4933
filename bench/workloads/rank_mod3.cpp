// Gaussian elimination, with an int for each entry.

#include <algorithm>
#include <cstdio>
#include <vector>

#include "size.h"

int main(int argc, char** argv) {
    const long size = size_argument(argc, argv, 2000);
    std::vector<std::vector<int>> rows(size, std::vector<int>(size));
    for (long row = 0; row < size; ++row) {
        for (long column = 0; column < size; ++column) {
            const long entry = 31 * row * row + 17 * column * column * column + row * column * (row ^ column);
            rows[row][column] = entry % 1000003 % 3;
        }
    }
    auto unused = rows.begin();
    for (long column = 0; column < size; ++column) {
        const auto found = std::find_if(unused, rows.end(), [&](const auto& row) { return row[column] != 0; });
        if (found == rows.end()) continue;
        std::iter_swap(unused, found);
        const std::vector<int>& pivot = *unused++;
        for (auto row = unused; row != rows.end(); ++row) {
            // Each unit modulo 3 is its own inverse.
            const int times = 2 * (*row)[column] * pivot[column] % 3;
            if (times == 0) continue;
            for (long at = column; at < size; ++at) (*row)[at] = ((*row)[at] + times * pivot[at]) % 3;
        }
    }
    std::printf("%td\n", unused - rows.begin());
}
