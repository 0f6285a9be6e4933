#include "stdlib/checking/contestant_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/numbers/numeral.h"
#include "stdlib/checking/ruling.h"

namespace grundy {
namespace {

// A contestant must not be able to run the checker into the limit on numbers, which would count as the checker's fault.
constexpr std::size_t kLongestNumeral = 1'000'000;
constexpr std::size_t kLongestExponent = 4;

bool is_testlib_blank(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

bool is_plain_int(std::string_view word) {
    if (word == "0") return true;
    if (word.starts_with('-')) word.remove_prefix(1);
    return !word.empty() && word[0] != '0' &&
           std::ranges::all_of(word, [](char digit) { return digit >= '0' && digit <= '9'; });
}

bool has_modest_exponent(std::string_view word) {
    const std::size_t digits = word.find_first_of("123456789", word.find_first_of("eE"));
    return digits == std::string_view::npos || word.size() - digits <= kLongestExponent;
}

[[noreturn]] void refuse_early_end(std::string_view wanted) {
    throw Ruling{Ruling::Kind::BadlyFormed, fmt::format("expected {}, but the output ends", wanted)};
}

}  // namespace

ContestantOutput::ContestantOutput(std::string_view bytes) : bytes_(bytes) {
    constexpr std::string_view kMarkOfUtf8 = "\xEF\xBB\xBF";
    if (bytes_.starts_with(kMarkOfUtf8)) bytes_.remove_prefix(kMarkOfUtf8.size());
}

std::optional<std::string_view> ContestantOutput::next_word() {
    while (next_ < bytes_.size() && is_testlib_blank(bytes_[next_])) ++next_;
    if (next_ == bytes_.size()) return std::nullopt;
    last_ = next_;
    while (next_ < bytes_.size() && !is_testlib_blank(bytes_[next_])) ++next_;
    after_word_ = true;
    return bytes_.substr(last_, next_ - last_);
}

bool ContestantOutput::at_end() const { return std::ranges::all_of(bytes_.substr(next_), is_testlib_blank); }

std::size_t ContestantOutput::line_number() const { return 1 + std::ranges::count(bytes_.substr(0, last_), '\n'); }

Value ContestantOutput::read_int() {
    const std::string_view word = required_word("an int");
    std::optional<Value> number = word.size() <= kLongestNumeral && is_plain_int(word) ? parse_int(word) : std::nullopt;
    if (!number) refuse("an int", word);
    return *std::move(number);
}

Value ContestantOutput::read_number() {
    const std::string_view word = required_word("a number");
    const bool may_be_decimal =
        word.size() <= kLongestNumeral && word.find('/') == std::string_view::npos && has_modest_exponent(word);
    std::optional<Value> number = may_be_decimal ? parse_decimal(word) : std::nullopt;
    if (!number) refuse("a number", word);
    return *std::move(number);
}

Value ContestantOutput::read_word() { return as_string(required_word("a word")); }

Value ContestantOutput::read_line() {
    if (std::exchange(after_word_, false)) {
        const std::string_view rest = rest_of_line();
        if (!std::ranges::all_of(rest, is_testlib_blank)) return as_string(rest);
    }
    if (next_ == bytes_.size()) refuse_early_end("a line");
    return as_string(rest_of_line());
}

void ContestantOutput::require_end() {
    if (const std::optional<std::string_view> word = next_word()) refuse("nothing more", *word);
}

std::string_view ContestantOutput::required_word(std::string_view wanted) {
    const std::optional<std::string_view> word = next_word();
    if (!word) refuse_early_end(wanted);
    return *word;
}

std::string_view ContestantOutput::rest_of_line() {
    last_ = next_;
    std::string_view line = bytes_.substr(next_, bytes_.find('\n', next_) - next_);
    next_ = std::min(bytes_.size(), next_ + line.size() + 1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

Value ContestantOutput::as_string(std::string_view text) const {
    if (!is_valid_utf8(text) || text.find('\0') != std::string_view::npos) refuse("text in UTF-8", text);
    return make_string(text);
}

void ContestantOutput::refuse(std::string_view wanted, std::string_view found) const {
    throw Ruling{Ruling::Kind::BadlyFormed, fmt::format("expected {} on line {} of the output, but found {}", wanted,
                                                        line_number(), in_backquotes(found))};
}

}  // namespace grundy
