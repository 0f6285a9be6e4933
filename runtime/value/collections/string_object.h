#pragma once

// The inside of a string. Code outside this folder uses collections.h.

#include <cstddef>
#include <string_view>

#include "base/text.h"
#include "runtime/value/core/value.h"

namespace grundy {

/// The UTF-8 bytes lie in the same block, after the header and perhaps after some room. Those of a view, which a long
/// slice of a shared string is, lie in the block of that string.
struct String : Object {
    static constexpr Kind kKind = Kind::String;
    explicit String(std::size_t capacity) : Object(kKind), capacity(capacity) {}

    [[nodiscard]] std::string_view text() const { return {bytes, size}; }
    /// The characters [begin, end), found in amortised O(1).
    [[nodiscard]] std::string_view characters(std::size_t begin, std::size_t end) const;

    char* bytes = reinterpret_cast<char*>(this + 1);
    std::size_t size = 0;      // In bytes.
    std::size_t length = 0;    // In code points.
    std::size_t capacity;      // The bytes of the block after the header.
    mutable Value milestones;  // In long text beyond ASCII: a list of the offsets of evenly spaced characters.
    Value whole;               // In a view: the string that holds the bytes.
};

Value make_empty_string(std::size_t capacity);

// With one owner, each of these takes amortised time for the text that it adds, which must not lie in `string`.

void append_to_string(Value& string, std::string_view text);
void prepend_to_string(Value& string, std::string_view text);
/// Keeps the characters [begin, end) alone. With other owners it makes a view, or copies a few bytes.
void keep_characters(Value& string, std::size_t begin, std::size_t end);

}  // namespace grundy
