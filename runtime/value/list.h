#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/value/value.h"

namespace grundy {

/// The items follow the header in one block, so a pair takes 32 bytes.
struct List : Object {
    static constexpr Kind kKind = Kind::List;
    explicit List(std::uint32_t capacity) : Object(kKind), capacity(capacity) {}

    [[nodiscard]] Values items() const { return {reinterpret_cast<const Value*>(this + 1), size}; }

    std::uint32_t size = 0;
    std::uint32_t capacity;
};

Value make_empty_list(std::size_t capacity = 0);
Value make_list(Values items);
/// Amortised O(1) when `list` has no other owner.
void append(Value& list, Value item);
/// `items` must not lie in `list`, unless that has another owner.
void append_all(Value& list, Values items);
/// Keeps the items [begin, end) alone.
void keep_items(Value& list, std::size_t begin, std::size_t end);
/// Copies `list` first if it is shared.
std::span<Value> mutable_items(Value& list);

}  // namespace grundy
