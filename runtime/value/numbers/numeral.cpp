// Reading numbers from text.

#include "runtime/value/numbers/numeral.h"

#include <cctype>
#include <charconv>

#include "base/budget.h"
#include "runtime/value/numbers/integer.h"

namespace grundy {
namespace {

bool is_digit_of(char character, int base) {
    const int letter = character | ' ';  // In lower case, if it is one.
    if (character >= '0' && character <= '9') return character - '0' < base;
    return letter >= 'a' && letter <= 'z' && letter - 'a' + 10 < base;
}

/// Removes the first character of `text` if it is one of `choices`, in either case.
bool take_one_of(std::string_view& text, std::string_view choices) {
    const bool found = !text.empty() && choices.find(std::tolower(static_cast<unsigned char>(text[0]))) != choices.npos;
    if (found) text.remove_prefix(1);
    return found;
}

/// Whether there was a minus.
bool take_sign(std::string_view& text) { return !take_one_of(text, "+") && take_one_of(text, "-"); }

/// Single underscores may stand between them.
std::string take_digits(std::string_view& text, int base) {
    std::string digits;
    for (;; poll_budget()) {
        const std::size_t at = !digits.empty() && text.starts_with('_') ? 1 : 0;
        if (at >= text.size() || !is_digit_of(text[at], base)) return digits;
        digits += text[at];
        text.remove_prefix(at + 1);
    }
}

/// That of a leading 0x, 0o or 0b; else 0.
int base_of_prefix(std::string_view text) {
    if (!take_one_of(text, "0")) return 0;
    return take_one_of(text, "x") ? 16 : take_one_of(text, "o") ? 8 : take_one_of(text, "b") ? 2 : 0;
}

std::optional<Value> parse_unsigned_decimal(std::string_view text) {
    const std::string whole = take_digits(text, 10);
    const std::string fraction = take_one_of(text, ".") ? take_digits(text, 10) : "";
    if (whole.empty() && fraction.empty()) return std::nullopt;
    Integer exponent = -static_cast<std::int64_t>(fraction.size());
    if (take_one_of(text, "e")) {
        const Integer sign = take_sign(text) ? -1 : 1;
        const std::string digits = take_digits(text, 10);
        if (digits.empty()) return std::nullopt;
        exponent += sign * Integer(int_from_digits(digits, 10));
    }
    if (!text.empty()) return std::nullopt;
    const Value mantissa = int_from_digits(whole + fraction, 10);
    return is_true(mantissa) ? multiply(mantissa, power(Value::small(10), exponent.value())) : mantissa;
}

/// The quick way, for a plain int that fits a word.
std::optional<Value> parse_word(std::string_view text) {
    std::int64_t word = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), word);
    return error == std::errc() && end == text.end() ? std::optional(Value::integer(word)) : std::nullopt;
}

/// With no underscore, and no prefix of a base.
std::optional<Value> parse_plain_decimal(std::string_view text) {
    return text.find_first_not_of("0123456789+-.eE") == std::string_view::npos ? parse_number(text) : std::nullopt;
}

}  // namespace

std::optional<Value> parse_number(std::string_view text) {
    if (std::optional<Value> word = parse_word(text)) return word;
    std::string_view rest = text;
    const bool is_negative = take_sign(rest);
    if (const int base = base_of_prefix(rest)) return parse_in_base(text, base);
    const std::optional<Value> magnitude = parse_unsigned_decimal(rest);
    return magnitude && is_negative ? negate(*magnitude) : magnitude;
}

std::optional<Value> parse_int(std::string_view text) {
    if (std::optional<Value> word = parse_word(text)) return word;
    std::optional<Value> parsed = text.find('.') == std::string_view::npos ? parse_plain_decimal(text) : std::nullopt;
    return parsed && parsed->is_int() ? parsed : std::nullopt;
}

std::optional<Value> parse_decimal(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return parse_plain_decimal(text);
    const std::optional<Value> above = parse_int(text.substr(0, slash));
    const std::optional<Value> below = parse_int(text.substr(slash + 1));
    if (!above || !below || !is_true(*below)) return std::nullopt;
    return divide(*above, *below);
}

std::optional<Value> parse_in_base(std::string_view text, int base) {
    const bool is_negative = take_sign(text);
    if (base_of_prefix(text) == base) {
        text.remove_prefix(2);
        take_one_of(text, "_");
    }
    const std::string digits = take_digits(text, base);
    if (digits.empty() || !text.empty()) return std::nullopt;
    const Value magnitude = int_from_digits(digits, base);
    return is_negative ? negate(magnitude) : magnitude;
}

}  // namespace grundy
