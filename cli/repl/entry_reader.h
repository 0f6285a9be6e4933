#pragma once

#include <deque>

#include "cli/repl/line_source.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {

/// Gathers lines into entries: a `:command`, or code that runs as one piece.
class EntryReader {
public:
    explicit EntryReader(LineSource& lines) : lines_(lines) {}

    /// Nothing at the end of the input.
    std::optional<std::string> next();

private:
    std::optional<std::string> next_line(std::optional<int> depth);
    std::optional<std::string> gather();
    bool else_follows();

    LineSource& lines_;
    std::deque<std::string> pasted_;
};

inline bool is_command(std::string_view entry) { return trimmed(entry).starts_with(':'); }

}  // namespace grundy::cli
