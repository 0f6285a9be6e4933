#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/repl/workspace.h"

namespace grundy::cli {

/// Carries out a `:command`, or else evaluates the entry as code. `:quit` throws ExitRequest.
void perform_entry(Workspace& workspace, const std::string& entry);

/// Each with its colon.
std::vector<std::string> command_names();

/// The path that a command's argument names: it may stand in quotes, and start with `~/`.
std::string path_from(std::string_view argument);

}  // namespace grundy::cli
