#include "cli/contest/solution.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "base/diagnostic.h"
#include "base/fail.h"
#include "base/text.h"
#include "cli/contest/excerpt.h"
#include "lang/advice.h"
#include "runtime/interpreter/text.h"
#include "stdlib/checking/contestant_output.h"

namespace grundy::cli {
namespace {

constexpr std::size_t kSpareOutput = std::size_t{16} << 20;

class ScratchFolder {
public:
    ScratchFolder() {
        std::error_code problem;
        path = std::filesystem::temp_directory_path(problem) / "grundy-XXXXXX";
        if (problem || mkdtemp(path.data()) == nullptr) {
            fail("cannot make a folder for the compiler: " + (problem ? problem.message() : std::strerror(errno)),
                 "TMPDIR says where it goes");
        }
    }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::string path;
};

/// Adds the words of an environment variable, or the usual ones if it has none.
void add_words_of(std::vector<std::string>& command, const char* variable, const char* usual) {
    const char* value = std::getenv(variable);
    ContestantOutput words(value != nullptr && *value != '\0' ? value : usual);
    while (const std::optional<std::string_view> word = words.next_word()) command.emplace_back(*word);
}

/// So that no compiler takes it for an option, and no search of PATH is made for it.
std::string as_path(const std::string& file) { return file.starts_with('/') ? file : "./" + file; }

}  // namespace

Solution::Solution(Keeper& keeper, std::vector<std::string> command, const std::string& file, double time_limit)
    : keeper_(keeper), command_(std::move(command)), time_limit_(time_limit) {
    if (!command_.empty()) return;
    const File readable(file, O_RDONLY | O_NONBLOCK);  // Says why, if it is not.
    const std::string extension = extension_of(file);
    if (is_among(extension, "cpp cc cxx c++ cp c")) {
        compile(file, file.ends_with(".c"));
    } else if (readable.identity() && access(file.c_str(), X_OK) == 0 && !is_among(extension, "py java js game")) {
        command_ = {as_path(file)};
    } else {
        fail(printable(file) + " is neither C++ source nor a compiled program",
             fmt::format("give the command that runs it after `--`, as in `-- {} {}`",
                         extension == "game"   ? "grundy"
                         : extension == "java" ? "java"
                                               : "python3",
                         printable(file)));
    }
}

void Solution::compile(const std::string& source, bool is_c) {
    constexpr double kSecondsToCompile = 600;
    const ScratchFolder folder;
    const std::string program = folder.path + "/solution";
    // A compiler that is killed leaves its own temporary files behind, so they go into the same folder.
    std::vector<std::string> command = {"env", "TMPDIR=" + folder.path};
    add_words_of(command, is_c ? "CC" : "CXX", is_c ? "cc" : "c++");
    command.insert(command.end(), {"-O2", is_c ? "-std=gnu17" : "-std=gnu++20", "-DONLINE_JUDGE", "-o", program, "-x",
                                   is_c ? "c" : "c++", as_path(source), "-x", "none", "-lm"});
    const char* const flags = is_c ? "CFLAGS" : "CXXFLAGS";
    add_words_of(command, flags, "");
    const ProcessResult result = keeper_.run({command, "", kSecondsToCompile, kSpareOutput});
    if (!result.has_succeeded()) {
        fail(fmt::format("cannot compile {}:\n{}", printable(source), excerpt_of(result.errors + result.output)),
             fmt::format("{} names the compiler and {} adds options; a program that you compile yourself may follow "
                         "`--`",
                         is_c ? "CC" : "CXX", flags));
    }
    compiled_ = File(program, O_RDONLY);
    command_ = {fmt::format("/proc/{}/fd/{}", getpid(), compiled_.descriptor())};
}

ProcessResult Solution::run(const std::string& input, std::size_t usual_size) {
    ProcessResult result = keeper_.run({command_, input, time_limit_, kSpareOutput + 4 * usual_size});
    if (result.end != ProcessResult::End::NotStarted) return result;
    const std::string cause = std::strerror(result.code);
    if (compiled_.is_open()) fail("cannot run the compiled program: " + cause, "TMPDIR says where it is put");
    fail(fmt::format("cannot run `{}`: {}", printable(command_[0]), cause),
         "no shell reads the command: give each word apart, and write ./NAME for a program in this folder");
}

std::string Solution::describe_failure(const ProcessResult& result) const {
    switch (result.end) {
        case ProcessResult::End::TimedOut:
            return fmt::format("the program passes the time limit of {:g} s", time_limit_);
        case ProcessResult::End::Flooded:
            return fmt::format("the program floods its output, with over {} MiB", kSpareOutput >> 20);
        case ProcessResult::End::Killed:
            return fmt::format("the program crashes with signal {} ({})", result.code, strsignal(result.code));
        default: return fmt::format("the program exits with status {}", result.code);
    }
}

}  // namespace grundy::cli
