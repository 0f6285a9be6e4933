#include "base/shared_time.h"

#include <algorithm>

namespace grundy {
namespace {

constinit thread_local const SharedTime* innermost_time = nullptr;

}  // namespace

SharedTime::SharedTime(double seconds) : seconds_(seconds), entered_(innermost_time, this) {}

double SharedTime::seconds_left() {
    if (innermost_time == nullptr) return Allowance::kUnlimited;
    return std::max(0.0, innermost_time->seconds_ - innermost_time->stopwatch_.spent);
}

}  // namespace grundy
