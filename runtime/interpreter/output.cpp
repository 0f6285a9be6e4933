#include "runtime/interpreter/output.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstring>
#include <utility>

#include "runtime/interpreter/waiting.h"
#include "runtime/value/budget.h"
#include "runtime/value/fail.h"

namespace grundy {

Output::Output(int descriptor) : descriptor_(descriptor), is_terminal_(isatty(descriptor) != 0) {
    struct stat status {};
    is_file_ = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

void Output::write(std::string_view text) {
    constexpr std::size_t kBufferSize = 1 << 16;
    if (buffer_.size() + text.size() > buffer_.capacity()) reserve_memory(2 * buffer_.size() + text.size());
    buffer_ += text;
    if (is_terminal_ || buffer_.size() >= kBufferSize) flush();
}

void Output::flush() {
    if (descriptor_ == kNoDescriptor) return;
    while (!buffer_.empty()) {
        if (!is_file_) wait_until_ready(descriptor_, POLLOUT);
        if (write_some()) continue;
        if (errno == EPIPE) throw OutputClosed{};
        fail(std::string("cannot write the output: ") + std::strerror(errno));
    }
}

void Output::flush_if_possible() noexcept {
    constexpr int kPatienceInMilliseconds = 500;
    if (descriptor_ == kNoDescriptor) return;
    while (!buffer_.empty() && is_ready_within(descriptor_, POLLOUT, kPatienceInMilliseconds)) write_some();
    buffer_.clear();
    written_ = 0;
}

bool Output::write_some() {
    const std::size_t left = buffer_.size() - written_;
    const ssize_t count =
        ::write(descriptor_, buffer_.data() + written_, is_file_ ? left : std::min<std::size_t>(left, PIPE_BUF));
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return true;
    written_ += count < 0 ? left : count;
    if (written_ == buffer_.size()) {
        buffer_.clear();
        written_ = 0;
    }
    return count >= 0;
}

std::string Output::take_text() { return std::exchange(buffer_, {}); }

int Output::width() const {
    constexpr int kUsualWidth = 80;
    winsize size{};
    return is_terminal_ && ioctl(descriptor_, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : kUsualWidth;
}

}  // namespace grundy
