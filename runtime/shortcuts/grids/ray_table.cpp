#include "runtime/shortcuts/grids/ray_table.h"

#include <algorithm>
#include <bit>

#include "base/budget.h"

namespace grundy::grids {
namespace {

constexpr std::uint64_t kFullWord = ~std::uint64_t{0};

/// If no two points of the box are a step apart, every point starts a line, and one place serves them all.
std::int64_t count_lines(const Grid& grid, const Ray& ray) {
    return grid.contains(ray.step) ? grid.index_of(ray.step) : 1;
}

/// No value is greater than the number of moves, and the last word is never full.
std::int64_t words_per_line(const Grid& grid, const std::vector<Ray>& rays, std::size_t leaps) {
    auto moves = static_cast<std::int64_t>(leaps);
    for (const Ray& ray : rays) {
        std::int64_t length = grid.size();
        for (std::size_t axis = 0; axis < grid.axes; ++axis) {
            if (ray.step[axis] > 0) length = std::min(length, grid.high[axis] / ray.step[axis] + 1);
        }
        moves += length;
    }
    return moves / 64 + 2;
}

/// The first column of a row at which `move` can be subtracted; past the end if there is none.
std::int64_t first_column(const Grid& grid, const Point& row_end, const Point& move) {
    const std::size_t last_axis = grid.axes - 1;
    return is_at_most(move, row_end) ? move[last_axis] : row_end[last_axis] + 1;
}

}  // namespace

inline void RayTable::Line::insert(std::uint32_t value, std::size_t stride) {
    const std::uint32_t word = value / 64;
    const std::uint64_t bits = words[word * stride] |= std::uint64_t{1} << value % 64;
    first_used = std::min(first_used, word);
    end_used = std::max(end_used, word + 1);
    while (bits == kFullWord && words[full_words * stride] == kFullWord) ++full_words;
}

void RayTable::Line::clear(std::size_t stride) {
    for (std::size_t word = first_used; word < end_used; ++word) words[word * stride] = 0;
    *this = {words};
}

double RayTable::bytes_for_lines(const Grid& grid, const std::vector<Ray>& rays, std::size_t leaps) {
    double lines = 1;
    for (const Ray& ray : rays) lines += static_cast<double>(count_lines(grid, ray));
    return lines * static_cast<double>(words_per_line(grid, rays, leaps) * sizeof(std::uint64_t) + sizeof(Line));
}

RayTable::RayTable(const Grid& grid, const std::vector<Ray>& rays, const std::vector<Point>& leaps)
    : grid_(grid), leaps_(leaps) {
    reserve_memory(static_cast<std::size_t>(bytes_for_lines(grid, rays, leaps.size())));
    const std::int64_t width = words_per_line(grid, rays, leaps.size());
    for (const Ray& ray : rays) line_count_ += count_lines(grid, ray);
    words_.resize(line_count_ * width);
    std::uint64_t* words = words_.data();
    leap_options_ = {words};
    for (const Ray& ray : rays) {
        pencils_.push_back({ray, std::vector<Line>(count_lines(grid, ray))});
        for (Line& line : pencils_.back().lines) line.words = ++words;
    }
}

std::uint32_t RayTable::value_at(const Point& point) {
    // A view shows only whole layers, so those are filled, and several at once if they are thin.
    constexpr std::int64_t kLeastBatch = 1024;
    const std::int64_t index = grid_.index_of(point);
    if (index < filled_) return values_[index];
    const std::int64_t layer = grid_.size() / grid_.extent(0);
    const std::int64_t end = std::min((point[0] + 1 + kLeastBatch / layer) * layer, grid_.size());
    if (end > std::ssize(values_)) values_.extend(end - values_.size());
    while (filled_ < end) {
        poll_budget();
        fill_row();
    }
    return values_[index];
}

void RayTable::fill_row() {
    struct Walker {
        Line *line, *first_line, *end_line;
        std::int64_t continues_from;  // The first column whose line has been met before.
        std::int64_t moves_from;      // The first column with a move along the ray.
        std::int64_t distance;
    };
    const std::int64_t columns = grid_.extent(grid_.axes - 1);
    const Point row_end = grid_.point_at(filled_ + columns - 1);
    const auto distance_of = [&](const Point& move) { return grid_.contains(move) ? grid_.index_of(move) : 0; };
    std::vector<Walker> walkers;
    for (auto& [ray, lines] : pencils_) {
        walkers.push_back({&lines[filled_ % lines.size()], lines.data(), lines.data() + lines.size(),
                           first_column(grid_, row_end, ray.step), first_column(grid_, row_end, ray.first),
                           distance_of(ray.first)});
    }
    std::vector<std::pair<std::int64_t, std::int64_t>> leaps;
    for (const Point& leap : leaps_) leaps.emplace_back(first_column(grid_, row_end, leap), distance_of(leap));

    const std::size_t stride = line_count_;
    std::uint32_t* const row = &values_[filled_];
    for (std::int64_t column = 0; column < columns; ++column) {
        std::uint32_t word = 0;
        for (const Walker& walker : walkers) {
            if (column < walker.continues_from) walker.line->clear(stride);
            if (column >= walker.moves_from) walker.line->insert(row[column - walker.distance], stride);
            word = std::max(word, walker.line->full_words);
        }
        if (!leaps.empty()) leap_options_.clear(stride);
        for (const auto& [from, distance] : leaps) {
            if (column >= from) leap_options_.insert(row[column - distance], stride);
        }
        // With a known number of rays, their words are found once rather than at each step.
        const auto mex = [&](auto rays) {
            for (const std::uint64_t* const others = leap_options_.words;; ++word) {
                std::uint64_t options = others[word * stride];
#pragma GCC unroll 4
                for (const Walker& walker : rays) options |= walker.line->words[word * stride];
                if (options != kFullWord) return 64 * word + std::countr_one(options);
            }
        };
        const std::span<const Walker> all = walkers;
        row[column] = all.size() == 3 ? mex(all.first<3>()) : all.size() == 2 ? mex(all.first<2>()) : mex(all);
        for (Walker& walker : walkers) {
            if (++walker.line == walker.end_line) walker.line = walker.first_line;
        }
    }
    filled_ += columns;
}

}  // namespace grundy::grids
