#include "cli/batch/row_sink.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "base/diagnostic.h"
#include "base/text.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

constexpr int kForAppending = O_CREAT | O_APPEND;

void reject_if_among(const std::optional<FileIdentity>& file, const std::vector<FileIdentity>& inputs,
                     const std::string& name) {
    if (std::find(inputs.begin(), inputs.end(), file) == inputs.end()) return;
    throw Error(Failure::Script, name + " is one of the inputs", "write the output to another file");
}

void reject_script(const std::string& path) {
    std::error_code ignored;
    if (extension_of(path) != "game" && extension_of(std::filesystem::canonical(path, ignored)) != "game") return;
    throw Error(Failure::Script, "the output file " + path + " has the name of a script",
                "-o takes the file for the rows, as in -o rows.csv");
}

}  // namespace

File open_output(const std::string& path, const std::vector<FileIdentity>& inputs, bool only_to_look) {
    if (path.empty()) {
        File output = File::standard_output();
        reject_if_among(output.identity(), inputs, "the output");
        return output;
    }
    const bool exists = identity_of(path).has_value();
    reject_if_among(identity_of(path), inputs, "the output file " + path);
    reject_if_among(identity_of(log_path_for(path)), inputs, log_path_for(path));
    reject_script(path);
    if (only_to_look) return exists ? File(path, O_RDONLY) : File();
    File output(path, (exists ? O_RDWR : O_WRONLY) | kForAppending);
    if (!output.identity()) return output;
    if (!output.try_lock()) throw Error(Failure::Script, "another batch is writing " + path);
    if (!exists) unlink(spare_path_for(path).c_str());  // Whoever deleted the output wants none of its rows.
    return output;
}

RowSink::RowSink(File output, bool is_named)
    : output_(std::move(output)), is_terminal_(isatty(output_.descriptor()) != 0) {
    if (is_named && output_.identity()) log_path_ = log_path_for(output_.name());
}

void RowSink::start(const BatchIdentity& identity, std::string_view header) {
    if (identity.format == Format::Table) aligner_.emplace();
    text_ = aligner_ ? aligner_->add(header) : header;
    if (!log_path_) return;
    if (!aligner_) {
        log_ = File(*log_path_, O_RDWR | kForAppending);
        entries_ = log_opening(identity, header);
    }
    unlink(spare_path_for(output_.name()).c_str());
    output_.truncate(0);
    if (!has_log()) unlink(log_path_->c_str());
}

void RowSink::resume(const Resumption& resumption) {
    log_ = File(log_path_for(output_.name()), O_RDWR | kForAppending);
    tally_ = resumption.in_place;
    if (resumption.to_run.first_new > tally_.rows()) {
        set_rows_aside(output_);
        spare_file_ = File(spare_path_for(output_.name()), O_RDONLY);
        spare_.emplace(spare_file_, spare_file_);
        for (std::uint64_t row = 0; row < tally_.rows(); ++row) spare_->next();
        to_replace_.assign(resumption.to_run.again.rbegin(), resumption.to_run.again.rend());
    }
    // In this order the two files can be resumed again, wherever a kill comes.
    log_.truncate(summarise_log(log_).size_of_entries);
    output_.truncate(resumption.output_size);
    size_of_entries_ = resumption.log_size;
    remove_log_ending();
    log_.write(log_ending(false));
    append_spare_rows();
}

void RowSink::add(const LoggedRow& row) {
    if (spare_ && !to_replace_.empty()) {
        spare_->next();
        to_replace_.pop_back();
    }
    append(row);
    append_spare_rows();
}

void RowSink::append(const LoggedRow& row) {
    constexpr std::size_t kBufferSize = 1 << 16;
    tally_.add(row.status);
    if (has_log()) append_log_entry(entries_, row);
    text_ += aligner_ ? aligner_->add(row.line) : row.line;
    if (text_.size() >= kBufferSize) flush();
}

void RowSink::append_spare_rows() {
    while (spare_ && (to_replace_.empty() || tally_.rows() < to_replace_.back())) {
        const std::optional<LoggedRow> row = spare_->next();
        if (!row) return spare_.reset();
        append(*row);
    }
}

void RowSink::remove_log_ending() { log_.truncate(size_of_entries_); }

void RowSink::flush() {
    if (aligner_ && aligner_->has_held_rows_long_enough()) text_ += aligner_->release();
    if (text_.empty() && entries_.empty()) return;
    const std::string text = std::exchange(text_, {});
    if (has_log()) {
        remove_log_ending();
        size_of_entries_ += entries_.size();
        log_.write(std::exchange(entries_, {}));
    }
    output_.write(is_terminal_ ? printable(text, "\t\n") : text);
    if (has_log()) log_.write(log_ending(false));
}

void RowSink::finish() {
    to_replace_.clear();  // After Ctrl-C, the rows that did not run again come back as they were.
    append_spare_rows();
    if (aligner_) text_ += aligner_->release();
    flush();
    output_.sync();
    if (has_log()) {
        remove_log_ending();
        log_.write(log_ending(true));
        log_.sync();
        log_.close();
        unlink(spare_path_for(output_.name()).c_str());
    }
    output_.close();
}

}  // namespace grundy::cli
