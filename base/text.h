#pragma once

// Text as editors save it: encodings, line ends, and what Unicode says about a character.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace grundy {

/// The one place where bytes become text: UTF-8 with LF line ends. The bytes are in the encoding that their byte-order
/// mark names; without one, in the encoding that the user named; else in UTF-8. Nothing is guessed.
class Decoder {
public:
    /// Errors speak of `name`. `encoding` is empty or passes is_encoding().
    Decoder(std::string name, std::string encoding) : name_(std::move(name)), encoding_(std::move(encoding)) {}

    /// Appends the text of the next piece, which may end in the middle of a character. It stops at a bad byte.
    void decode(std::string_view bytes, bool is_last, std::string& text);
    /// Throws an Error with Failure::Script if decoding has stopped at a bad byte.
    void check() const;

private:
    struct CloseConverter {
        void operator()(void* converter) const;
    };

    void open_converter();
    void append(std::wstring_view codes, std::string& text);

    std::string name_;
    std::string encoding_;
    std::unique_ptr<void, CloseConverter> converter_;
    std::string waiting_;  // Bytes that are not yet a whole character, or that may begin a byte-order mark.
    std::size_t line_ = 1;
    bool after_return_ = false;
    bool has_mark_ = false;
    bool has_stopped_ = false;
};

/// Decodes all the bytes at once, or throws as Decoder::check() does.
std::string decode_text(std::string_view bytes, std::string name, std::string encoding = {});

/// Whether `iconv -l` lists this name.
bool is_encoding(const std::string& name);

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

// The next three go by the bytes of UTF-8 alone, and check nothing.

inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }
inline std::size_t character_count(std::string_view text) {
    return std::count_if(text.begin(), text.end(), starts_character);
}
/// The offset that lies `count` characters after `offset`, or the end of the text.
std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count);

/// In terminal columns.
std::size_t display_width(std::string_view text);

/// `text` made safe for a terminal: a tab becomes a space; control characters and bad bytes become U+FFFD. The ASCII
/// characters in `kept` stay as they are.
std::string printable(std::string_view text, std::string_view kept = {});

/// Removes the text up to the first `end` from `text`, and gives it; `end` itself is dropped.
std::string_view take_until(std::string_view& text, std::string_view end);

}  // namespace grundy
