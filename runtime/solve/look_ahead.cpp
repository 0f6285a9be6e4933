#include "runtime/solve/look_ahead.h"

#include <algorithm>
#include <cstdlib>

namespace grundy {

void LookAhead::after_miss(const Word* key) {
    constexpr int kStreakBeforeFilling = 3;
    Point here{};
    int moved_axes = 0, axis = 0;
    for (std::size_t i = 0; i < axes_; ++i) {
        here[i] = int_in(key[i]);
        if (here[i] != filled_to_[i]) ++moved_axes, axis = static_cast<int>(i);
    }
    const std::int64_t change = here[axis] - filled_to_[axis];
    const bool is_neighbour = moved_axes == 1 && std::abs(change) == 1;
    if (is_neighbour && axis == axis_ && change == step_) {
        streak_ = std::min(streak_ + 1, kStreakBeforeFilling);
    } else {
        if (streak_ == kStreakBeforeFilling) last_run_end_ = last_miss_[axis_];
        if (is_neighbour) axis_ = axis, step_ = static_cast<int>(change);
        streak_ = 0;
        run_start_ = here[axis_];
    }
    last_miss_ = filled_to_ = here;

    if (streak_ < kStreakBeforeFilling || has_given_up_ || sweep_.kernel_for(axis_, step_) == nullptr) return;
    const std::int64_t wanted = cells_to_fill(here[axis_]);
    const std::optional<std::int64_t> filled = sweep_.fill_run(here, axis_, step_, wanted + 1);
    has_given_up_ = !filled;
    filled_to_[axis_] += step_ * std::max<std::int64_t>(filled.value_or(0) - 1, 0);
}

std::int64_t LookAhead::cells_to_fill(std::int64_t here) const {
    constexpr std::int64_t kFewest = 16, kMost = 1 << 16;
    const std::int64_t past_last_run = (here - last_run_end_) * step_;
    const std::int64_t into_run = (here - run_start_) * step_;
    if (past_last_run < 0) return std::min({-past_last_run, kFewest * kFewest + 16 * into_run, kMost});
    return std::min(kFewest + std::min(past_last_run, into_run) / 4, kMost);
}

}  // namespace grundy
