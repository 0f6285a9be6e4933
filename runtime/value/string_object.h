#pragma once

// The inside of a string. Code outside this folder uses collections.h.

#include <cstddef>
#include <string_view>

#include "runtime/value/value.h"

namespace grundy {

/// The UTF-8 bytes follow the header in one block.
struct String : Object {
    static constexpr Kind kKind = Kind::String;
    explicit String(std::size_t capacity) : Object(kKind), capacity(capacity) {}

    [[nodiscard]] std::string_view text() const { return {reinterpret_cast<const char*>(this + 1), size}; }
    /// The characters [begin, end), found in amortised O(1).
    [[nodiscard]] std::string_view characters(std::size_t begin, std::size_t end) const;

    std::size_t size = 0;    // In bytes.
    std::size_t length = 0;  // In code points.
    std::size_t capacity;
    mutable Value milestones;  // In long text beyond ASCII: a list of the offsets of evenly spaced characters.
};

Value make_empty_string(std::size_t capacity);
/// Amortised O(|text|) when `string` has no other owner; then `text` must not lie in it.
void append_to_string(Value& string, std::string_view text);

/// The offset that lies `count` characters after `offset`, or the end of the text.
std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count);
std::size_t count_characters(std::string_view text);

}  // namespace grundy
