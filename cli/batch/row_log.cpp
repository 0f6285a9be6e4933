#include "cli/batch/row_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <climits>
#include <cstdio>
#include <cstdlib>

#include "cli/batch/digest.h"
#include "lang/diagnostic.h"

namespace grundy::cli {
namespace {

constexpr int kLogVersion = 1;

std::uint32_t checksum_of(std::string_view line) { return Digest().add_bytes(line).value() >> 32; }

void append_entry(std::string& log, std::string_view label, std::string_view line) {
    fmt::format_to(std::back_inserter(log), "{} {} {:x}\n", label, line.size(), checksum_of(line));
}

}  // namespace

std::string_view BatchIdentity::difference_from(const BatchIdentity& other) const {
    if (script != other.script) return "the script";
    if (cases != other.cases || rows != other.rows) return "the cases (with any sweeps, values and input files)";
    return format != other.format ? "the format" : "";
}

std::string log_path_for(const std::string& output_path) {
    std::array<char, PATH_MAX> resolved{};
    std::string path = realpath(output_path.c_str(), resolved.data()) != nullptr ? resolved.data() : output_path;
    return path.insert(path.rfind('/') + 1, ".") + ".grundy";
}

std::string log_opening(const BatchIdentity& identity, std::string_view header) {
    std::string log = fmt::format("grundy-rows {}\nscript {:016x} cases {:016x} format {} shard {}/{} rows {}\n",
                                  kLogVersion, identity.script, identity.cases, name_of(identity.format),
                                  identity.shard.index, identity.shard.count, identity.rows);
    append_entry(log, "header", header);
    return log;
}

void append_log_entry(std::string& log, RowStatus status, std::string_view line) {
    append_entry(log, name_of(status), line);
}

LoggedRows::LoggedRows(const File& output, const File& log)
    : output_(output), log_(log), lines_(output), entries_(log) {
    read_identity();
    std::string label;
    header = next_entry(label);
}

std::optional<LoggedRows::Row> LoggedRows::next() {
    if (!header || rows_ == identity.rows_in_shard()) return std::nullopt;
    ++rows_;
    std::string label;
    const std::optional<std::string_view> line = next_entry(label);
    if (!line) return std::nullopt;
    const auto* name = std::find(kStatusNames.begin(), kStatusNames.end(), label);
    if (name == kStatusNames.end()) throw Error(Failure::Script, log_.name() + " is damaged");
    return Row{static_cast<RowStatus>(name - kStatusNames.begin()), *line};
}

void LoggedRows::read_identity() {
    int version = 0;
    const bool is_a_log = std::sscanf(std::string(entries_.take_line()).c_str(), "grundy-rows %d", &version) == 1;
    if (is_a_log && version != kLogVersion) {
        throw Error(Failure::Script, fmt::format("{} is a log of version {}, but this grundy reads version {}",
                                                 log_.name(), version, kLogVersion));
    }
    std::array<char, 8> format_name{};
    const int fields = std::sscanf(
        std::string(entries_.take_line()).c_str(),
        "script %" SCNx64 " cases %" SCNx64 " format %7s shard %" SCNu64 "/%" SCNu64 " rows %" SCNu64, &identity.script,
        &identity.cases, format_name.data(), &identity.shard.index, &identity.shard.count, &identity.rows);
    const std::optional<Format> format = format_named(format_name.data());
    if (!is_a_log || fields != 6 || !format || identity.shard.index >= identity.shard.count) {
        throw Error(Failure::Script, log_.name() + " is damaged");
    }
    identity.format = *format;
}

std::optional<std::string_view> LoggedRows::next_entry(std::string& label) {
    const std::string entry(entries_.take_line());
    std::array<char, 8> word{};
    std::size_t size = 0;
    std::uint32_t checksum = 0;
    if (!entry.ends_with('\n') || std::sscanf(entry.c_str(), "%7s %zu %" SCNx32, word.data(), &size, &checksum) != 3) {
        return std::nullopt;
    }
    const std::string_view line = lines_.take(size);
    if (line.size() == size && checksum_of(line) == checksum) {
        label = word.data();
        output_size = lines_.offset();
        log_size = entries_.offset();
        return line;
    }
    // A crash leaves part of a row, or a tail with no line end. Anything else is someone's edit.
    const bool is_torn = line.size() < size || (!line.ends_with('\n') && !lines_.take_line().ends_with('\n'));
    if (is_torn) return std::nullopt;
    throw Error(Failure::Script, fmt::format("{} has been changed since it was written, in its {}", output_.name(),
                                             rows_ == 0 ? "header" : fmt::format("row {}", rows_)));
}

}  // namespace grundy::cli
