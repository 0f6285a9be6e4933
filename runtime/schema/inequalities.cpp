// Fourier-Motzkin elimination.

#include <algorithm>

#include "runtime/schema/linear.h"

namespace grundy::schema {
namespace {

constexpr std::size_t kMostNewRows = 100;

/// Divides by the coefficients' common factor, rounding the constant down. False if they are all 0.
bool reduce_row(Inequality& row) {
    Integer common = 0;
    for (std::size_t column = 1; column < row.size(); ++column) {
        if (row[column] == 1 || row[column] == -1) return true;
        if (row[column] != 0) common = gcd(common, row[column]);
    }
    if (common == 0) return false;
    for (Integer& entry : row) entry = entry / common;
    return true;
}

/// Keeps only the stronger of two parallel rows. False if the row alone is a contradiction.
bool insert_row(std::vector<Inequality>& rows, Inequality row) {
    if (!reduce_row(row)) return row[0] >= 0;
    for (Inequality& known : rows) {
        if (!std::equal(row.begin() + 1, row.end(), known.begin() + 1)) continue;
        known[0] = std::min(known[0], row[0]);
        return true;
    }
    rows.push_back(std::move(row));
    return true;
}

/// The unknown whose elimination makes the fewest rows; 0 if none is left, or all would make too many.
std::size_t cheapest_column(const std::vector<Inequality>& rows, std::size_t width) {
    std::size_t best = 0, fewest = kMostNewRows + 1;
    for (std::size_t column = 1; column < width && fewest > 0; ++column) {
        std::size_t lower = 0, upper = 0;
        for (const Inequality& row : rows) {
            lower += row[column] > 0 ? 1 : 0;
            upper += row[column] < 0 ? 1 : 0;
        }
        if (lower + upper == 0 || lower * upper >= fewest) continue;
        best = column;
        fewest = lower * upper;
    }
    return best;
}

/// False on finding a contradiction.
bool eliminate_column(std::vector<Inequality>& rows, std::size_t column) {
    std::vector<Inequality> lower, upper, rest;
    for (Inequality& row : rows) {
        const auto sign = row[column] <=> 0;
        (std::is_gt(sign) ? lower : std::is_lt(sign) ? upper : rest).push_back(std::move(row));
    }
    rows = std::move(rest);
    for (const Inequality& low : lower) {
        for (const Inequality& high : upper) {
            Inequality sum(low.size());
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = high[i] * low[column] - low[i] * high[column];
            if (!insert_row(rows, std::move(sum))) return false;
        }
    }
    return true;
}

}  // namespace

bool are_contradictory(std::vector<Inequality> rows) {
    std::size_t width = 1;
    for (const Inequality& row : rows) width = std::max(width, row.size());
    std::vector<Inequality> system;
    system.reserve(rows.size());
    for (Inequality& row : rows) {
        row.resize(width);
        if (!insert_row(system, std::move(row))) return true;
    }
    while (const std::size_t column = cheapest_column(system, width)) {
        if (!eliminate_column(system, column)) return true;
    }
    return false;
}

}  // namespace grundy::schema
