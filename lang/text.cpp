#include "lang/text.h"

#include <utf8proc.h>

#include <array>
#include <utility>

namespace grundy {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";

std::string from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with(kBigEndianMark) ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size()) return kReplacement;
        return static_cast<unsigned char>(bytes[at + high]) << 8 | static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    text.reserve(bytes.size() / 2);
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_utf8(text, utf8proc_codepoint_valid(code) ? code : kReplacement);
    }
    return text;
}

void normalise_line_ends(std::string& text) {
    std::size_t size = text.find('\r');
    if (size == std::string::npos) return;
    for (std::size_t at = size; at < text.size(); ++at) {
        const bool is_return = text[at] == '\r';
        text[size++] = is_return ? '\n' : text[at];
        if (is_return && text[at + 1] == '\n') ++at;
    }
    text.resize(size);
}

bool is_full_width_form(char32_t code) { return code >= 0xFF01 && code <= 0xFF5E; }

bool is_control(char32_t code) {
    const utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
        const Character character = first_character(text);
        visit(character.code);
        text.remove_prefix(character.size);
    }
}

}  // namespace

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with(kLittleEndianMark) || bytes.starts_with(kBigEndianMark);
}

std::string decode_text(std::string bytes) {
    if (is_utf16(bytes)) {
        bytes = from_utf16(bytes);
    } else if (bytes.starts_with(kUtf8Mark)) {
        bytes.erase(0, kUtf8Mark.size());
    }
    normalise_line_ends(bytes);
    return bytes;
}

Character first_character(std::string_view text) {
    utf8proc_int32_t code = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), text.size(), &code);
    if (size <= 0) return {kReplacement, 1, false};
    return {static_cast<char32_t>(code), static_cast<std::size_t>(size), true};
}

void append_utf8(std::string& text, char32_t code) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(code, bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
}

bool is_name_character(char32_t code) {
    // The categories from LU to NL are the letters, the marks and the digits.
    const utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NL && !is_full_width_form(code);
}

bool is_wide_space(char32_t code) { return code > 0x7F && utf8proc_category(code) == UTF8PROC_CATEGORY_ZS; }

std::string ascii_lookalike(char32_t code) {
    static constexpr std::pair<std::u32string_view, std::string_view> kLookalikes[] = {
        {U"“”„«»「」", "\""}, {U"‘’‚′´", "'"}, {U"−–—‐‑", "-"}, {U"×·∗", "*"},  {U"÷", "/"},
        {U"≤⩽", "<="},        {U"≥⩾", ">="},   {U"≠", "!="},    {U"…", ".."},   {U"。", "."},
        {U"、", ","},         {U"【", "["},    {U"】", "]"},    {U"《〈", "<"}, {U"》〉", ">"},
        {U"⊕", "^"},          {U"∈", "in"},    {U"⇒→", "=>"},   {U"²", "**2"},  {U"³", "**3"},
    };
    if (is_full_width_form(code)) return {static_cast<char>(code - 0xFF01 + '!')};
    for (const auto& [codes, ascii] : kLookalikes) {
        if (codes.find(code) != std::u32string_view::npos) return std::string(ascii);
    }
    return {};
}

std::size_t character_count(std::string_view text) {
    std::size_t count = 0;
    for_each_character(text, [&](char32_t) { ++count; });
    return count;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for_each_character(text, [&](char32_t code) { width += utf8proc_charwidth(code); });
    return width;
}

std::string printable(std::string_view text) {
    std::string safe;
    for_each_character(text, [&](char32_t code) {
        if (code == '\t') code = ' ';
        append_utf8(safe, is_control(code) ? kReplacement : code);
    });
    return safe;
}

}  // namespace grundy
