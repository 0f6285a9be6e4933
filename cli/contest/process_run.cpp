#include "cli/contest/process_run.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/memfd.h>
#include <poll.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <tuple>

#include "cli/batch/file.h"
#include "cli/batch/row_clock.h"
#include "runtime/interpreter/waiting.h"

// The tarball is built with the headers of glibc 2.17, which lack this flag and a function for memfd_create.
#ifndef POSIX_SPAWN_SETSID
#define POSIX_SPAWN_SETSID 0x80
#endif

namespace grundy::cli {
namespace {

using End = ProcessResult::End;

/// One of a program's two output streams.
class Capture {
public:
    explicit Capture(std::size_t most) : most_(most) {
        std::array<int, 2> ends{-1, -1};
        std::ignore = pipe2(ends.data(), O_CLOEXEC);
        reading_end = File(ends[0], "a pipe");
        writing_end = File(ends[1], "a pipe");
        fcntl(reading_end.descriptor(), F_SETFL, O_NONBLOCK);
    }

    /// False if there is nothing to read now. What comes beyond the most is dropped.
    bool read_some() {
        if (!reading_end.is_open()) return false;
        std::array<char, 1 << 16> piece;
        const ssize_t count = read(reading_end.descriptor(), piece.data(), piece.size());
        if (count == 0) reading_end = File();
        if (count <= 0) return false;
        text.append(piece.data(), std::min<std::size_t>(count, most_ - text.size()));
        return true;
    }
    [[nodiscard]] bool is_full() const { return text.size() == most_; }

    File reading_end, writing_end;
    std::string text;

private:
    std::size_t most_;
};

/// The input is a file, as on a judge, so a program that reads none of it holds nothing up.
File file_holding(std::string_view input) {
    File file(static_cast<int>(syscall(SYS_memfd_create, "input", MFD_CLOEXEC)), "the program's input");
    file.write(input);
    lseek(file.descriptor(), 0, SEEK_SET);
    const std::array<timespec, 2> never_read{{{0, 0}, {0, UTIME_OMIT}}};
    futimens(file.descriptor(), never_read.data());
    return file;
}

/// A program that maps the file, or opens /dev/stdin, does not move the offset, but does set the time of access.
bool was_read(const File& input) {
    struct stat status {};
    return lseek(input.descriptor(), 0, SEEK_CUR) != 0 || fstat(input.descriptor(), &status) != 0 ||
           status.st_atime != 0 || status.st_size == 0;
}

/// The program leads a session of its own, away from the terminal. The result is 0 or an errno.
int spawn_in_new_session(pid_t& process, std::vector<std::string> command, const std::array<int, 3>& streams) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    // Before 2.26, glibc refuses to start a session. Without one, killing the program's group would kill the caller's.
    constexpr short kFlags = POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
    const int problem = posix_spawnattr_setflags(&attributes, kFlags) != 0
                            ? ENOSYS
                            : posix_spawnp(&process, words[0], &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

/// Can be read once a child has ended.
class ChildWatch {
public:
    ChildWatch() : signals_(open_watch()) {}

    [[nodiscard]] int descriptor() const { return signals_.number(); }
    void clear() const {
        signalfd_siginfo signal{};
        std::ignore = read(descriptor(), &signal, sizeof signal);
    }

private:
    static int open_watch() {
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, SIGCHLD);
        return signalfd(-1, &only, SFD_CLOEXEC | SFD_NONBLOCK);
    }

    Descriptor signals_;
};

/// Nothing is reaped, so the number of the program's group cannot pass to a stranger before that group is killed.
bool has_ended(pid_t process, ProcessResult& result) {
    siginfo_t ending{};
    if (waitid(P_PID, process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid == 0) return false;
    result.end = ending.si_code == CLD_EXITED ? End::Exited : End::Killed;
    result.code = ending.si_status;
    return true;
}

/// No child is in the caller's own session, so none shares a group with anything but the job's processes.
void kill_groups_of_children() {
    const std::string path = fmt::format("/proc/self/task/{}/children", getpid());
    const std::unique_ptr<FILE, int (*)(FILE*)> list(std::fopen(path.c_str(), "re"), std::fclose);
    for (pid_t child = 0; list && std::fscanf(list.get(), "%d", &child) == 1;) {
        if (const pid_t group = getpgid(child); group > 1) kill(-group, SIGKILL);
        kill(child, SIGKILL);
    }
}

/// Orphans become the caller's children, so killing children until there are none ends the whole tree. It tells whether
/// any but the program itself had to be killed.
bool end_whole_tree(pid_t program, const ChildWatch& watch) {
    constexpr double kPatienceInSeconds = 10;  // A process of another user, as under sudo, cannot be killed.
    constexpr int kMillisecondsBetweenLooks = 10;
    bool has_killed_others = false;
    kill(-program, SIGKILL);
    for (const double deadline = seconds_now() + kPatienceInSeconds; seconds_now() < deadline;) {
        int status = 0;
        const pid_t ended = waitpid(-1, &status, WNOHANG);
        if (ended < 0) break;
        if (ended > 0) {
            has_killed_others |= ended != program && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
            continue;
        }
        kill_groups_of_children();
        is_ready_within(watch.descriptor(), POLLIN, kMillisecondsBetweenLooks);
        watch.clear();
    }
    return has_killed_others;
}

}  // namespace

ProcessResult run_process(const ProcessJob& job, int lifeline) {
    constexpr std::size_t kMostErrors = 8 << 10;
    constexpr double kLongestWaitInMilliseconds = 60'000;
    const File input = file_holding(job.input);
    Capture output(job.most_output + 1), errors(kMostErrors);
    const ChildWatch watch;
    ProcessResult result;
    pid_t program = 0;
    result.code = spawn_in_new_session(
        program, job.command, {input.descriptor(), output.writing_end.descriptor(), errors.writing_end.descriptor()});
    if (result.code != 0) return result;
    output.writing_end = File();
    errors.writing_end = File();

    result.end = End::TimedOut;
    for (const double deadline = seconds_now() + job.seconds; !has_ended(program, result) && !output.is_full();) {
        const double milliseconds = std::min(1000 * (deadline - seconds_now()), kLongestWaitInMilliseconds);
        if (milliseconds < 0) break;
        std::array<pollfd, 4> awaited{{{lifeline, POLLIN, 0},
                                       {watch.descriptor(), POLLIN, 0},
                                       {output.reading_end.descriptor(), POLLIN, 0},
                                       {errors.reading_end.descriptor(), POLLIN, 0}}};
        poll(awaited.data(), awaited.size(), static_cast<int>(milliseconds) + 1);
        if (awaited[0].revents != 0) break;
        if (awaited[1].revents != 0) watch.clear();
        if (awaited[2].revents != 0) output.read_some();
        if (awaited[3].revents != 0) errors.read_some();
    }
    result.left_children = end_whole_tree(program, watch) && result.end != End::TimedOut;
    for (Capture* capture : {&output, &errors}) {
        while (!capture->is_full() && capture->read_some()) {
        }
    }
    if (output.is_full()) result.end = End::Flooded;
    result.ignored_input = !was_read(input);
    result.output = std::move(output.text);
    result.errors = std::move(errors.text);
    return result;
}

}  // namespace grundy::cli
