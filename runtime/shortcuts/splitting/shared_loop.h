#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <thread>
#include <vector>

#include "base/budget.h"
#include "base/system_cores.h"

namespace grundy::splitting {

/// Runs short loops on several threads. The caller never waits for a helper that has not got a core, so a busy machine
/// is no slower than a single thread.
class SharedLoop {
public:
    /// Calls body(i), which must not throw, for each i in 0..<count, on at most `threads` threads.
    void run(int count, std::size_t threads, std::function<void(int)> body) {
        body_ = std::move(body);
        unfinished_ = count;
        unclaimed_ = count;

        // A helper that was started for an earlier loop and has yet to run will join this one.
        std::erase_if(helpers_, [](const std::future<void>& helper) {
            return helper.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
        });
        static const std::size_t cores = usable_cores();
        if (!may_start_threads()) threads = 1;
        while (helpers_.size() + 1 < std::min(threads, cores)) helpers_.push_back(std::async([this] { take_turns(); }));

        take_turns();
        while (unfinished_ > 0) std::this_thread::yield();
    }

private:
    void take_turns() {
        for (int turn = --unclaimed_; turn >= 0; turn = --unclaimed_) {
            body_(turn);
            --unfinished_;
        }
    }

    std::function<void(int)> body_;
    std::atomic<int> unclaimed_ = 0;
    std::atomic<int> unfinished_ = 0;
    std::vector<std::future<void>> helpers_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace grundy::splitting
