#pragma once

// Text as editors save it: encodings, line ends, and what Unicode says about a character.

#include <cstddef>
#include <string>
#include <string_view>

namespace grundy {

/// Turns a file's bytes into UTF-8 with LF line ends and no byte-order mark. UTF-16 is recognised by its mark.
/// Bytes that are not UTF-8 are kept, so that the reader can decide whether they matter.
std::string decode_text(std::string bytes);

/// True if `bytes` starts with the byte-order mark of UTF-16, in either order.
bool is_utf16(std::string_view bytes);

struct Character {
    char32_t code;     // U+FFFD if not valid
    std::size_t size;  // in bytes, at least 1
    bool valid;
};

/// The first character of `text`, which must not be empty.
Character first_character(std::string_view text);

void append_utf8(std::string& text, char32_t code);

/// Whether a character beyond ASCII may stand in a name: a letter, an accent or a digit of any script.
bool is_name_character(char32_t code);

/// Whether a character beyond ASCII is a space, such as the no-break or the ideographic one.
bool is_wide_space(char32_t code);

/// The ASCII text that a full-width form, a curly quote or a mathematical sign was probably meant as; else empty.
std::string ascii_lookalike(char32_t code);

/// The number of characters, and of terminal columns.
std::size_t character_count(std::string_view text);
std::size_t display_width(std::string_view text);

/// `text` made safe for a terminal: a tab becomes a space; control characters and bad bytes become U+FFFD.
std::string printable(std::string_view text);

}  // namespace grundy
