#pragma once

#include <algorithm>
#include <chrono>

#include "runtime/value/budget.h"

namespace grundy::proof {

/// Thrown when the time for a proof or a guess is up. It is no Error: the question still gets a weaker answer.
struct OutOfTime {};

class Deadline {
public:
    explicit Deadline(double seconds) : end_(now() + seconds) {}

    [[nodiscard]] bool has_passed() const { return now() >= end_; }
    /// An earlier deadline, which leaves the rest of the time to later work.
    [[nodiscard]] Deadline share(double fraction) const { return Deadline(std::max(0.0, end_ - now()) * fraction); }

    /// Also obeys the limits of the whole run.
    void poll() const {
        poll_budget();
        if (has_passed()) throw OutOfTime{};
    }

private:
    static double now() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }

    double end_;
};

}  // namespace grundy::proof
