// SG values of a game whose moves run along rays towards the origin.
//
// The points of a line are reached in order, and each has the options of the one before it and one more. So a bit set
// for each line holds its options so far, and a mex costs a few words instead of a look at every move.
#pragma once

#include <cstdint>
#include <vector>

#include "base/buffer.h"
#include "runtime/shortcuts/grids/grid.h"

namespace grundy::grids {

class RayTable {
public:
    /// `leaps` are single moves, besides the rays.
    RayTable(const Grid& grid, const std::vector<Ray>& rays, const std::vector<Point>& leaps);

    /// The memory that such a table needs before it holds any value.
    static double bytes_for_lines(const Grid& grid, const std::vector<Ray>& rays, std::size_t leaps);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    /// Fills the table up to this point of its grid. If the budget stops it, it can be called again.
    std::uint32_t value_at(const Point& point);
    [[nodiscard]] DenseView view() const { return grid_.view(values_.begin(), sizeof(values_[0]), filled_); }

private:
    /// The values met along a line. Its words lie `stride` apart, each beside those of the neighbouring lines, which
    /// hold similar values and are visited next.
    struct Line {
        std::uint64_t* words;
        std::uint32_t full_words = 0;  // The words below this have every bit set.
        std::uint32_t first_used = UINT32_MAX;
        std::uint32_t end_used = 0;

        void insert(std::uint32_t value, std::size_t stride);
        void clear(std::size_t stride);
    };

    /// The parallel lines of one ray. Those that cross any `lines.size()` consecutive points are all different, and
    /// then the same ones come round again, save that a line that has left the box gives its place to a new one.
    struct Pencil {
        Ray ray;
        std::vector<Line> lines;
    };

    void fill_row();

    Grid grid_;
    std::size_t line_count_ = 1;
    std::vector<std::uint64_t> words_;
    std::vector<Pencil> pencils_;
    std::vector<Point> leaps_;
    Line leap_options_;
    Buffer<std::uint32_t> values_;
    std::int64_t filled_ = 0;
};

}  // namespace grundy::grids
