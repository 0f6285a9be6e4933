#include "base/ticker.h"

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <memory>
#include <mutex>
#include <utility>

#include "base/signals_blocked.h"

namespace grundy {

struct Ticker::Shared {
    pthread_t thread{};
    std::mutex mutex;
    std::condition_variable wake;
    const std::function<void()>* on_tick = nullptr;  // Null once the thread is to end.
    bool is_running = true;
    bool is_parked = false;
};

void* Ticker::tick(void* shared) {
    auto* const state = static_cast<Shared*>(shared);
    std::unique_lock lock(state->mutex);
    // It parks only if a tick finds it idle, so that a stream of short runs never has to wake it.
    while (!state->wake.wait_for(lock, kTick, [&] { return state->on_tick == nullptr; })) {
        if (state->is_running) {
            (*state->on_tick)();
        } else {
            state->is_parked = true;
            state->wake.wait(lock, [&] { return !state->is_parked || state->on_tick == nullptr; });
        }
    }
    return nullptr;
}

bool Ticker::has_thread() const { return shared_ != nullptr && process_ == getpid(); }

void Ticker::launch() {
    constexpr std::size_t kStackBytes = 1 << 20;
    auto shared = std::make_unique<Shared>();
    shared->on_tick = &on_tick_;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    const SignalsBlocked blocked;
    shared_ = pthread_create(&shared->thread, &attributes, tick, shared.get()) == 0 ? shared.release() : nullptr;
    pthread_attr_destroy(&attributes);
    process_ = getpid();
}

bool Ticker::start() {
    if (!has_thread()) {
        launch();
        return shared_ != nullptr;
    }
    const std::lock_guard lock(shared_->mutex);
    shared_->is_running = true;
    if (std::exchange(shared_->is_parked, false)) shared_->wake.notify_one();
    return true;
}

void Ticker::stop() {
    if (!has_thread()) return;
    const std::lock_guard lock(shared_->mutex);
    shared_->is_running = false;
}

Ticker::~Ticker() {
    if (!has_thread()) return;
    const std::unique_ptr<Shared> state(shared_);
    std::unique_lock lock(state->mutex);
    state->on_tick = nullptr;
    lock.unlock();
    state->wake.notify_one();
    // A thread that was still ending could hold a lock of the allocator when the caller goes on to fork.
    pthread_join(state->thread, nullptr);
}

}  // namespace grundy
