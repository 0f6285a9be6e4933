#include "lang/syntax/syntax_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/text.h"

namespace grundy::syntax {
namespace {

constexpr std::string_view kQuotes = "\"'";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

std::size_t word_size(std::string_view text) {
    std::size_t size = 0;
    while (size < text.size()) {
        const Character next = first_character(text.substr(size));
        if (next.code < 0x80 ? !std::isalnum(next.code) && next.code != '_' : !is_name_character(next.code)) break;
        size += next.size;
    }
    return size;
}

std::size_t numeral_size(std::string_view text) {
    std::size_t size = word_size(text);
    while (text.substr(size).starts_with('.') && !text.substr(size).starts_with("..")) {
        size += 1 + word_size(text.substr(size + 1));
    }
    return size;
}

bool is_blank_to_the_end(std::string_view text) {
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\n", at)) != std::string_view::npos;) {
        if (text[at] != '#') return false;
        at = text.find('\n', at);
    }
    return true;
}

Error error_at(const Mismatch& mismatch, std::string_view place, std::string message, std::string help = {}) {
    return {Failure::Script, std::move(message), std::move(help), span_of(mismatch.file, place)};
}

std::optional<Error> stray_character(const Mismatch& mismatch) {
    if (mismatch.rest().empty()) return std::nullopt;
    const auto [code, size, valid] = first_character(mismatch.rest());
    const std::string_view character = mismatch.rest().substr(0, size);
    if (!valid || code == 0) {
        return error_at(mismatch, character, "this is not UTF-8 text",
                        "save the file as UTF-8, or as UTF-16 with a byte-order mark");
    }
    if (code == '\n' || (code >= ' ' && code < 0x7F) || is_name_character(code)) return std::nullopt;
    const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(code));
    if (printable(character) != character) {
        return error_at(mismatch, character, fmt::format("stray invisible character {}", number), "delete it");
    }
    const std::string ascii = ascii_lookalike(code);
    const bool is_curly = code >= U'‘' && code <= U'„';
    const bool is_wide = !ascii.empty() && display_width(character) == 2;
    const std::string_view sort = is_curly ? "curly quote" : is_wide ? "full-width character" : "character";
    return error_at(mismatch, character, fmt::format("stray {} `{}` ({})", sort, character, number),
                    ascii.empty() ? "" : fmt::format("write the ASCII `{}` instead", ascii));
}

std::optional<Error> broken_string(const Mismatch& mismatch) {
    if (mismatch.open.empty() || kQuotes.find(*mismatch.open.back().at) == std::string_view::npos) return std::nullopt;
    if (mismatch.rest().starts_with('}')) {
        return error_at(mismatch, mismatch.rest().substr(0, 1), "a single `}` in an f-string",
                        "write `}}` for a brace");
    }
    const std::string_view string(mismatch.open.back().at, mismatch.at);
    const bool is_curly = string.find("”") != std::string_view::npos || string.find("’") != std::string_view::npos;
    Error error = error_at(mismatch, string, "this string is never closed",
                           fmt::format("end it with {}{}", string[0], is_curly ? ", not with a curly quote" : ""));
    if (string.starts_with(std::string(3, string[0]))) error.failure = Failure::Unfinished;
    return error;
}

std::optional<Error> malformed_number(const Mismatch& mismatch, std::string_view found) {
    if (found.empty() || !is_digit(found[0]) || mismatch.expected.starts_with('`')) return std::nullopt;
    const bool is_plain = found.find_first_not_of("0123456789.") == std::string_view::npos && !found.ends_with('.') &&
                          std::count(found.begin(), found.end(), '.') <= 1;
    if (is_plain || (mismatch.expected != "an expression" && mismatch.statement != mismatch.at)) return std::nullopt;
    std::string help = "numbers look like `42`, `1_000`, `0xff`, `1e18` or `0.25`; a product needs its `*`";
    if (found.ends_with('.')) help = "a digit must follow a decimal point";
    if (found.ends_with('L') || found.ends_with("ll")) help = "ints never overflow, so they need no suffix";
    return error_at(mismatch, found, fmt::format("`{}` is not a number", found), help);
}

std::optional<Error> early_end(const Mismatch& mismatch) {
    const bool may_start_a_line = mismatch.expected.starts_with("`{`") || mismatch.expected == "`else`";
    if (!mismatch.rest().empty() && !(may_start_a_line && is_blank_to_the_end(mismatch.rest()))) return std::nullopt;
    const std::string_view written = mismatch.before().substr(0, mismatch.before().find_last_not_of(" \t\n") + 1);
    Error error = error_at(mismatch, written.substr(written.size()),
                           fmt::format("expected {}, but the text ends here", mismatch.expected));
    if (!mismatch.open.empty()) {
        const std::string_view bracket(mismatch.open.back().at, 1);
        error = error_at(mismatch, bracket,
                         fmt::format("the `{}` opened on line {} is never closed", bracket,
                                     line_number(span_of(mismatch.file, bracket))));
    }
    error.failure = Failure::Unfinished;
    return error;
}

std::string describe_token(std::string_view token) {
    constexpr std::size_t kLongest = 40;
    if (token == "\n") return "the end of the line";
    if (kQuotes.find(token) != std::string_view::npos) return "a string";
    return token.size() > kLongest ? "a long word" : fmt::format("`{}`", token);
}

Error unexpected_token(const Mismatch& mismatch, std::string_view found) {
    Error error =
        error_at(mismatch, found, fmt::format("expected {}, found {}", mismatch.expected, describe_token(found)));
    const bool is_closer = found == ")" || found == "]" || found == "}";
    if (mismatch.open.empty()) {
        if (is_closer && mismatch.expected.ends_with("statement")) {
            error.diagnostic.message = fmt::format("this `{}` closes nothing", found);
        }
        return error;
    }
    const Opener opener = mismatch.open.back();
    const std::string_view inside(opener.at, mismatch.at);
    if (opener.is_block ? is_closer && found != "}" : is_closer || inside.find('\n') != std::string_view::npos) {
        error.diagnostic.notes.push_back(fmt::format("the `{}` opened on line {} is still open", *opener.at,
                                                     line_number(span_of(mismatch.file, inside))));
    }
    return error;
}

}  // namespace

std::string_view first_token(std::string_view text) {
    static constexpr std::string_view kLongSigns[] = {
        "===", "!==", "...", "..=", "..<", "&&", "||", "++", "--", "//", "/*",
        "->",  "=>",  "==",  "!=",  "<=",  ">=", "<>", ":=", "::", "..", "**"};
    if (text.empty()) return text;
    if (is_digit(text[0])) return text.substr(0, numeral_size(text));
    if (const std::size_t size = word_size(text)) return text.substr(0, size);
    for (const std::string_view sign : kLongSigns) {
        if (text.starts_with(sign)) return text.substr(0, sign.size());
    }
    return text.substr(0, first_character(text).size);
}

Error explain_mismatch(const Mismatch& mismatch) {
    const std::string_view found = first_token(mismatch.rest());
    if (std::optional<Error> error = stray_character(mismatch)) return *error;
    if (std::optional<Error> error = broken_string(mismatch)) return *error;
    if (std::optional<Error> error = foreign_statement(mismatch)) return *error;
    if (std::optional<Error> error = malformed_number(mismatch, found)) return *error;
    if (std::optional<Error> error = early_end(mismatch)) return *error;
    Error error = unexpected_token(mismatch, found);
    error.diagnostic.help = advice_on_token(mismatch, found);
    return error;
}

}  // namespace grundy::syntax
