#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>

#include "cli/batch/batch.h"
#include "cli/batch/preparation.h"
#include "cli/batch/row_sink.h"

namespace grundy::cli {
namespace {

/// One shard's output. One that was written to standard output has no log.
struct Part {
    File output;
    File log;
};

/// The rows of a part: by its log, or else by its line ends outside quotes.
class PartReader {
public:
    explicit PartReader(const Part& part) : name_(part.output.name()), scanner_(part.output) {
        if (part.log.is_open()) {
            logged_.emplace(part.output, part.log);
            identity = logged_->identity;
            format = identity->format;
            header = logged_->header.value_or("");
            return;
        }
        const std::string opening = part.output.read_at(0, 1 << 16);
        const std::size_t last_column = opening.find("status\terror\n");
        format = opening.empty() || opening.starts_with("{\"")  ? Format::Jsonl
                 : last_column < opening.find("status,error\n") ? Format::Tsv
                                                                : Format::Csv;
        if (format != Format::Jsonl) header = next_record();
        if (format == Format::Csv && !header.ends_with("status,error\n")) {
            throw Error(Failure::Script, name_ + " is not the csv, tsv or jsonl output of a batch");
        }
    }

    /// The status is known only from a log.
    std::optional<LoggedRows::Row> next() {
        if (logged_) return logged_->next();
        record_ = next_record();
        return record_.empty() ? std::nullopt : std::optional(LoggedRows::Row{RowStatus::Ok, record_});
    }

    std::optional<BatchIdentity> identity;
    Format format = Format::Csv;
    std::string header;

private:
    std::string next_record() {
        std::string record;
        for (bool is_in_quotes = true; is_in_quotes;) {
            const std::string_view line = scanner_.take_line();
            if (line.empty() && record.empty()) break;
            if (!line.ends_with('\n')) throw Error(Failure::Script, name_ + " ends in the middle of a row");
            const bool toggles = format != Format::Jsonl && std::count(line.begin(), line.end(), '"') % 2 == 1;
            is_in_quotes = toggles == record.empty();
            record += line;
        }
        return record;
    }

    std::string name_;
    FileScanner scanner_;
    std::optional<LoggedRows> logged_;
    std::string record_;
};

/// What a first reading of a part finds.
struct PartSummary {
    const Part* part;
    std::optional<BatchIdentity> identity;
    Format format;
    std::string header;
    std::uint64_t rows = 0;

    [[nodiscard]] const std::string& name() const { return part->output.name(); }
};

PartSummary summarise_part(const Part& part) {
    PartReader reader(part);
    PartSummary summary{&part, reader.identity, reader.format, reader.header};
    while (reader.next()) ++summary.rows;
    return summary;
}

[[noreturn]] void refuse_to_merge(const std::string& cause, std::string help = {}) {
    throw Error(Failure::Script, "cannot merge: " + cause, std::move(help));
}

/// Puts them in the order of their shards, which a glob gets wrong from ten on.
void check_logged_parts(std::vector<PartSummary>& parts, const BatchIdentity& batch) {
    std::map<std::uint64_t, PartSummary> by_shard;
    for (const PartSummary& part : parts) {
        if (!part.identity) refuse_to_merge(fmt::format("the log {} is missing", log_path_for(part.name())));
        const Shard shard = part.identity->shard;
        const std::string_view difference =
            shard.count != batch.shard.count ? "the number of shards" : batch.difference_from(*part.identity);
        if (!difference.empty()) {
            refuse_to_merge(fmt::format("{} is of another batch: they differ in {}", part.name(), difference));
        }
        if (part.rows < part.identity->rows_in_shard()) {
            refuse_to_merge(fmt::format("rows are missing from {}, which has {} of {}", part.name(), part.rows,
                                        part.identity->rows_in_shard()),
                            fmt::format("run shard {}/{} again, with --resume", shard.index, shard.count));
        }
        if (const auto [earlier, is_new] = by_shard.emplace(shard.index, part); !is_new) {
            refuse_to_merge(fmt::format("{} and {} both hold shard {}/{}", earlier->second.name(), part.name(),
                                        shard.index, shard.count));
        }
    }
    for (std::uint64_t index = 0; index < batch.shard.count; ++index) {
        if (!by_shard.contains(index)) refuse_to_merge(fmt::format("shard {}/{} is missing", index, batch.shard.count));
        parts[index] = by_shard.at(index);
    }
}

void check_unlogged_parts(const std::vector<PartSummary>& parts) {
    for (std::size_t at = 1; at < parts.size(); ++at) {
        const PartSummary& part = parts[at];
        if (part.header != parts[0].header) {
            refuse_to_merge(fmt::format("{} and {} have different columns", parts[0].name(), part.name()));
        }
        if (part.rows > parts[at - 1].rows || part.rows + 1 < parts[0].rows) {
            const PartSummary& other = part.rows > parts[at - 1].rows ? parts[at - 1] : parts[0];
            refuse_to_merge(fmt::format("rows are missing, or the parts are out of order: {} has {}, and {} has {}",
                                        other.name(), other.rows, part.name(), part.rows));
        }
    }
}

/// Gives the identity of the whole batch, if the parts have logs.
std::optional<BatchIdentity> check_parts(std::vector<PartSummary>& parts) {
    for (const PartSummary& part : parts) {
        if (!part.identity) continue;
        BatchIdentity batch = *part.identity;
        check_logged_parts(parts, batch);
        batch.shard = {};
        return batch;
    }
    check_unlogged_parts(parts);
    return std::nullopt;
}

std::vector<Part> open_parts(const std::vector<std::string>& paths, std::vector<FileIdentity>& identities) {
    std::vector<Part> parts;
    for (const std::string& path : paths) {
        const std::string log = log_path_for(path);
        parts.push_back({File(path, O_RDONLY), identity_of(log) ? File(log, O_RDONLY) : File()});
        const std::optional<FileIdentity> identity = parts.back().output.identity();
        if (!identity) refuse_to_merge(path + " is not a regular file");
        if (std::find(identities.begin(), identities.end(), *identity) != identities.end()) {
            refuse_to_merge(path + " is given twice");
        }
        identities.push_back(*identity);
    }
    return parts;
}

void interleave(const std::vector<PartSummary>& parts, RowSink& sink) {
    std::deque<PartReader> readers;
    for (const PartSummary& part : parts) readers.emplace_back(*part.part);
    for (std::size_t at = 0; const auto row = readers[at].next(); at = (at + 1) % readers.size()) {
        sink.add(row->status, row->line);
    }
    sink.finish();
}

}  // namespace

int merge_shards(Session& session, const std::vector<std::string>& paths, const std::string& output) {
    allow_many_open_files();
    std::vector<Part> files;
    std::vector<PartSummary> parts;
    RowSink sink = as_preparation([&] {
        std::vector<FileIdentity> inputs;
        files = open_parts(paths, inputs);
        for (const Part& part : files) parts.push_back(summarise_part(part));
        const std::optional<BatchIdentity> identity = check_parts(parts);
        const Format format = parts[0].format;
        if (format_of_path(output).value_or(format) != format) {
            refuse_to_merge(fmt::format("the parts are {}, but the name {} says otherwise", name_of(format), output));
        }
        RowSink opened(output, inputs);
        opened.start(format, parts[0].header, identity);
        return opened;
    });
    interleave(parts, sink);
    const bool is_checked = parts[0].identity.has_value();
    if (!is_checked) {
        session.interpreter.report(
            {Severity::Warning,
             {},
             "the parts have no logs, so a whole shard or the last rows could be missing unnoticed",
             "write each shard with -o, and copy its hidden .grundy file along with it",
             {}});
    }
    session.console.print_error(fmt::format("{} rows from {} shards{}\n", sink.tally().rows(), parts.size(),
                                            is_checked ? ": " + sink.tally().describe() : ""));
    return kDone;
}

}  // namespace grundy::cli
