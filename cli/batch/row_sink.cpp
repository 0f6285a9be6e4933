#include "cli/batch/row_sink.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "lang/diagnostic.h"

namespace grundy::cli {
namespace {

constexpr int kForAppending = O_CREAT | O_APPEND;

void reject_if_among(const std::optional<FileIdentity>& file, const std::vector<FileIdentity>& inputs,
                     const std::string& name) {
    if (std::find(inputs.begin(), inputs.end(), file) == inputs.end()) return;
    throw Error(Failure::Script, name + " is one of the inputs", "write the output to another file");
}

[[noreturn]] void refuse_to_resume(const std::string& path, const std::string& cause) {
    throw Error(Failure::Script, fmt::format("cannot resume {}: {}", path, cause),
                "without --resume the batch starts again, and replaces the file");
}

}  // namespace

RowSink::RowSink(const std::string& path, const std::vector<FileIdentity>& inputs) {
    if (path.empty() || path == "-") {
        output_ = File::standard_output();
        reject_if_among(output_.identity(), inputs, "the output");
        return;
    }
    reject_if_among(identity_of(path), inputs, "the output file " + path);
    output_ = File(path, (identity_of(path) ? O_RDWR : O_WRONLY) | kForAppending);
    if (!output_.identity()) return;
    if (!output_.try_lock()) throw Error(Failure::Script, "another batch is writing " + path);
    log_path_ = log_path_for(path);
    reject_if_among(identity_of(*log_path_), inputs, *log_path_);
}

void RowSink::start(Format format, std::string_view header, const std::optional<BatchIdentity>& identity) {
    if (format == Format::Table) aligner_.emplace();
    text_ = aligner_ ? aligner_->add(header) : header;
    if (!log_path_) return;
    if (identity && !aligner_) {
        log_ = File(*log_path_, O_RDWR | kForAppending);
        entries_ = log_opening(*identity, header);
    }
    output_.truncate(0);
    if (log_.is_open()) {
        log_.truncate(0);
    } else {
        unlink(log_path_->c_str());
    }
}

void RowSink::resume(std::string_view header, const BatchIdentity& identity) {
    const std::string& path = output_.name();
    if (!log_path_) refuse_to_resume(path, "it is not a regular file");
    if (output_.size() == 0) return start(identity.format, header, identity);
    if (!identity_of(*log_path_)) refuse_to_resume(path, "its log " + *log_path_ + " is missing");
    log_ = File(*log_path_, O_RDWR | kForAppending);
    LoggedRows kept(output_, log_);
    if (const std::string_view changed = identity.difference_from(kept.identity); !changed.empty()) {
        refuse_to_resume(path, fmt::format("{} changed since it was written", changed));
    }
    if (const Shard shard = kept.identity.shard; shard != identity.shard) {
        refuse_to_resume(path, fmt::format("it holds shard {}/{}", shard.index, shard.count));
    }
    if (!kept.header) return start(identity.format, header, identity);
    while (const auto row = kept.next()) tally_.add(row->status);
    output_.truncate(kept.output_size);
    log_.truncate(kept.log_size);
}

void RowSink::add(RowStatus status, std::string_view line) {
    constexpr std::size_t kBufferSize = 1 << 16;
    tally_.add(status);
    if (log_.is_open()) append_log_entry(entries_, status, line);
    text_ += aligner_ ? aligner_->add(line) : line;
    if (text_.size() >= kBufferSize) flush();
}

void RowSink::flush() {
    const std::string text = std::exchange(text_, {});
    log_.write(std::exchange(entries_, {}));
    output_.write(text);
}

void RowSink::finish() {
    if (aligner_) text_ += aligner_->release();
    flush();
}

}  // namespace grundy::cli
