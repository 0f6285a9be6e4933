#include "runtime/interpreter/output.h"

#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>
#include <optional>
#include <utility>

#include "base/budget.h"
#include "base/fail.h"
#include "base/signals_blocked.h"
#include "runtime/interpreter/waiting.h"

namespace grundy {
namespace {

/// A lock that a signal handler may take too, since no signal reaches the thread that holds it.
class SignalSafeLock {
public:
    /// It does nothing unless `is_needed`.
    SignalSafeLock(std::atomic_flag& flag, bool is_needed) : flag_(is_needed ? &flag : nullptr) {
        if (flag_ == nullptr) return;
        blocked_.emplace();
        while (flag_->test_and_set(std::memory_order_acquire)) sched_yield();
    }
    ~SignalSafeLock() {
        if (flag_ != nullptr) flag_->clear(std::memory_order_release);
    }
    SignalSafeLock(const SignalSafeLock&) = delete;
    SignalSafeLock& operator=(const SignalSafeLock&) = delete;

private:
    std::atomic_flag* flag_;
    std::optional<SignalsBlocked> blocked_;
};

}  // namespace

/// The owner appends without a lock. Whoever sends holds `lock`, except for a terminal, to which only the owner sends.
struct Output::Buffer {
    std::atomic<std::size_t> size = 0;
    std::atomic<std::size_t> sent = 0;
    std::atomic_flag lock;
    std::array<char, 1 << 16> bytes;
};

Output::Output() = default;

Output::Output(int descriptor)
    : descriptor_(descriptor),
      is_terminal_(isatty(descriptor) != 0),
      buffer_(std::make_unique_for_overwrite<Buffer>()) {
    struct stat status {};
    is_file_ = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

Output& Output::operator=(Output&&) noexcept = default;

Output::~Output() = default;

void Output::write(std::string_view text) {
    if (is_gathered()) {
        if (gathered_.size() + text.size() > gathered_.capacity()) reserve_memory(2 * gathered_.size() + text.size());
        gathered_ += text;
        return;
    }
    auto& bytes = buffer_->bytes;
    while (!text.empty()) {
        // A line is not split between two bufferfuls if it need not be, so a run that is killed leaves whole lines.
        if (buffer_->size + text.size() > bytes.size()) flush();
        const std::size_t size = buffer_->size;
        const std::size_t count = text.copy(bytes.data() + size, bytes.size() - size);
        buffer_->size.store(size + count, std::memory_order_release);
        text.remove_prefix(count);
    }
    if (is_terminal_) flush();
}

void Output::flush() {
    if (is_gathered() || buffer_->size == 0) return;
    int problem = 0;
    while ((problem = send()) == EAGAIN) {
        poll_budget();
        wait_until_ready(descriptor_, POLLOUT);
    }
    discard();
    if (problem == EPIPE) throw OutputClosed{};
    if (problem != 0) fail(std::string("cannot write the output: ") + std::strerror(problem));
}

bool Output::flush_what_fits() noexcept {
    return is_gathered() || buffer_->sent == buffer_->size || (!is_terminal_ && send() == 0);
}

void Output::flush_if_possible() noexcept {
    constexpr int kPatienceInMilliseconds = 500;
    if (is_gathered() || is_terminal_) return;
    while (send() == EAGAIN && is_ready_within(descriptor_, POLLOUT, kPatienceInMilliseconds)) {
    }
}

int Output::send() noexcept {
    const SignalSafeLock lock(buffer_->lock, !is_terminal_);
    for (const std::size_t size = buffer_->size; buffer_->sent < size;) {
        // A pipe that is ready takes PIPE_BUF bytes without blocking.
        if (!is_file_ && !is_ready_within(descriptor_, POLLOUT, 0)) return EAGAIN;
        const std::size_t most = std::min<std::size_t>(size - buffer_->sent, is_file_ ? size : PIPE_BUF);
        const ssize_t count = ::write(descriptor_, buffer_->bytes.data() + buffer_->sent, most);
        if (count < 0) return errno == EINTR ? EAGAIN : errno;
        buffer_->sent += count;
    }
    return 0;
}

void Output::discard() {
    if (is_gathered()) return;
    const SignalSafeLock lock(buffer_->lock, !is_terminal_);
    buffer_->size = buffer_->sent = 0;
}

bool Output::is_closed() const { return is_ready_within(descriptor_, 0, 0); }

std::string Output::take_text() { return std::exchange(gathered_, {}); }

int Output::width() const {
    constexpr int kUsualWidth = 80;
    winsize size{};
    return is_terminal_ && ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

}  // namespace grundy
