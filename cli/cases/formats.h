#pragma once

// The readers between which read_cases chooses.

#include "cli/cases/case_file.h"
#include "cli/cases/lines.h"

namespace grundy::cli {

struct CaseSource {
    Lines& lines;
    const std::string& name;
    const std::vector<std::string>& params;
    const CaseVisitor& visit;
};

/// Cells between commas, semicolons, tabs or bars, under a header that may stand below a title.
CaseLayout read_delimited_cases(const CaseSource& source);
/// An object on each line.
CaseLayout read_json_lines(const CaseSource& source);
/// An array of objects, or one object.
CaseLayout read_json_document(const CaseSource& source);

}  // namespace grundy::cli
