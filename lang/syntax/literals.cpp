#include "lang/syntax/literals.h"

#include <fmt/core.h>

#include <charconv>
#include <optional>

#include "base/diagnostic.h"
#include "base/text.h"

namespace grundy::syntax {
namespace {

template <typename Int>
std::optional<Int> whole_number(std::string_view digits, int base) {
    Int number = 0;
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    if (problem != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
    return number;
}

int base_of(std::string_view digits) {
    if (digits.starts_with("0x")) return 16;
    if (digits.starts_with("0o")) return 8;
    return digits.starts_with("0b") ? 2 : 10;
}

std::size_t append_code_escape(const SourceFile& file, std::string_view escape, std::string& value) {
    const std::size_t digit_count = escape[1] == 'x' ? 2 : escape[1] == 'u' ? 4 : 8;
    const std::string_view digits = escape.substr(2, digit_count);
    const auto code = whole_number<std::uint32_t>(digits, 16);
    if (!code || digits.size() < digit_count || *code > 0x10FFFF || (*code >= 0xD800 && *code <= 0xDFFF)) {
        throw Error(Failure::Script,
                    fmt::format("`\\{}` needs {} hexadecimal digits that name a character", escape[1], digit_count),
                    "write `\\\\` for a backslash", span_of(file, escape.substr(0, 2)));
    }
    append_utf8(value, *code);
    return 2 + digit_count;
}

// Reads the escape with which `escape` starts, and returns its size. As in Python, an unknown one stays as it is.
std::size_t append_escape(const SourceFile& file, std::string_view escape, std::string& value) {
    constexpr std::string_view kLetters = "ntrabfv\\\"'";
    constexpr std::string_view kMeanings = "\n\t\r\a\b\f\v\\\"'";
    const char letter = escape[1];
    if (letter == 'x' || letter == 'u' || letter == 'U') return append_code_escape(file, escape, value);
    const std::string_view octal =
        escape.substr(1, std::min<std::size_t>(escape.find_first_not_of("01234567", 1) - 1, 3));
    if (const auto code = whole_number<std::uint32_t>(octal, 8)) {
        append_utf8(value, *code);
        return 1 + octal.size();
    }
    if (const std::size_t known = kLetters.find(letter); known != std::string_view::npos) {
        value += kMeanings[known];
    } else if (letter != '\n') {
        value += escape.substr(0, 2);
    }
    return 2;
}

std::string_view without_quotes(std::string_view text) {
    const std::size_t quotes = text.starts_with("\"\"\"") || text.starts_with("'''") ? 3 : 1;
    return text.substr(quotes, text.size() - 2 * quotes);
}

}  // namespace

ir::Constant number_value(const SourceFile& file, const Node& number) {
    std::string digits = number.text[0] == '.' ? "0" : "";
    for (const char c : number.text) {
        if (c != '_') digits += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    const int base = base_of(digits);
    const std::string_view body = std::string_view(digits).substr(base == 10 ? 0 : 2);
    // `1,000` would otherwise be the two numbers 1 and 0.
    const bool is_zero = body.find_first_not_of('0') == std::string_view::npos;
    const std::size_t start = span_of(file, number.text).begin;
    const bool follows_comma = body.size() == 3 && start > 0 && file.text[start - 1] == ',';
    if (base == 10 && body[0] == '0' && body.find_first_of(".e") == std::string_view::npos &&
        (!is_zero || follows_comma)) {
        throw Error(Failure::Script, "a number cannot start with 0",
                    follows_comma ? "a comma separates values; group digits as in `1_000`"
                                  : "drop the zeros, or write `0o17` for octal",
                    span_of(file, number.text));
    }
    if (const auto small = whole_number<std::int64_t>(body, base)) return {ir::Constant::Kind::Int, *small, {}};
    return {ir::Constant::Kind::Numeral, 0, digits};
}

std::string string_value(const SourceFile& file, const Node& string) {
    const bool is_format = string.is(Kind::FormatText);
    std::string_view rest = is_format ? string.text : without_quotes(string.text);
    std::string value;
    while (!rest.empty()) {
        if (rest[0] == '\\') {
            rest.remove_prefix(append_escape(file, rest, value));
            continue;
        }
        value += rest[0];
        const bool is_doubled = is_format && (rest[0] == '{' || rest[0] == '}');
        rest.remove_prefix(is_doubled ? 2 : 1);
    }
    return value;
}

}  // namespace grundy::syntax
