#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/budget.h"
#include "base/fail.h"
#include "base/text.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/print/print.h"
#include "stdlib/explore/table.h"

namespace grundy::explore {
namespace {

/// How a format spells a table.
struct TableSyntax {
    std::string (*number)(std::string_view);
    std::string (*text)(std::string_view);
    std::string_view row_start, separator, row_end;
};

std::string as_it_is(std::string_view text) { return std::string(text); }

std::string csv_text(std::string_view text) {
    // A spreadsheet takes a cell for a formula by its first sign, unless an apostrophe comes first.
    const bool could_be_a_formula = trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0;
    std::string cell = could_be_a_formula ? "'" : "";
    for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
    return text.find_first_of(",;\t\"\n\r") == std::string_view::npos ? cell : '"' + cell + '"';
}

/// CommonMark lets a backslash stand before any ASCII punctuation.
std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char byte : printable(text)) {
        if (std::ispunct(static_cast<unsigned char>(byte)) != 0 && byte != ',') escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

std::string latex_number(std::string_view number) {
    return number.starts_with('-') ? fmt::format("${}$", number) : as_it_is(number);
}

std::string latex_text(std::string_view text) {
    std::string escaped;
    for (const char byte : printable(text)) {
        switch (byte) {
            case '\\': escaped += R"(\textbackslash{})"; break;
            case '^': escaped += R"(\textasciicircum{})"; break;
            case '~': escaped += R"(\textasciitilde{})"; break;
            case '<': escaped += R"(\textless{})"; break;
            case '>': escaped += R"(\textgreater{})"; break;
            case '|': escaped += R"(\textbar{})"; break;
            case '`': escaped += R"(\textasciigrave{})"; break;
            case '-': escaped += "-{}"; break;  // Two would join into a dash.
            case '[':                           // At the start of a row, these two would belong to the \\ before it.
            case '*': escaped += fmt::format("{{{}}}", byte); break;
            default:
                escaped.append(std::string_view("#$%&_{}").find(byte) == std::string_view::npos ? 0 : 1, '\\') += byte;
        }
    }
    return escaped;
}

std::string spelled_in(const TableSyntax& syntax, const Value& value) {
    return value.is_none() ? "" : (is_number(value) ? syntax.number : syntax.text)(to_text(value));
}

std::size_t columns_of(const Survey& survey) {
    return survey.dimensions.size() == 2 ? survey.dimensions.back().size() : 1;
}

/// `rule` follows the heading.
std::string rows_in(const TableSyntax& syntax, const Survey& survey, std::string_view rule) {
    const Dimension &down = survey.dimensions.front(), &across = survey.dimensions.back();
    std::string text(syntax.row_start);
    const auto add_cell = [&](const std::string& cell) {
        poll_budget();
        if (text.size() + cell.size() > text.capacity()) reserve_memory(2 * text.size() + cell.size());
        text.append(syntax.separator).append(cell);
    };
    if (survey.dimensions.size() == 1) {
        text += syntax.text(down.name);
        add_cell(syntax.text(survey.quantity_name()));
    } else {
        text += syntax.text(down.name + '\\' + across.name);
        for (const Value& item : across.items()) add_cell(spelled_in(syntax, item));
    }
    text.append(syntax.row_end).append(rule);
    auto cell = survey.cells.begin();
    for (const Value& item : down.items()) {
        text.append(syntax.row_start).append(spelled_in(syntax, item));
        for (std::size_t column = 0; column < columns_of(survey); ++column, ++cell) {
            add_cell(survey.quantity == Quantity::Outcome ? survey.text_of(*cell) : spelled_in(syntax, *cell));
        }
        text += syntax.row_end;
    }
    return text;
}

}  // namespace

std::string table_csv(const Survey& survey) { return rows_in({as_it_is, csv_text, "", ",", "\n"}, survey, ""); }

std::string table_markdown(const Survey& survey) {
    std::string rule = "|";
    for (std::size_t column = 0; column <= columns_of(survey); ++column) rule += "--:|";
    return rows_in({as_it_is, markdown_text, "| ", " | ", " |\n"}, survey, rule + '\n');
}

std::string table_latex(const Survey& survey) {
    return fmt::format("\\begin{{tabular}}{{r|{}}}\n{}\\end{{tabular}}\n", std::string(columns_of(survey), 'r'),
                       rows_in({latex_number, latex_text, "", " & ", " \\\\\n"}, survey, "\\hline\n"));
}

std::string table_b_file(const Survey& survey) {
    const auto refuse = [](const std::string& cause) {
        fail("table: a .txt file is a b-file for the OEIS, which " + cause,
             "a .csv, .md or .tex file can hold any table");
    };
    const Dimension& places = survey.dimensions.front();
    if (survey.dimensions.size() != 1 || places.step != Integer(1)) refuse("needs one range that goes up by 1");
    if (survey.quantity == Quantity::Outcome) refuse("holds ints, not outcomes; `n => wins(G(n))` gives 0 and 1");
    // The sequence may start late or end early, but has no gap.
    const auto is_given = [](const Value& cell) { return !cell.is_none(); };
    const std::size_t begin = std::ranges::find_if(survey.cells, is_given) - survey.cells.begin();
    const std::size_t end = survey.cells.rend() - std::find_if(survey.cells.rbegin(), survey.cells.rend(), is_given);
    std::string text;
    for (std::size_t i = begin; i < end; ++i) {
        poll_budget();
        const Value& cell = survey.cells[i];
        const std::string place = to_text(places.items()[i]);
        if (!cell.is_int() && !cell.is_bool())
            refuse(fmt::format("holds ints, but the value at {} is {}", place, described(cell)));
        text += fmt::format("{} {}\n", place, cell.is_bool() ? (cell.as_bool() ? "1" : "0") : to_text(cell));
    }
    return text;
}

}  // namespace grundy::explore
