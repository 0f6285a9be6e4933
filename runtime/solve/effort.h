#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "runtime/solve/setting.h"
#include "runtime/value/budget.h"

namespace grundy {

/// Counts the work of search, and cuts it short during an attempt.
class Effort {
public:
    static constexpr std::int64_t kAnyMoves = std::numeric_limits<std::int64_t>::max() / 2;

    [[nodiscard]] std::int64_t positions() const { return positions_; }
    [[nodiscard]] bool is_limited() const { return is_limited_; }

    void count(std::int64_t positions, std::int64_t moves) {
        positions_ += positions;
        moves_ += positions + moves;
        if (moves_ > move_limit_) throw OutOfFuel{};
    }

    /// Runs `work`, and returns false if it was stopped after so many moves or ticks of the budget.
    template <class Work>
    bool attempt(std::int64_t moves, int ticks, Work&& work) {
        const Setting limit(move_limit_, std::min(move_limit_, moves_ + std::min(moves, kAnyMoves)));
        const Setting limited(is_limited_, true);
        try {
            const Fuel fuel(ticks);
            work();
            return true;
        } catch (const OutOfFuel&) {
            return false;
        }
    }

private:
    std::int64_t positions_ = 0;
    std::int64_t moves_ = 0;
    std::int64_t move_limit_ = kAnyMoves;
    bool is_limited_ = false;
};

}  // namespace grundy
