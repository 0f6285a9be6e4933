#include "cli/common/signals.h"

#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <ctime>

#include "cli/common/settings.h"

namespace grundy::cli {

std::atomic<bool> interrupt_requested{false};

namespace {

std::atomic<bool> is_resumed{false};
std::atomic<std::int64_t> first_request_in_milliseconds{0};

void request_interrupt(int /*signal*/) {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
    if (!interrupt_requested.exchange(true)) {
        first_request_in_milliseconds = now;
    } else if (now - first_request_in_milliseconds >= 1000) {
        _exit(kInterrupted);
    }
}

}  // namespace

void install_signal_handlers() {
    struct sigaction action {};
    action.sa_handler = request_interrupt;
    sigaction(SIGINT, &action, nullptr);
    std::signal(SIGCONT, [](int /*signal*/) { is_resumed = true; });
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

bool has_been_resumed() { return is_resumed.exchange(false); }

}  // namespace grundy::cli
