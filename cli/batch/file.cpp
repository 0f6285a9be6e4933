#include "cli/batch/file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "base/diagnostic.h"
#include "cli/common/signals.h"
#include "runtime/interpreter/output.h"
#include "runtime/interpreter/waiting.h"

namespace grundy::cli {
namespace {

std::optional<FileIdentity> identity_in(const struct stat& status) {
    return S_ISREG(status.st_mode) ? std::optional(FileIdentity{status.st_dev, status.st_ino}) : std::nullopt;
}

/// After `2>&-` the next file would get descriptor 2, and with it all that is meant for standard error.
int above_standard_streams(int descriptor) {
    if (descriptor < 0 || descriptor > STDERR_FILENO) return descriptor;
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(descriptor);
    return moved;
}

}  // namespace

File::File(int descriptor, std::string name)
    : descriptor_(above_standard_streams(descriptor)), name_(std::move(name)) {}

File::File(std::string path, int flags)
    : descriptor_(above_standard_streams(open(path.c_str(), flags | O_CLOEXEC, 0666))), name_(std::move(path)) {
    if (!is_open()) fail_to((flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
}

File File::temporary() {
    const char* chosen = std::getenv("TMPDIR");
    const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    std::string path = folder + "/grundy-XXXXXX";
    File file(mkstemp(path.data()), "a temporary file in " + folder);
    if (!file.is_open()) file.fail_to("make");
    unlink(path.c_str());
    return file;
}

File File::standard_output() { return {dup(STDOUT_FILENO), "the output"}; }

File& File::operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    std::swap(name_, other.name_);
    return *this;
}

File::~File() {
    if (is_open()) ::close(descriptor_);
}

std::optional<FileIdentity> File::identity() const {
    struct stat status {};
    return fstat(descriptor_, &status) == 0 ? identity_in(status) : std::nullopt;
}

std::uint64_t File::size() const {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0) fail_to("read");
    return status.st_size;
}

void File::write(std::string_view bytes) const {
    constexpr int kPauseInMilliseconds = 100;
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
        if (count < 0 && errno == EPIPE) throw OutputClosed{};
        if (count < 0 && errno != EINTR && errno != EAGAIN) fail_to("write");
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
        if (!bytes.empty() && !is_ready_within(descriptor_, POLLOUT, kPauseInMilliseconds)) stop_if_interrupted();
    }
}

std::string File::read_at(std::uint64_t offset, std::size_t count) const {
    std::string bytes(count, '\0');
    std::size_t done = 0;
    while (done < count) {
        const ssize_t more = pread(descriptor_, bytes.data() + done, count - done, static_cast<off_t>(offset + done));
        if (more < 0 && errno != EINTR) fail_to("read");
        if (more == 0) break;
        done += std::max<ssize_t>(more, 0);
    }
    bytes.resize(done);
    return bytes;
}

void File::truncate(std::uint64_t size) const {
    if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail_to("write");
}

void File::sync() const {
    if (identity() && TEMP_FAILURE_RETRY(fdatasync(descriptor_)) != 0 && errno != EINVAL) fail_to("write");
}

void File::close() {
    if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail_to("write");
}

bool File::try_lock() const {
    struct flock whole {};
    whole.l_type = F_WRLCK;
    // Some network file systems have no locks, and must do without.
    return fcntl(descriptor_, F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN);
}

void File::fail_to(std::string_view verb) const {
    throw Error(Failure::Runtime, fmt::format("cannot {} {}: {}", verb, name_, std::strerror(errno)));
}

std::optional<FileIdentity> identity_of(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? identity_in(status) : std::nullopt;
}

std::string_view FileScanner::take(std::size_t count) {
    while (buffer_.size() - next_ < count && fetch()) {
    }
    const std::string_view taken = std::string_view(buffer_).substr(next_, count);
    next_ += taken.size();
    return taken;
}

std::string_view FileScanner::take_line() {
    std::size_t end = buffer_.find('\n', next_);
    while (end == std::string::npos) {
        const std::size_t searched = buffer_.size() - next_;
        if (!fetch()) return take(searched);
        end = buffer_.find('\n', searched);
    }
    return take(end + 1 - next_);
}

bool FileScanner::fetch() {
    constexpr std::size_t kPieceSize = 1 << 16;
    const std::string piece = file_.read_at(fetched_, kPieceSize);
    buffer_.erase(0, std::exchange(next_, 0));
    buffer_ += piece;
    fetched_ += piece.size();
    return !piece.empty();
}

void allow_many_open_files() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void stop_if_interrupted() {
    if (interrupt_requested) throw Error(Failure::Interrupted, "interrupted");
}

}  // namespace grundy::cli
