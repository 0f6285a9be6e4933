#pragma once

#include "runtime/solve/sweep.h"

namespace grundy {

/// Notices a script that asks about one position after another along an axis, and fills the cells ahead of it with
/// native code, so that the next questions are array reads.
class LookAhead {
public:
    LookAhead(Sweep& sweep, std::size_t axes) : sweep_(sweep), axes_(axes) {}

    /// Call after solving a position that the table did not hold. Requires is_point(key).
    void after_miss(const Word* key);

private:
    [[nodiscard]] std::int64_t cells_to_fill(std::int64_t here) const;

    Sweep& sweep_;
    std::size_t axes_;
    Point last_miss_{};
    Point filled_to_{};
    int axis_ = 0;
    int step_ = 1;
    int streak_ = 0;                 // How many misses have followed one another along the axis.
    std::int64_t run_start_ = 0;     // Where that began,
    std::int64_t last_run_end_ = 0;  // and where the run before it ended, which is how far an inner loop goes.
    bool has_given_up_ = false;
};

}  // namespace grundy
