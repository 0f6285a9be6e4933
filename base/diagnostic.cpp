#include "base/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace grundy {
namespace {

// Of a long line, this many bytes are shown before the marked place, inside it and after it.
constexpr std::size_t kContextBytes = 72;
constexpr std::string_view kEllipsis = "...";

constexpr std::string_view kBold = "1";
constexpr std::string_view kRed = "1;31";
constexpr std::string_view kMagenta = "1;35";
constexpr std::string_view kCyan = "1;36";

struct Painter {
    bool color;

    std::string operator()(std::string_view style, std::string_view text) const {
        return color ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
    }
};

std::string_view start_of(std::string_view text) {
    if (text.size() <= kContextBytes) return text;
    std::size_t size = kContextBytes;
    while (size > 0 && !starts_character(text[size])) --size;
    return text.substr(0, size);
}

std::string shortened_from_the_left(std::string_view text) {
    if (text.size() <= kContextBytes + kEllipsis.size()) return printable(text);
    text.remove_prefix(text.size() - kContextBytes);
    while (!text.empty() && !starts_character(text.front())) text.remove_prefix(1);
    return std::string(kEllipsis) + printable(text);
}

std::string marked_line(Span span, std::string_view style, Painter paint) {
    const std::string_view line = line_text(span);
    const std::size_t column = span.begin - span_of(*span.file, line).begin;
    const std::string before = shortened_from_the_left(line.substr(0, column));
    const std::string_view marked = start_of(line.substr(column, span.end - span.begin));
    const std::string_view rest = line.substr(column + marked.size());
    const std::string_view after = start_of(rest);
    const std::string number = fmt::format("{:>5}", line_number(span));
    const std::string mark = "^" + std::string(std::max<std::size_t>(display_width(printable(marked)), 1) - 1, '~');
    return fmt::format("{} | {}{}{}{}\n{:{}} | {}{}\n", number, before, printable(marked), printable(after),
                       after.size() < rest.size() ? kEllipsis : "", "", number.size(),
                       std::string(display_width(before), ' '), paint(style, mark));
}

}  // namespace

std::string render(const Diagnostic& diagnostic, bool color) {
    const Painter paint{color};
    const bool is_error = diagnostic.severity == Severity::Error;
    const std::string_view style = is_error ? kRed : kMagenta;
    const Span span = diagnostic.span;
    // A message may quote the user's text, which must not steer the terminal.
    const auto as_lines = [](std::string_view part) { return " " + printable(part, "\n") + "\n"; };
    std::string text = span.file ? paint(kBold, printable(describe_place(span)) + ":") + " " : "";
    text += paint(style, is_error ? "error:" : "warning:") + as_lines(diagnostic.message);
    if (span.file) text += marked_line(span, style, paint);
    for (const std::string& note : diagnostic.notes) text += paint(kCyan, "note:") + as_lines(note);
    if (!diagnostic.help.empty()) text += paint(kCyan, "help:") + as_lines(diagnostic.help);
    return text;
}

}  // namespace grundy
