#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace grundy::splitting {

/// Runs short loops on several threads. The caller never waits for a helper that has not got a core, so a busy machine
/// is no slower than a single thread.
class SharedLoop {
public:
    /// Calls body(i), which must not throw, for each i in 0..<count, on at most `threads` threads.
    void run(int count, std::size_t threads, std::function<void(int)> body);

private:
    void take_turns();

    std::function<void(int)> body_;
    std::atomic<int> unclaimed_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::vector<std::future<void>> helpers_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace grundy::splitting
