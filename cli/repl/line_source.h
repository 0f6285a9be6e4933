#pragma once

#include <optional>
#include <string>

namespace grundy::cli {

/// Thrown when Ctrl-C drops what has been typed so far.
struct EntryCancelled {};

/// Where the REPL's lines come from: a terminal or a pipe.
class LineSource {
public:
    virtual ~LineSource() = default;

    /// A line without its end, or all the lines of a paste; nothing at the end of the input. If it continues an
    /// entry, `depth` says how many brackets are open.
    virtual std::optional<std::string> read(std::optional<int> depth) = 0;
    /// The unread line that starts `offset` bytes ahead, if it has come already or is sure to come.
    virtual std::optional<std::string> peek(std::size_t offset) = 0;
    /// Offers an entry for recall.
    virtual void remember(const std::string& /*entry*/) {}
};

}  // namespace grundy::cli
