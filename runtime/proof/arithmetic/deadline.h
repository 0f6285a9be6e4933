#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>

#include "base/budget.h"
#include "base/platform.h"

namespace grundy::proof {

/// Thrown when the time for a proof or a guess is up. It is no Error: the question still gets a weaker answer.
struct OutOfTime {};

class Deadline {
public:
    enum class Clock : std::uint8_t {
        Wall,
        Processor,  // For a limit that the user did not ask for, which should not bite harder on a busy machine.
    };

    explicit Deadline(double seconds, Clock clock = Clock::Wall)
        : clock_(clock), wall_end_(wall_time() + seconds), processor_end_(processor_time() + seconds) {}

    /// The wall clock is the cheaper to read, so it is asked first.
    [[nodiscard]] bool has_passed() const {
        return wall_time() >= wall_end_ && (clock_ == Clock::Wall || processor_time() >= processor_end_);
    }
    [[nodiscard]] double seconds_left() const {
        return std::max(0.0, clock_ == Clock::Wall ? wall_end_ - wall_time() : processor_end_ - processor_time());
    }
    /// An earlier deadline, which leaves the rest of the time to later work.
    [[nodiscard]] Deadline share(double fraction) const { return Deadline(seconds_left() * fraction, clock_); }

    /// Also obeys the limits of the whole run.
    void poll() const {
        poll_budget();
        if (has_passed()) throw OutOfTime{};
    }

private:
    static double processor_time() {
        if constexpr (kIsWebAssembly) return wasm::processor_seconds();
        return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    }
    static double wall_time() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    }

    Clock clock_;
    double wall_end_, processor_end_;
};

}  // namespace grundy::proof
