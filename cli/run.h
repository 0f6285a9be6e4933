#pragma once

#include <string>
#include <vector>

#include "cli/common/session.h"

namespace grundy::cli {

// Each gives the exit status, or throws what Session::attempt catches.

int run_file(Session& session, const std::string& path, const std::vector<std::string>& assignments);
int run_code(Session& session, const std::string& code, const std::vector<std::string>& assignments);
/// Reports the first error of each file.
int check_files(Session& session, const std::vector<std::string>& paths);

}  // namespace grundy::cli
