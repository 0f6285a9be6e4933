#pragma once

#include <functional>
#include <memory>

#include "cli/repl/completion.h"
#include "cli/repl/line_source.h"

namespace grundy::cli {

/// Is given the text before the cursor.
using Completer = std::function<Completion(std::string_view)>;

/// Lines from the terminal on standard input, with libedit's editing keys, history and Tab completion.
std::unique_ptr<LineSource> open_line_editor(Completer complete);

}  // namespace grundy::cli
