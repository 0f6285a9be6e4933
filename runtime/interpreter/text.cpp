#include "runtime/interpreter/text.h"

#include <algorithm>
#include <cctype>
#include <cstring>

#include "base/text.h"

namespace grundy {

bool is_valid_utf8(std::string_view text) {
    while (!text.empty()) {
        std::size_t size = 1;
        if (static_cast<unsigned char>(text.front()) >= 0x80) {
            const Character character = first_character(text);
            if (!character.valid) return false;
            size = character.size;
        }
        text.remove_prefix(size);
    }
    return true;
}

std::string_view trimmed(std::string_view text) {
    std::size_t begin = text.size();
    std::size_t end = begin;
    for (std::size_t at = 0; at < text.size();) {
        const Character character = first_character(text.substr(at));
        if (!is_space(character.code)) {
            begin = std::min(begin, at);
            end = at + character.size;
        }
        at += character.size;
    }
    return text.substr(begin, end - begin);
}

bool is_space(char32_t code) {
    constexpr char32_t kDosEndOfFile = 0x1A;
    constexpr char32_t kByteOrderMark = 0xFEFF;  // It stands inside files that were joined with cat.
    return code == ' ' || (code >= '\t' && code <= '\r') || code == kDosEndOfFile || code == kByteOrderMark ||
           is_wide_space(code);
}

std::size_t find_text(std::string_view text, std::string_view part, std::size_t from) {
    if (part.empty()) return from;
    const void* found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
    return found == nullptr ? std::string_view::npos : static_cast<const char*>(found) - text.data();
}

std::string in_backquotes(std::string_view text) {
    constexpr int kMostCharacters = 40;
    std::size_t size = 0;
    for (int shown = 0; shown < kMostCharacters && size < text.size(); ++shown) {
        size += first_character(text.substr(size)).size;
    }
    return '`' + printable(text.substr(0, size)) + (size < text.size() ? "...`" : "`");
}

std::string extension_of(const std::string& path) {
    const std::size_t dot = path.find_last_of("./");
    std::string extension = dot != std::string::npos && path[dot] == '.' ? path.substr(dot + 1) : "";
    for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

}  // namespace grundy
