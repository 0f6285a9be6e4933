#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/batch/row_log.h"
#include "cli/batch/table_aligner.h"

namespace grundy::cli {

/// Where finished rows go: standard output, a device, or a regular file with its log. An entry reaches the log before
/// its row reaches the file, so whenever the writing stops, the log covers all that the file holds.
class RowSink {
public:
    /// An empty path is standard output. It changes no file that exists, and refuses one of the `inputs`.
    RowSink(const std::string& path, const std::vector<FileIdentity>& inputs);

    [[nodiscard]] bool has_log() const { return log_.is_open(); }
    /// Starts afresh. Without an identity there is no log.
    void start(Format format, std::string_view header, const std::optional<BatchIdentity>& identity);
    /// Keeps the rows that are finished, if there are any; throws Error if they are of another batch.
    void resume(std::string_view header, const BatchIdentity& identity);

    void add(RowStatus status, std::string_view line);
    [[nodiscard]] bool has_unwritten_text() const { return !text_.empty(); }
    void flush();
    /// Also writes what a table holds back.
    void finish();

    /// With the rows that were kept.
    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    File output_;
    std::optional<std::string> log_path_;
    File log_;
    std::optional<TableAligner> aligner_;
    std::string text_;
    std::string entries_;
    Tally tally_;
};

}  // namespace grundy::cli
