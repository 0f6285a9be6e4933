#include "runtime/shortcuts/grids/losing_sieve.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/budget.h"

namespace grundy::grids {
namespace {

/// One load gives at least this many bits, wherever they begin within a byte.
constexpr int kBitsPerLoad = 56;
static_assert(std::endian::native == std::endian::little);

std::vector<std::uint8_t> cleared_bits(std::int64_t count) {
    reserve_memory(count / 8);
    return std::vector<std::uint8_t>(count / 8 + sizeof(std::uint64_t) + 1);
}

std::uint64_t bits_from(const std::uint8_t* bits, std::uint64_t place) {
    std::uint64_t word = 0;
    std::memcpy(&word, bits + place / 8, sizeof(word));
    return word >> place % 8;
}

void set_bit(std::uint8_t* bits, std::uint64_t place) { bits[place / 8] |= 1 << place % 8; }

int first_axis_of(const Point& vector) {
    return static_cast<int>(std::ranges::find_if(vector, [](std::int64_t part) { return part != 0; }) - vector.begin());
}

}  // namespace

std::int64_t LosingSieve::Lines::number_of(Point point) const {
    const std::int64_t steps = point[leading_axis] / ray.step[leading_axis];
    for (std::size_t axis = 0; axis < numbers.axes; ++axis) point[axis] += margin[axis] - steps * ray.step[axis];
    return numbers.index_of(point);
}

bool LosingSieve::add_ray(const Ray& ray) {
    if (!grid_.contains(ray.first)) return true;
    const int last_axis = static_cast<int>(grid_.axes) - 1, leading = first_axis_of(ray.step);
    if (leading == last_axis || first_axis_of(ray.first) == last_axis) {
        if (leading != first_axis_of(ray.first) || ray.step[last_axis] != 1) return false;
        least_along_row_ = std::min(least_along_row_, ray.first[last_axis]);
        least_moves_.push_back(ray.first);
        return true;
    }
    // In a thin grid the lines are many and short.
    if (!grid_.contains(ray.step)) return false;
    const std::int64_t most_steps = grid_.high[leading] / ray.step[leading];
    Point margin{};
    Grid numbers = grid_;
    for (int axis = leading + 1; axis <= last_axis; ++axis)
        numbers.high[axis] += margin[axis] = most_steps * ray.step[axis];
    numbers.high[leading] = ray.step[leading] - 1;
    if (numbers.volume() > 2 * grid_.volume()) return false;
    lines_.push_back({ray, leading, margin, numbers, cleared_bits(numbers.size())});
    least_moves_.push_back(ray.first);
    return true;
}

void LosingSieve::add_chain(MoveChain chain) {
    if (chain.empty()) return;
    if (is_crossed_.empty()) is_crossed_ = cleared_bits(grid_.size());
    least_moves_.push_back(grid_.point_at(chain.front()));
    chains_.push_back(std::move(chain));
}

void LosingSieve::run_to(std::int64_t index) {
    while (next_ <= index) {
        poll_budget();
        if (next_ == row_end_) begin_next_row();
        std::int64_t next = next_;
        for (int crossed_run = kBitsPerLoad; crossed_run == kBitsPerLoad && next < open_end_; next += crossed_run) {
            std::uint64_t crossed = chains_.empty() ? 0 : bits_from(is_crossed_.data(), next);
            for (const Lines& lines : lines_) crossed |= bits_from(lines.is_crossed.data(), lines.at_row + next - row_);
            crossed_run = std::min(std::countr_one(crossed), kBitsPerLoad);
        }
        next_ = next < open_end_ ? next : row_end_;
        if (next_ < row_end_) settle_uncrossed();
    }
}

/// A P position marks its line only when the first point that can move to it comes up, since those before it cannot.
void LosingSieve::begin_next_row() {
    row_ = next_;
    open_end_ = row_end_ = row_ + grid_.extent(grid_.axes - 1);
    const Point row = grid_.point_at(row_);
    for (Lines& lines : lines_) {
        const std::int64_t reach = row_end_ - grid_.index_of(lines.ray.first);
        for (; lines.losing_marked < losing_.size() && losing_[lines.losing_marked] < reach; ++lines.losing_marked) {
            Point winner = grid_.point_at(losing_[lines.losing_marked]);
            std::ranges::transform(winner, lines.ray.first, winner.begin(), std::plus());
            if (grid_.contains(winner)) set_bit(lines.is_crossed.data(), lines.number_of(winner));
        }
        lines.at_row = lines.number_of(row);
    }
}

void LosingSieve::settle_uncrossed() {
    if (losing_.size() == losing_.capacity()) reserve_memory(2 * losing_.size(), sizeof(next_));
    const std::int64_t index = next_++;
    const auto is_legal = [&](const Point& move) { return is_at_most(move, grid_.point_at(index)); };
    if (is_misere_ && std::ranges::none_of(least_moves_, is_legal)) return;
    losing_.push_back(index);
    open_end_ = std::min(open_end_, index + least_along_row_);
    // Indices are linear, so the point at the mirrored index is the corner less this one.
    const Point room = grid_.point_at(grid_.size() - 1 - index);
    const auto fits = [&](std::int64_t move) { return is_at_most(grid_.point_at(move), room); };
    std::uint8_t* const crossed = is_crossed_.data();
    for (const MoveChain& chain : chains_) {
        std::for_each(chain.begin(), std::ranges::partition_point(chain, fits),
                      [=](std::int64_t move) { set_bit(crossed, index + move); });
    }
}

}  // namespace grundy::grids
