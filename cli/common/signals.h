#pragma once

#include <atomic>

namespace grundy::cli {

/// Raised by Ctrl-C. Whoever goes on after an interruption, as the REPL does, lowers it.
extern std::atomic<bool> interrupt_requested;

/// From now on Ctrl-C raises the flag, and makes a blocked system call fail with EINTR. If the flag is still up at
/// another Ctrl-C a second or more later, the process ends at once. A closed pipe or a full disk fails the write.
void install_signal_handlers();

/// Whether the process has been stopped and continued, as by Ctrl-Z and `fg`, since the last call.
bool has_been_resumed();

}  // namespace grundy::cli
