#include "base/text.h"

#include <fmt/core.h>
#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>

#include "base/diagnostic.h"

namespace grundy {
namespace {

using namespace std::string_view_literals;

constexpr char32_t kReplacement = 0xFFFD;

struct ByteOrderMark {
    std::string_view bytes;
    const char* encoding;
};

// The mark of UTF-32LE begins with that of UTF-16LE, so it comes first.
constexpr ByteOrderMark kByteOrderMarks[] = {{"\xEF\xBB\xBF", "UTF-8"},
                                             {"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                             {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                             {"\xFF\xFE", "UTF-16LE"},
                                             {"\xFE\xFF", "UTF-16BE"}};

bool may_grow_into_a_mark(std::string_view bytes) {
    return std::ranges::any_of(kByteOrderMarks, [&](const ByteOrderMark& mark) {
        return mark.bytes.size() > bytes.size() && mark.bytes.starts_with(bytes);
    });
}

/// Null if the system does not know the encoding.
iconv_t converter_from(const std::string& encoding) {
    iconv_t converter = iconv_open("WCHAR_T", encoding.c_str());
    return reinterpret_cast<std::intptr_t>(converter) == -1 ? nullptr : converter;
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

void Decoder::CloseConverter::operator()(void* converter) const { iconv_close(converter); }

void Decoder::open_converter() {
    if (encoding_.empty()) encoding_ = "UTF-8";
    for (const ByteOrderMark& mark : kByteOrderMarks) {
        if (!waiting_.starts_with(mark.bytes)) continue;
        waiting_.erase(0, mark.bytes.size());
        encoding_ = mark.encoding;
        has_mark_ = true;
        break;
    }
    converter_.reset(converter_from(encoding_));
    if (converter_ == nullptr) {
        throw Error(Failure::Script, fmt::format("{} is in {}, which this system cannot read", name_, encoding_),
                    "save it as UTF-8");
    }
}

void Decoder::decode(std::string_view bytes, bool is_last, std::string& text) {
    waiting_ += bytes;
    if (converter_ == nullptr) {
        if (waiting_.empty() || (!is_last && may_grow_into_a_mark(waiting_))) return;
        open_converter();
    }
    char* next = waiting_.data();
    std::size_t left = waiting_.size();
    const auto convert = [&](char** from) {
        std::array<wchar_t, 1 << 12> codes;
        char* to = reinterpret_cast<char*>(codes.data());
        std::size_t room = sizeof(codes);
        const int problem = iconv(converter_.get(), from, &left, &to, &room) == SIZE_MAX ? errno : 0;
        append({codes.data(), codes.size() - room / sizeof(wchar_t)}, text);
        return problem;
    };
    int problem = E2BIG;
    while (problem == E2BIG && !has_stopped_) problem = convert(&next);
    // Some encodings hold a letter back, in case an accent follows.
    if (is_last && problem == 0) convert(nullptr);
    has_stopped_ |= problem == EILSEQ || (is_last && problem == EINVAL);
    waiting_.erase(0, next - waiting_.data());
}

void Decoder::append(std::wstring_view codes, std::string& text) {
    for (const wchar_t code : codes) {
        const bool ends_crlf = std::exchange(after_return_, code == '\r') && code == '\n';
        if (code == '\r' || code == '\n') {
            if (ends_crlf) continue;
            text += '\n';
            ++line_;
        } else if (static_cast<char32_t>(code) < 0x80) {
            text += static_cast<char>(code);
        } else if (utf8proc_codepoint_valid(code)) {
            append_utf8(text, code);
        } else {
            has_stopped_ = true;
            return;
        }
    }
}

void Decoder::check() const {
    if (!has_stopped_) return;
    throw Error(Failure::Script, fmt::format("line {} of {} is not {} text", line_, name_, encoding_),
                has_mark_ ? "it starts with the byte-order mark of that encoding; save it again as UTF-8"
                          : "save it as UTF-8, or name its encoding, as in `--encoding GBK` or `--encoding CP1252`");
}

std::string decode_text(std::string_view bytes, std::string name, std::string encoding) {
    std::string text;
    Decoder decoder(std::move(name), std::move(encoding));
    decoder.decode(bytes, true, text);
    decoder.check();
    return text;
}

bool is_encoding(const std::string& name) {
    // To iconv an empty name means the locale's encoding, and a suffix such as //IGNORE drops bad bytes.
    if (name.empty() || name.find('/') != std::string::npos) return false;
    iconv_t converter = converter_from(name);
    return converter != nullptr && iconv_close(converter) == 0;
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

std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count) {
    for (; count > 0 && offset < text.size(); --count) {
        ++offset;
        while (offset < text.size() && !starts_character(text[offset])) ++offset;
    }
    return offset;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for_each_character(text, [&](char32_t code) { width += utf8proc_charwidth(code); });
    return width;
}

std::string printable(std::string_view text, std::string_view kept) {
    std::string safe;
    for_each_character(text, [&](char32_t code) {
        if (code < 0x80 && kept.find(static_cast<char>(code)) != std::string_view::npos) return append_utf8(safe, code);
        if (code == '\t') code = ' ';
        append_utf8(safe, is_control(code) ? kReplacement : code);
    });
    return safe;
}

std::string_view take_until(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

}  // namespace grundy
