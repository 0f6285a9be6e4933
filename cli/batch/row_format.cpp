#include "cli/batch/row_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/diagnostic.h"
#include "base/text.h"
#include "cli/batch/file.h"
#include "cli/cases/case_file.h"
#include "cli/cases/spreadsheet.h"
#include "lang/advice.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/numbers/number.h"
#include "runtime/value/print/print.h"

namespace grundy::cli {
namespace {

constexpr std::array<std::string_view, 4> kFormatNames = {"csv", "tsv", "jsonl", "table"};

/// Whether every reader of JSON holds it exactly.
bool is_json_scalar(const Value& value) {
    constexpr std::int64_t kLargestExact = std::int64_t{1} << 53;
    if (value.is_small()) return std::abs(value.as_small()) <= kLargestExact;
    return value.is_bool() || (value.kind() == Kind::Float && std::isfinite(to_double(value)));
}

bool has_string_keys(const Value& value) {
    if (value.kind() != Kind::Map) return false;
    const Values keys = map_keys(value);
    return std::all_of(keys.begin(), keys.end(), [](const Value& key) { return key.kind() == Kind::String; });
}

void append_json(std::string& text, const Value& value) {
    check_stack();
    const bool is_object = has_string_keys(value);
    if (!is_object && !value.is<List>()) {
        text += value.is_none() ? "null" : is_json_scalar(value) ? to_text(value) : json_string(to_text(value));
        return;
    }
    text += is_object ? '{' : '[';
    std::string_view separator;
    for_each_item(value, [&](const Value& item) {
        text += std::exchange(separator, ", ");
        if (is_object) text += json_string(string_text(item)) + ": ";
        append_json(text, is_object ? index(value, item) : item);
    });
    text += is_object ? '}' : ']';
}

void append_on_one_line(std::string& line, std::string_view text) {
    for (const char byte : printable(text, "\n")) line += byte == '\n' ? "\\n" : std::string(1, byte);
}

}  // namespace

std::string_view name_of(Format format) { return kFormatNames[static_cast<std::size_t>(format)]; }

std::optional<Format> format_named(std::string_view name) {
    const auto* found = std::find(kFormatNames.begin(), kFormatNames.end(), name);
    return found == kFormatNames.end() ? std::nullopt
                                       : std::optional(static_cast<Format>(found - kFormatNames.begin()));
}

std::optional<Format> format_of_path(const std::string& path) {
    const std::string extension = extension_of(path);
    if (is_among(extension, "json xlsx xlsm xlsb xls ods numbers docx pdf html htm xml parquet sqlite gz xz zst zip")) {
        throw Error(Failure::Script, fmt::format("a batch cannot write .{} files", extension),
                    "name the file .csv, .tsv or .jsonl; a spreadsheet opens the first two");
    }
    return format_named(extension == "ndjson" ? "jsonl" : extension);
}

RowFormat::RowFormat(Format format, std::vector<std::string> columns) : format_(format), columns_(std::move(columns)) {}

std::string RowFormat::header() const {
    std::vector<Cell> cells(columns_.size());
    std::transform(columns_.begin(), columns_.end(), cells.begin(), [](const std::string& name) { return Cell{name}; });
    return format_ == Format::Jsonl ? "" : line(cells);
}

std::string RowFormat::line(const std::vector<Cell>& cells) const {
    std::string line;
    for (std::size_t at = 0; at < cells.size(); ++at) {
        const std::string& text = cells[at].text;
        if (format_ == Format::Jsonl) {
            line.append(at == 0 ? "{" : ", ").append(json_string(columns_[at])).append(": ");
            line += cells[at].is_json ? text : json_string(text);
            continue;
        }
        if (at > 0) line += format_ == Format::Csv ? ',' : '\t';
        (format_ == Format::Table ? append_on_one_line : append_cell)(line, text);
    }
    return line += format_ == Format::Jsonl ? "}\n" : "\n";
}

Cell RowFormat::cell_for(const Value& value) const {
    Cell cell{{}, format_ == Format::Jsonl};
    (cell.is_json ? append_json : append_text)(cell.text, value);
    return cell;
}

Cell RowFormat::no_value() const { return format_ == Format::Jsonl ? Cell{"null", true} : Cell{}; }

}  // namespace grundy::cli
