#pragma once

#include <csv.h>

#include <string>
#include <string_view>
#include <vector>

namespace grundy::cli {

/// Splits lines of delimited text into cells, with libcsv. Spaces outside a cell's quotes are dropped.
class RecordParser {
public:
    enum class Step { Complete, InsideQuotes, StrayQuote };

    explicit RecordParser(char delimiter);
    ~RecordParser();
    RecordParser(const RecordParser&) = delete;
    RecordParser& operator=(const RecordParser&) = delete;

    /// Takes one line, with or without its line end. After StrayQuote the parser is of no more use.
    Step feed(std::string_view line);
    /// The cells of the record that is complete.
    std::vector<std::string> take_cells();

private:
    bool parse(std::string_view text);
    std::size_t parse_some(std::string_view text, unsigned char options);

    csv_parser parser_{};
    std::vector<std::string> cells_;
    bool is_complete_ = false;
};

}  // namespace grundy::cli
