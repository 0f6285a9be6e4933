#pragma once

#include <string>

#include "stdlib/explore/survey.h"
#include "stdlib/explore/terminal.h"

namespace grundy::explore {

/// The survey as lines that fit the terminal, with P positions in brackets. One pile is folded into rows, at its
/// period if it has one; with two, the first goes down and the second across.
std::string table_text(const Survey& survey, const std::optional<Period>& period, const Terminal& terminal);
/// The same as a <table>, whose P positions have the class `p`.
std::string table_html(const Survey& survey, const std::optional<Period>& period);

// A survey as a file for another program. With one dimension there is a row for each position; with two, the first goes
// down and the second across. Whatever text the user's values hold is escaped, so that it stays text.

std::string table_csv(const Survey& survey);
std::string table_markdown(const Survey& survey);
/// A `tabular`, to \input.
std::string table_latex(const Survey& survey);
/// The lines "n a(n)" that the OEIS takes. It throws Error unless the survey has an int at each of some consecutive
/// ints.
std::string table_b_file(const Survey& survey);

}  // namespace grundy::explore
