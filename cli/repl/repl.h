#pragma once

#include <string>
#include <vector>

#include "cli/common/session.h"

namespace grundy::cli {

/// Reads entries from standard input until it ends, after loading the script at `path` if that is not empty.
/// On a terminal the status is 0; with piped input it is that of the first entry that failed.
int run_repl(Session& session, const std::string& path, const std::vector<std::string>& assignments);

}  // namespace grundy::cli
