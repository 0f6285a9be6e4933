// The P positions of a game whose moves subtract fixed vectors. The first point not yet crossed out is one of them, and
// crosses out every point that can move to it. So only P positions cost anything.
//
// A move along a ray would cross out the whole rest of a line. Instead the line is marked in one bit, and the bits of
// all the lines through a row are read a word at a time.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/shortcuts/grids/grid.h"

namespace grundy::grids {

/// Moves that lie within a grid, as their Grid::index_of. None is zero, and each is at least the one before on every
/// axis.
using MoveChain = std::vector<std::int64_t>;

class LosingSieve {
public:
    /// In misère play a position with no move is not P. All the moves must be added before the sieve runs.
    LosingSieve(const Grid& grid, bool is_misere) : grid_(grid), is_misere_(is_misere) {}

    /// Returns false, and adds nothing, if the ray's moves must be given as a chain instead.
    bool add_ray(const Ray& ray);
    void add_chain(MoveChain chain);

    /// Decides the points up to this index. If the budget stops it, it can be called again.
    void run_to(std::int64_t index);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    /// The indices of the P positions among the points decided so far, ascending.
    [[nodiscard]] const std::vector<std::int64_t>& losing() const { return losing_; }

private:
    using Bits = std::vector<std::uint8_t>;

    /// The parallel lines of a ray that leaves its row. Each is numbered by the point that it has, inside the grid or
    /// not, before the first step along the leading axis.
    struct Lines {
        Ray ray;
        int leading_axis;
        Point margin;
        Grid numbers;
        Bits is_crossed;
        std::size_t losing_marked = 0;  // How many of the P positions have marked their lines.
        std::int64_t at_row = 0;        // The number of the line through the first point of the current row.

        [[nodiscard]] std::int64_t number_of(Point point) const;
    };

    void begin_next_row();
    void settle_uncrossed();

    Grid grid_;
    bool is_misere_;
    std::vector<Point> least_moves_;
    std::vector<Lines> lines_;
    std::int64_t least_along_row_ = INT64_MAX / 2;  // Every amount from this up may be taken from the last axis.
    std::vector<MoveChain> chains_;
    Bits is_crossed_;  // By the chains.

    std::vector<std::int64_t> losing_;
    std::int64_t next_ = 0;      // The first point not yet decided.
    std::int64_t row_ = 0;       // The first point of the current row.
    std::int64_t row_end_ = 0;   // The first point of the next one.
    std::int64_t open_end_ = 0;  // From here on, the row is crossed out.
};

}  // namespace grundy::grids
