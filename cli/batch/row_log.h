#pragma once

// The log that stands beside an output file, for --resume and merge. docs/batch.md gives its format.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/batch/file.h"
#include "cli/batch/request.h"
#include "cli/batch/row.h"
#include "cli/batch/row_format.h"

namespace grundy::cli {

/// Which batch, and which part of it, an output file holds.
struct BatchIdentity {
    std::uint64_t script = 0;
    std::uint64_t cases = 0;
    Format format = Format::Csv;
    Shard shard;
    std::uint64_t rows = 0;  // Of all shards together.

    [[nodiscard]] std::uint64_t rows_in_shard() const {
        return rows > shard.index ? (rows - shard.index - 1) / shard.count + 1 : 0;
    }
    /// What makes the other a different batch, such as "the script"; empty if nothing does. Shards are not compared.
    [[nodiscard]] std::string_view difference_from(const BatchIdentity& other) const;
};

/// out.csv has .out.csv.grundy, which a glob over the output files does not match.
std::string log_path_for(const std::string& output_path);

/// The start of a log, up to and with the entry for the output's header.
std::string log_opening(const BatchIdentity& identity, std::string_view header);
void append_log_entry(std::string& log, RowStatus status, std::string_view line);

/// Reads the rows of an output file that its log vouches for.
class LoggedRows {
public:
    /// Throws Error if the log is not one that this version reads.
    LoggedRows(const File& output, const File& log);

    struct Row {
        RowStatus status;
        std::string_view line;  // Valid until the next call.
    };
    /// Nothing at the end, or at a row that was cut short. Throws Error at one that has been changed.
    std::optional<Row> next();

    BatchIdentity identity;
    std::optional<std::string> header;  // Nothing if it was cut short.
    /// How much of each file holds the header and the rows so far.
    std::uint64_t output_size = 0;
    std::uint64_t log_size = 0;

private:
    void read_identity();
    std::optional<std::string_view> next_entry(std::string& label);

    const File& output_;
    const File& log_;
    FileScanner lines_;
    FileScanner entries_;
    std::uint64_t rows_ = 0;
};

}  // namespace grundy::cli
