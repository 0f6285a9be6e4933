#pragma once

// Time for work that goes in steps, and that still has an answer when the time runs out, as a proof has.
//
//     const SharedTime time(10);
//     Report report = test_small_positions();             // Nothing stops this, but its time counts.
//     try_with_share(0.5, [&] { report = by_z3(); });     // This may take half of what is left.
//
// Like an Allowance, it is processor time. Unlike one, it ends no work by itself: only the steps are given up.

#include "base/allowance.h"
#include "base/setting.h"

namespace grundy {

/// The time that the steps in its scope share.
class SharedTime {
public:
    explicit SharedTime(double seconds);

    /// Of the innermost one. Outside any, there is no limit.
    static double seconds_left();
    static bool has_run_out() { return seconds_left() == 0; }

private:
    double seconds_;
    mutable Allowance stopwatch_;
    mutable Attempt timing_{stopwatch_};
    Setting<const SharedTime*> entered_;
};

/// Gives what `steps` gives, where those share a fraction of the time that is left.
template <class Steps>
auto with_share(double fraction, Steps&& steps) {
    const SharedTime time(fraction * SharedTime::seconds_left());
    return steps();
}

/// Runs `work`, whose own steps share so many seconds, and returns false if it was given up. With none, it never
/// starts.
template <class Work>
bool try_for(double seconds, Work&& work) {
    const SharedTime time(seconds);
    return seconds > 0 && try_within({.seconds = seconds}, OnError::Pass, work);
}

/// The same, for a fraction of the time that is left.
template <class Work>
bool try_with_share(double fraction, Work&& work) {
    return try_for(fraction * SharedTime::seconds_left(), work);
}

}  // namespace grundy
