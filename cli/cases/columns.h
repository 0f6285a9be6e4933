#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/cases/case_file.h"

namespace grundy::cli {

/// A name without its letter case, its outer spaces or a leading `#`.
std::string loose_name(std::string_view name);

/// Sets the layout's columns: exact matches first, then loose ones. `place` says where the names stand, for errors.
void match_columns(const std::vector<std::string>& names, const std::vector<std::string>& params,
                   const std::string& place, CaseLayout& layout);

[[noreturn]] void reject_unmatched(const std::vector<std::string>& names, const std::vector<std::string>& params,
                                   const std::string& place);

}  // namespace grundy::cli
