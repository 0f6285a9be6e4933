// f"{value:spec}".

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "base/fail.h"
#include "base/text.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/numbers/arithmetic.h"
#include "runtime/value/numbers/decimal.h"
#include "runtime/value/print/format_spec.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

constexpr std::int64_t kDefaultPlaces = 6;

bool has_type(const FormatSpec& spec, std::string_view types) {
    return types.find(spec.type) != std::string_view::npos;
}
std::string_view fill_of(const FormatSpec& spec) {
    return !spec.fill.empty() ? spec.fill : spec.pads_with_zeros ? "0" : " ";
}

int base_of(const FormatSpec& spec) {
    return spec.type == 'b' ? 2 : spec.type == 'o' ? 8 : has_type(spec, "xX") ? 16 : 10;
}

/// `head` is a number's sign and prefix.
std::string aligned(std::string_view head, std::string_view body, const FormatSpec& spec, char align) {
    const std::size_t room = spec.width - std::min(spec.width, head.size() + character_count(body));
    const std::size_t before = align == '<' ? 0 : align == '^' ? room / 2 : room;
    std::string text(align == '=' ? head : "");
    for (std::size_t i = 0; i < before; ++i) text += fill_of(spec);
    text.append(align == '=' ? "" : head).append(body);
    for (std::size_t i = before; i < room; ++i) text += fill_of(spec);
    return text;
}

/// With separators in the whole part, which zeros extend until the text is `width` long.
std::string grouped(std::string_view digits, const FormatSpec& spec, std::size_t width) {
    const std::size_t group = base_of(spec) == 10 ? 3 : 4;
    std::size_t whole =
        base_of(spec) == 10 ? std::min(digits.find_first_not_of("0123456789"), digits.size()) : digits.size();
    std::string reversed(digits.rbegin(), digits.rend() - whole);
    for (std::size_t written = 0; whole > 0 || reversed.size() < width; ++written) {
        if (written > 0 && written % group == 0) reversed += spec.grouping;
        reversed += whole > 0 ? digits[--whole] : '0';
    }
    return {reversed.rbegin(), reversed.rend()};
}

std::size_t end_of_mantissa(const std::string& text) { return std::min(text.find_first_of("e%"), text.size()); }

/// The type `g`, or none: so many significant digits, in the notation that suits the number's size.
std::string general_notation(const Value& number, const FormatSpec& spec) {
    const std::int64_t digits = std::max<std::int64_t>(1, spec.precision.value_or(kDefaultPlaces));
    const std::int64_t exponent = decimal_exponent(number, digits - 1);
    const bool needs_fraction = spec.type == '\0';
    const bool is_fixed = exponent >= -4 && exponent < digits - (needs_fraction ? 1 : 0);
    std::string text =
        is_fixed ? fixed_notation(number, digits - 1 - exponent) : scientific_notation(number, digits - 1);
    const std::size_t point = text.find('.');
    if (spec.is_alternate || point == std::string::npos) return text;
    const std::size_t end = end_of_mantissa(text);
    std::size_t kept = text.find_last_not_of('0', end - 1) + 1;
    if (kept == point + 1) kept = is_fixed && needs_fraction ? point + 2 : point;
    return text.erase(kept, end - kept);
}

/// Of a finite number >= 0.
std::string real_digits(const Value& number, const FormatSpec& spec) {
    const std::int64_t places = spec.precision.value_or(kDefaultPlaces);
    if (has_type(spec, "fF")) return fixed_notation(number, places);
    if (has_type(spec, "eE")) return scientific_notation(number, places);
    if (spec.type == '%') return fixed_notation(multiply(number, Value::small(100)), places) + '%';
    return spec.type == '\0' && !spec.precision ? to_text(number) : general_notation(number, spec);
}

std::string character_for(const Integer& code) {
    if (code < 0 || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) {
        fail(fmt::format("no character has the code {}", brief(code.value())));
    }
    std::string text;
    append_utf8(text, code.as_small());
    return text;
}

bool is_finite(const Value& number) { return !number.is<Float>() || std::isfinite(to_double(number)); }

/// Of a number >= 0.
std::string unsigned_text(const Value& number, const FormatSpec& spec) {
    if (!is_finite(number)) return to_text(number) + (spec.type == '%' ? "%" : "");
    if (number.is_int() && (has_type(spec, "bdnoxX") || (spec.type == '\0' && !spec.precision))) {
        return digits_of(number, base_of(spec));
    }
    std::string text = real_digits(number, spec);
    if (spec.is_alternate && text.find_first_of("./") == std::string::npos) text.insert(end_of_mantissa(text), 1, '.');
    return text;
}

std::string format_number(const Value& number, const FormatSpec& spec) {
    const bool is_negative = less(number, Value::small(0));
    std::string body = unsigned_text(is_negative ? negate(number) : add(number, Value::small(0)), spec);
    const bool shows_zero = body.find_first_not_of("0.%") == std::string::npos;
    const char sign = is_negative && !shows_zero ? '-' : spec.sign == '-' ? '\0' : spec.sign;
    std::string head(sign == '\0' ? 0 : 1, sign);
    if (spec.is_alternate && base_of(spec) != 10) head += {'0', spec.type};
    const char align = spec.align != '\0' ? spec.align : spec.pads_with_zeros ? '=' : '>';
    if (spec.grouping != '\0' && is_finite(number)) {
        const bool groups_padding = align == '=' && fill_of(spec) == "0";
        body = grouped(body, spec, groups_padding ? spec.width - std::min(spec.width, head.size()) : 0);
    }
    if (has_type(spec, "XEFG")) std::transform(body.begin(), body.end(), body.begin(), ::toupper);
    return aligned(head, body, spec, align);
}

std::string format_as_text(std::string_view text, const FormatSpec& spec, char usual_align) {
    if (spec.precision) text = text.substr(0, skip_characters(text, 0, *spec.precision));
    return aligned("", text, spec, spec.align != '\0' ? spec.align : usual_align);
}

}  // namespace

std::string format_value(const Value& value, std::string_view spec_text) {
    if (spec_text.empty()) return to_text(value);
    const FormatSpec spec = parse_format_spec(spec_text);
    const auto require = [&](bool holds, std::string_view what, const std::string& help) {
        if (!holds) fail(fmt::format("the format `{}` is for {}, not {}", spec_text, what, described(value)), help);
    };
    const bool is_numeric = (spec.type != '\0' && spec.type != 's') || spec.sign != '\0' || spec.grouping != '\0' ||
                            spec.is_alternate || spec.align == '=';
    if (!is_number(value) || spec.type == 's' || (value.is_bool() && !is_numeric && !spec.pads_with_zeros)) {
        require(!is_numeric || is_number(value), "numbers", whole_number_help(value));
        return format_as_text(to_text(value), spec, value.is_bool() ? '>' : '<');
    }
    const Value number = without_bool(value);
    if (has_type(spec, "bcdoxX")) {
        require(number.is_int(), "ints", "`.0f` rounds any number to a whole one");
        if (spec.precision)
            fail(fmt::format("the format `{}` gives an int decimal places", spec_text), "end it in `f`");
    }
    return spec.type == 'c' ? format_as_text(character_for(Integer(number)), spec, '>') : format_number(number, spec);
}

}  // namespace grundy
