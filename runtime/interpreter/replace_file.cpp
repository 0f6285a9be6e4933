#include "runtime/interpreter/replace_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "lang/text.h"
#include "runtime/value/fail.h"

namespace grundy {
namespace {

[[noreturn]] void fail_to_write(const std::string& path, int reason) {
    fail(fmt::format("cannot write `{}`: {}", printable(path), std::strerror(reason)),
         reason == ENOENT ? "its folder must exist already" : "");
}

/// Closes the file. The result is 0 or an errno.
int write_and_close(int file, std::string_view contents) {
    int reason = 0;
    while (!contents.empty() && reason == 0) {
        const ssize_t written = write(file, contents.data(), contents.size());
        if (written >= 0) contents.remove_prefix(written);
        if (written < 0 && errno != EINTR) reason = errno;
    }
    return close(file) != 0 && reason == 0 ? errno : reason;
}

std::string without_links(const std::string& path) {
    const std::unique_ptr<char, decltype(&std::free)> resolved(realpath(path.c_str(), nullptr), std::free);
    return resolved != nullptr ? resolved.get() : path;
}

/// `old` describes the file that is there already, if any. The result is 0 or an errno.
int write_by_renaming(const std::string& target, std::string_view contents, const struct stat* old) {
    const std::string folder = target.substr(0, target.rfind('/') + 1);
    for (int attempt = 0;; ++attempt) {
        const std::string draft = fmt::format("{}.grundy-{}-{}", folder, getpid(), attempt);
        const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0 && errno == EEXIST) continue;
        if (file < 0) return errno;
        if (old != nullptr) fchmod(file, old->st_mode & ACCESSPERMS);
        int reason = write_and_close(file, contents);
        if (reason == 0 && rename(draft.c_str(), target.c_str()) != 0) reason = errno;
        if (reason != 0) unlink(draft.c_str());
        return reason;
    }
}

int try_to_replace(const std::string& path, std::string_view contents) {
    if (path.empty() || path.find('\0') != std::string::npos) return EINVAL;
    struct stat old {};
    if (stat(path.c_str(), &old) != 0) return errno == ENOENT ? write_by_renaming(path, contents, nullptr) : errno;
    // Renaming would pass over a file's protection, and would put a plain file in place of a device or a pipe.
    const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (file < 0) return errno;
    if (!S_ISREG(old.st_mode)) return write_and_close(file, contents);
    close(file);
    return write_by_renaming(without_links(path), contents, &old);
}

}  // namespace

void replace_file(const std::string& path, std::string_view contents) {
    if (const int reason = try_to_replace(path, contents); reason != 0) fail_to_write(path, reason);
}

}  // namespace grundy
