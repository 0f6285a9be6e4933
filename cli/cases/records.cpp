#include "cli/cases/records.h"

#include <new>
#include <utility>

namespace grundy::cli {

RecordParser::RecordParser(char delimiter) {
    constexpr std::size_t kBufferGrowth = 1 << 16;
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, kBufferGrowth);
    if (delimiter == '\t') csv_set_space_func(&parser_, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
}

RecordParser::~RecordParser() { csv_free(&parser_); }

RecordParser::Step RecordParser::feed(std::string_view line) {
    is_complete_ = false;
    if (!parse(line) || (!line.ends_with('\n') && !parse("\n"))) return Step::StrayQuote;
    return is_complete_ ? Step::Complete : Step::InsideQuotes;
}

std::vector<std::string> RecordParser::take_cells() { return std::exchange(cells_, {}); }

bool RecordParser::parse(std::string_view text) {
    for (;;) {
        // Without CSV_STRICT, text after a closing quote would make one cell of the rows that follow.
        text.remove_prefix(parse_some(text, CSV_STRICT));
        if (text.empty()) return true;
        if (csv_error(&parser_) != CSV_EPARSE) throw std::bad_alloc();
        if (parser_.quoted != 0) return false;
        // A quote inside a cell that did not start with one, as in ["a"], is plain text.
        text.remove_prefix(parse_some(text.substr(0, 1), 0));
    }
}

std::size_t RecordParser::parse_some(std::string_view text, unsigned char options) {
    const auto end_cell = [](void* data, std::size_t size, void* self) {
        static_cast<RecordParser*>(self)->cells_.emplace_back(static_cast<const char*>(data), size);
    };
    const auto end_record = [](int /*line_end*/, void* self) { static_cast<RecordParser*>(self)->is_complete_ = true; };
    csv_set_opts(&parser_, options | CSV_REPALL_NL);
    return csv_parse(&parser_, text.data(), text.size(), end_cell, end_record, this);
}

}  // namespace grundy::cli
