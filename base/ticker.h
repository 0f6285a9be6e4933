#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <utility>

namespace grundy {

/// Calls a function at every tick between start() and stop(), from a thread that otherwise sleeps.
class Ticker {
public:
    static constexpr std::chrono::milliseconds kTick{10};

    explicit Ticker(std::function<void()> on_tick) : on_tick_(std::move(on_tick)) {}
    ~Ticker();
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;

    /// False if the system allows no thread, so that nothing will tick. Works in a forked child too.
    bool start();
    /// Waits for a call that is under way.
    void stop();

private:
    struct Shared;
    static void* tick(void* shared);
    [[nodiscard]] bool has_thread() const;
    void launch();

    std::function<void()> on_tick_;
    Shared* shared_ = nullptr;  // A forked child leaves its parent's alone, as the mutex may be locked.
    pid_t process_ = 0;         // The one in which the thread runs.
};

}  // namespace grundy
