#pragma once

// Reads the variants of a batch from a file as people save it: delimited text, JSON lines or a JSON array.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/interpreter/text_reader.h"

namespace grundy::cli {

struct Cell {
    std::string text;      // Valid UTF-8.
    bool is_json = false;  // The text spells a JSON number, bool, array or object.
};

struct Case {
    std::int64_t row = 0;     // As a spreadsheet numbers it; in JSON lines its line, and in an array its place from 1.
    std::vector<Cell> cells;  // By column; the last ones may be left out.
    std::string problem;      // Why this row cannot be used, if it cannot.
};

struct CaseColumn {
    std::string name;
    std::string param;  // Empty if it is only copied through.
};

/// A spreadsheet's delimiter betrays its decimal mark, unless it is a tab or there is only one column.
enum class DecimalMark : char { Point = '.', Comma = ',', Unknown = '?' };

struct CaseLayout {
    std::vector<CaseColumn> columns;
    DecimalMark decimal_mark = DecimalMark::Point;
};

using CaseVisitor = std::function<void(Case&)>;

/// Visits each row that is not empty, holding only one at a time. The format goes by the text itself, and then by the
/// extension of `name`. Throws an Error with Failure::Script if the file as a whole cannot be read without guessing.
CaseLayout read_cases(TextReader& reader, const std::string& name, const std::vector<std::string>& params,
                      const CaseVisitor& visit);

/// The text as a JSON string, with its quotes.
std::string json_string(std::string_view text);

}  // namespace grundy::cli
