#pragma once

// The one way to try something and give up.
//
// Work that may be too slow or too large runs in try_within(). When its allowance is spent, the next poll of the budget
// throws, and the exception ends at that very try_within(), however many others lie in between. So the work needs no
// code for giving up: it only has to leave its data whole when an exception passes through.

#include <limits>

#include "base/diagnostic.h"
#include "base/setting.h"

namespace grundy {

struct Allowance {
    static constexpr double kUnlimited = std::numeric_limits<double>::infinity();

    /// Of processor time, so that a busy machine gives up no sooner than an idle one. It is counted at the budget's
    /// ticks, so work may get up to two ticks more.
    double seconds = kUnlimited;
    double bytes = kUnlimited;  // In any one allocation.
    double spent = 0;           // Seconds so far. The work may set it back to 0.

    [[nodiscard]] bool is_spent() const { return spent > seconds; }
    /// Inside its try_within(): ends the work at once.
    [[noreturn]] void give_up() const;
};

/// What an Error in the work does.
enum class OnError : bool {
    Pass,
    GiveUp,  // For work that the question may not need, and whose errors are therefore not the script's.
};

/// Whether an error is the time limit or Ctrl-C, which no work may keep to itself.
inline bool is_from_outside(const Error& error) {
    return error.failure == Failure::Time || error.failure == Failure::Interrupted;
}

/// Holds the work in its scope to an allowance. Use it through try_within().
class Attempt {
public:
    /// It is no Error, so nothing else catches it.
    struct GivenUp {
        const Allowance* allowance;
    };

    explicit Attempt(Allowance& allowance) : allowance_(allowance), outer_(innermost) { innermost = this; }
    ~Attempt() { innermost = outer_; }
    Attempt(const Attempt&) = delete;
    Attempt& operator=(const Attempt&) = delete;

    // The budget calls these at each tick, and before a large allocation. Each ends the outermost attempt that is over.
    static void charge_all(double seconds);
    static void allow_allocation(double bytes);

    /// Lifts every allowance for its scope. It is for the short last stage of long work, which giving up would waste.
    struct Reprieve : Setting<Attempt*> {
        Reprieve() : Setting(innermost, nullptr) {}
    };

private:
    static inline constinit thread_local Attempt* innermost = nullptr;

    Allowance& allowance_;
    Attempt* outer_;
    bool has_seen_tick_ = false;
};

/// Runs `work`, and returns false if it was given up.
template <class Work>
bool try_within(Allowance& allowance, OnError on_error, Work&& work) {
    try {
        const Attempt attempt(allowance);
        work();
        return true;
    } catch (const Attempt::GivenUp& end) {
        if (end.allowance != &allowance) throw;
    } catch (const Error& error) {
        if (on_error == OnError::Pass || is_from_outside(error)) throw;
    }
    return false;
}

template <class Work>
bool try_within(Allowance&& allowance, OnError on_error, Work&& work) {
    return try_within(allowance, on_error, work);
}

}  // namespace grundy
