#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "cli/batch/batch.h"
#include "cli/batch/row_sink.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

/// One shard's output.
struct Part {
    File output;
    File log;
    BatchIdentity identity = {};
    std::string header = {};
    std::uint64_t rows = 0;

    [[nodiscard]] const std::string& name() const { return output.name(); }
};

[[noreturn]] void refuse_to_merge(const std::string& cause, std::string help = {}) {
    throw Error(Failure::Script, "cannot merge: " + cause, std::move(help));
}

Part read_part(const std::string& path, std::vector<FileIdentity>& inputs) {
    Part part{File(path, O_RDONLY), {}};
    const std::optional<FileIdentity> file = part.output.identity();
    if (!file) refuse_to_merge(path + " is not a regular file");
    if (std::find(inputs.begin(), inputs.end(), *file) != inputs.end()) refuse_to_merge(path + " is given twice");
    inputs.push_back(*file);
    const std::string log = log_path_for(path);
    if (!identity_of(log)) {
        refuse_to_merge(fmt::format("{} has no log {}, so nothing shows which rows it should hold", path, log),
                        "write each shard with -o, and copy its hidden .grundy file along with it");
    }
    part.log = File(log, O_RDONLY);
    LoggedRows rows(part.output, part.log);
    part.identity = rows.identity;
    part.header = rows.header.value_or("");
    for (; rows.next(); ++part.rows) stop_if_interrupted();
    if (!rows.header || part.rows < part.identity.rows_in_shard()) {
        const Shard shard = part.identity.shard;
        refuse_to_merge(
            fmt::format("rows are missing from {}, which has {} of {}", path, part.rows, part.identity.rows_in_shard()),
            fmt::format("run shard {}/{} again, with --resume", shard.index, shard.count));
    }
    return part;
}

/// Puts them in the order of their shards, which a glob gets wrong from ten on.
void check_and_sort(std::vector<Part>& parts) {
    const BatchIdentity batch = parts[0].identity;
    for (const Part& part : parts) {
        std::string_view difference = batch.difference_from(part.identity);
        if (difference.empty() && part.header != parts[0].header) difference = "the columns";
        if (part.identity.shard.count != batch.shard.count) difference = "the number of shards";
        if (difference.empty()) continue;
        refuse_to_merge(fmt::format("{} is of another batch: they differ in {}", part.name(), difference));
    }
    std::ranges::sort(parts, {}, [](const Part& part) { return part.identity.shard.index; });
    for (std::uint64_t index = 0; index < std::max<std::uint64_t>(batch.shard.count, parts.size()); ++index) {
        if (index == parts.size() || parts[index].identity.shard.index > index) {
            refuse_to_merge(fmt::format("shard {}/{} is missing", index, batch.shard.count));
        }
        if (parts[index].identity.shard.index == index) continue;
        refuse_to_merge(fmt::format("{} and {} both hold shard {}/{}", parts[index - 1].name(), parts[index].name(),
                                    index - 1, batch.shard.count));
    }
}

void check_name_of_output(const std::string& output, Format format) {
    if (format == Format::Jsonl && extension_of(output) == "json") return;
    if (format_of_path(output).value_or(format) == format) return;
    refuse_to_merge(fmt::format("the parts are {}, but the name {} says otherwise", name_of(format), output));
}

void interleave(const std::vector<Part>& parts, RowSink& sink) {
    std::deque<LoggedRows> readers;
    for (const Part& part : parts) readers.emplace_back(part.output, part.log);
    for (std::size_t at = 0; const auto row = readers[at].next(); at = (at + 1) % readers.size()) {
        stop_if_interrupted();
        sink.add(*row);
    }
    sink.finish();
}

}  // namespace

int merge_shards(Session& session, const std::vector<std::string>& paths, std::string output) {
    allow_many_open_files();
    if (output == "-") output.clear();
    std::vector<Part> parts;
    std::optional<RowSink> sink;
    as_preparation([&] {
        std::vector<FileIdentity> inputs;
        for (const std::string& path : paths) parts.push_back(read_part(path, inputs));
        check_and_sort(parts);
        BatchIdentity whole = parts[0].identity;
        whole.shard = {};
        check_name_of_output(output, whole.format);
        sink.emplace(open_output(output, inputs), !output.empty());
        sink->start(whole, parts[0].header);
    });
    interleave(parts, *sink);
    session.console.print_error(
        fmt::format("{} rows from {} shards: {}\n", sink->tally().rows(), parts.size(), sink->tally().describe()));
    return kDone;
}

}  // namespace grundy::cli
