#include "cli/contest/keeper.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>

#include "base/fail.h"
#include "base/signals_blocked.h"
#include "cli/batch/packing.h"
#include "cli/common/settings.h"
#include "runtime/interpreter/output.h"
#include "runtime/interpreter/waiting.h"

namespace grundy::cli {
namespace {

void send_message(const File& socket, std::string_view message) {
    std::string framed;
    pack_text(framed, message);
    socket.write(framed);
}

/// Nothing if the other end has gone.
std::optional<std::string> receive_bytes(const File& socket, std::size_t size) {
    constexpr int kMillisecondsBetweenLooks = 50;
    std::string bytes(size, '\0');
    for (std::size_t done = 0; done < size; stop_if_interrupted()) {
        if (!is_ready_within(socket.descriptor(), POLLIN, kMillisecondsBetweenLooks)) continue;
        const ssize_t count = read(socket.descriptor(), bytes.data() + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) return std::nullopt;
        done += std::max<ssize_t>(count, 0);
    }
    return bytes;
}

std::optional<std::string> receive_message(const File& socket) {
    const std::optional<std::string> head = receive_bytes(socket, kPackedNumberSize);
    if (!head) return std::nullopt;
    std::string_view size = *head;
    return receive_bytes(socket, unpack_number(size));
}

std::string packed(const ProcessJob& job) {
    std::string bytes;
    pack_text(bytes, job.input);
    pack_number(bytes, std::bit_cast<std::uint64_t>(job.seconds));
    pack_number(bytes, job.most_output);
    for (const std::string& word : job.command) pack_text(bytes, word);
    return bytes;
}

ProcessJob unpacked_job(std::string_view bytes) {
    ProcessJob job;
    job.input = unpack_text(bytes);
    job.seconds = std::bit_cast<double>(unpack_number(bytes));
    job.most_output = unpack_number(bytes);
    while (!bytes.empty()) job.command.emplace_back(unpack_text(bytes));
    return job;
}

std::string packed(const ProcessResult& result) {
    constexpr std::size_t kKeptOfAFlood = 4 << 10;
    const bool is_flood = result.end == ProcessResult::End::Flooded;
    std::string bytes;
    pack_number(bytes, static_cast<std::uint64_t>(result.end));
    pack_number(bytes, result.code);
    pack_text(bytes, std::string_view(result.output).substr(0, is_flood ? kKeptOfAFlood : std::string_view::npos));
    pack_text(bytes, result.errors);
    pack_number(bytes, result.left_children ? 1 : 0);
    pack_number(bytes, result.ignored_input ? 1 : 0);
    return bytes;
}

ProcessResult unpacked_result(std::string_view bytes) {
    ProcessResult result;
    result.end = static_cast<ProcessResult::End>(unpack_number(bytes));
    result.code = static_cast<int>(unpack_number(bytes));
    result.output = unpack_text(bytes);
    result.errors = unpack_text(bytes);
    result.left_children = unpack_number(bytes) != 0;
    result.ignored_input = unpack_number(bytes) != 0;
    return result;
}

/// As on a judge, programs get a deep stack and write no core file.
void set_limits_of_programs() {
    constexpr rlim_t kStackBytes = rlim_t{256} << 20;
    rlimit limit{};
    setrlimit(RLIMIT_CORE, &limit);
    if (getrlimit(RLIMIT_STACK, &limit) != 0) return;
    limit.rlim_cur = std::max(limit.rlim_cur, std::min(kStackBytes, limit.rlim_max));
    setrlimit(RLIMIT_STACK, &limit);
}

/// Only the end of its socket ends it: it leaves its parent's group, and takes no signal that it can refuse.
[[noreturn]] void serve_as_keeper(const File& socket) {
    const SignalsBlocked blocked;
    std::signal(SIGCHLD, SIG_DFL);
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    set_limits_of_programs();
    try {
        while (const std::optional<std::string> job = receive_message(socket)) {
            send_message(socket, packed(run_process(unpacked_job(*job), socket.descriptor())));
        }
    } catch (...) {
        _exit(kFailed);  // No exception may carry the child back into its parent's code.
    }
    _exit(kDone);
}

[[noreturn]] void fail_to_keep() { fail(std::string("cannot start a process: ") + std::strerror(errno)); }

}  // namespace

Keeper::Keeper() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_keep();
    socket_ = File(ends[0], "a socket");
    const File other_end(ends[1], socket_.name());
    process_ = fork();
    if (process_ < 0) fail_to_keep();
    if (process_ > 0) return;
    socket_ = File();
    serve_as_keeper(other_end);
}

Keeper::~Keeper() { dismiss(); }

ProcessResult Keeper::run(const ProcessJob& job) {
    try {
        send_message(socket_, packed(job));
        if (const std::optional<std::string> reply = receive_message(socket_)) return unpacked_result(*reply);
    } catch (const OutputClosed&) {
        // The keeper has gone, which is told below.
    } catch (const Error&) {
        dismiss();
        throw;
    }
    stop_if_interrupted();
    fail("the process that runs the program has ended");
}

void Keeper::dismiss() {
    socket_ = File();
    if (process_ > 0) TEMP_FAILURE_RETRY(waitpid(process_, nullptr, 0));
    process_ = -1;
}

}  // namespace grundy::cli
