#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "cli/cases/columns.h"
#include "cli/cases/formats.h"
#include "cli/cases/records.h"
#include "lang/diagnostic.h"
#include "lang/text.h"
#include "runtime/interpreter/text.h"

namespace grundy::cli {
namespace {

/// For a file of one column, whose cells may then hold commas without quotes.
constexpr char kNoDelimiter = '\x1F';

bool is_blank(const std::string& cell) { return trimmed(cell).empty(); }

void drop_blank_tail(std::vector<std::string>& cells) {
    while (!cells.empty() && is_blank(cells.back())) cells.pop_back();
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    return line;
}

std::vector<std::string> first_record(std::string_view text, char delimiter) {
    RecordParser parser(delimiter);
    RecordParser::Step step = RecordParser::Step::InsideQuotes;
    while (!text.empty() && step == RecordParser::Step::InsideQuotes) step = parser.feed(take_line(text));
    return parser.take_cells();
}

std::string from_windows_1252(std::string_view bytes) {
    constexpr std::u16string_view kFrom0x80 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    static_assert(kFrom0x80.size() == 0x20);
    std::string text;
    for (const unsigned char byte : bytes)
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte);
    return text;
}

struct HeaderPlace {
    std::size_t matches = 0;
    std::size_t cells = 0;
    int lines_above = 0;
    char delimiter = kNoDelimiter;
};

std::size_t count_matches(const std::vector<std::string>& cells, const std::set<std::string>& loose_params) {
    return std::count_if(cells.begin(), cells.end(), [&](const std::string& cell) {
        return loose_params.contains(loose_name(is_valid_utf8(cell) ? cell : from_windows_1252(cell)));
    });
}

/// The line and the delimiter that name the most params, above the first line of data.
HeaderPlace find_header(std::string_view text, const std::vector<std::string>& params) {
    constexpr int kMostLinesAbove = 100;
    std::set<std::string> loose_params;
    for (const std::string& param : params) loose_params.insert(loose_name(param));
    HeaderPlace best;
    for (int above = 0; above <= kMostLinesAbove && !text.empty(); ++above) {
        bool names_a_param = false;
        for (const char delimiter : {kNoDelimiter, ',', ';', '\t', '|'}) {
            const std::vector<std::string> cells = first_record(text, delimiter);
            const HeaderPlace place{count_matches(cells, loose_params), cells.size(), above, delimiter};
            if (place.matches == 0) continue;
            names_a_param = true;
            if (std::tie(place.matches, place.cells) > std::tie(best.matches, best.cells)) best = place;
        }
        const bool has_digits = take_line(text).find_first_of("0123456789") != std::string_view::npos;
        if (best.matches > 0 && has_digits && !names_a_param) break;
    }
    return best;
}

class DelimitedReader {
public:
    DelimitedReader(const CaseSource& source, const HeaderPlace& header)
        : source_(source), parser_(header.delimiter), row_(header.lines_above) {
        for (int line = 0; line < header.lines_above; ++line) source.lines.next();
        if (header.delimiter == ',') return;
        layout_.decimal_mark = header.delimiter == ';' ? DecimalMark::Comma : DecimalMark::Unknown;
    }

    CaseLayout read() {
        std::vector<std::string> cells;
        next_record(cells);
        match_columns(cells, source_.params, place(), layout_);
        while (next_record(cells)) {
            if (!cells.empty()) visit(cells);
        }
        return std::move(layout_);
    }

private:
    [[nodiscard]] std::string place() const { return fmt::format("{}, row {}", source_.name, row_); }

    bool next_record(std::vector<std::string>& cells) {
        ++row_;
        std::string_view line = source_.lines.next();
        if (line.empty()) return false;
        for (RecordParser::Step step; (step = parser_.feed(line)) != RecordParser::Step::Complete;) {
            line = source_.lines.next();
            if (step == RecordParser::Step::StrayQuote) reject_quote("text follows the quote that closes the cell");
            if (line.empty()) reject_quote("the quote that opens the cell is never closed");
        }
        cells = parser_.take_cells();
        for (std::string& cell : cells) decode(cell);
        drop_blank_tail(cells);
        return true;
    }

    [[noreturn]] void reject_quote(std::string_view cause) {
        throw Error(Failure::Script, fmt::format("{}, column {}: {}", place(), parser_.take_cells().size() + 1, cause),
                    R"(inside a quoted cell a quote is written twice, as in "a ""b"" c")");
    }

    void decode(std::string& cell) {
        if (is_valid_utf8(cell)) return;
        cell = from_windows_1252(cell);
        if (std::exchange(has_guessed_encoding_, true)) return;
        layout_.warnings.push_back(fmt::format(
            "{}: the text is not UTF-8, and is read as Windows-1252: {}. If that is wrong, save it as UTF-8", place(),
            in_backquotes(cell)));
    }

    void visit(std::vector<std::string>& cells) {
        const std::size_t width = layout_.columns.size();
        Case found{row_, {}, {}};
        if (cells.size() > width) {
            found.problem = fmt::format(
                "it has {} cells, but the header has {}: {} follows the column {}. A cell that holds the delimiter "
                "needs quotes, and a number holds no thousands separator",
                cells.size(), width, in_backquotes(cells[width]), in_backquotes(layout_.columns.back().name));
            cells.resize(width);
        }
        for (std::string& cell : cells) found.cells.push_back({std::move(cell)});
        source_.visit(found);
    }

    const CaseSource& source_;
    RecordParser parser_;
    std::int64_t row_;
    CaseLayout layout_;
    bool has_guessed_encoding_ = false;
};

}  // namespace

CaseLayout read_delimited_cases(const CaseSource& source) {
    const std::string_view opening = source.lines.opening();
    const HeaderPlace header = find_header(opening, source.params);
    if (header.matches == 0) {
        const std::size_t mark = opening.find_first_of(",;\t");
        const char delimiter = mark == std::string_view::npos ? kNoDelimiter : opening[mark];
        reject_unmatched(first_record(trimmed(opening), delimiter), source.params, source.name);
    }
    return DelimitedReader(source, header).read();
}

}  // namespace grundy::cli
