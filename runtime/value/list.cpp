#include "runtime/value/list.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>

#include "lang/diagnostic.h"
#include "runtime/value/budget.h"
#include "runtime/value/pool.h"

namespace grundy {
namespace {

constexpr std::size_t kLongestList = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t kShortList = 4096;        // Not worth announcing, or shrinking.
constexpr std::size_t kCopyingChunk = 1 << 20;  // Between polls.

std::size_t list_bytes(std::size_t capacity) { return sizeof(List) + capacity * sizeof(Value); }
List& writable(Value& list) { return const_cast<List&>(list.as<List>()); }
Value* storage(List& list) { return reinterpret_cast<Value*>(&list + 1); }

void announce_items(std::size_t capacity, std::size_t already_held) {
    if (capacity <= kShortList || capacity <= already_held) return;
    reserve_memory(capacity - already_held, sizeof(Value));
    if (capacity > kLongestList) {
        throw Error(Failure::Memory, fmt::format("out of memory: a collection holds at most {} items", kLongestList));
    }
}

/// Requires room for them.
void copy_items(List& list, Values items) {
    while (true) {
        const std::size_t count = std::min(items.size(), kCopyingChunk);
        std::uninitialized_copy_n(items.begin(), count, storage(list) + list.size);
        list.size += count;
        if (count == items.size()) return;
        items = items.subspan(count);
        poll_budget();
    }
}

/// Leaves `list` with one owner.
void set_capacity(Value& list, std::size_t capacity) {
    List& old = writable(list);
    if (old.is_shared()) {
        Value copy = make_empty_list(capacity);
        copy_items(writable(copy), old.items());
        list = std::move(copy);
        return;
    }
    announce_items(capacity, old.capacity);
    auto* moved = static_cast<List*>(pool::reallocate(&old, list_bytes(old.capacity), list_bytes(capacity)));
    moved->capacity = capacity;
    static_cast<void>(std::move(list).leak_bits());
    list = Value::adopt(moved);
}

List& with_room_for(Value& list, std::size_t more) {
    const List& old = list.as<List>();
    const std::size_t needed = old.size + more;
    if (old.is_shared()) {
        set_capacity(list, needed);
    } else if (needed > old.capacity) {
        const std::size_t growth = old.size < kShortList ? old.size + 2 : old.size / 4;
        set_capacity(list, std::max(needed, std::min(old.size + growth, kLongestList)));
    }
    return writable(list);
}

}  // namespace

Value make_empty_list(std::size_t capacity) {
    announce_items(capacity, 0);
    return Value::adopt(::new (pool::allocate(list_bytes(capacity))) List(capacity));
}

Value make_list(Values items) {
    Value list = make_empty_list(items.size());
    copy_items(writable(list), items);
    return list;
}

void append(Value& list, Value item) {
    List& target = with_room_for(list, 1);
    ::new (storage(target) + target.size++) Value(std::move(item));
}

void append_all(Value& list, Values items) {
    if (!items.empty()) copy_items(with_room_for(list, items.size()), items);
}

void keep_items(Value& list, std::size_t begin, std::size_t end) {
    List& target = writable(list);
    const std::size_t count = end - begin;
    if (count == target.size) return;
    if (target.is_shared()) {
        list = make_list(target.items().subspan(begin, count));
        return;
    }
    Value* items = storage(target);
    std::destroy(items + end, items + target.size);
    if (begin > 0) {
        std::destroy_n(items, begin);
        std::memmove(static_cast<void*>(items), static_cast<void*>(items + begin), count * sizeof(Value));
    }
    target.size = count;
    if (target.capacity > kShortList && count < target.capacity / 4) set_capacity(list, 2 * count);
}

std::span<Value> mutable_items(Value& list) {
    List& target = with_room_for(list, 0);
    return {storage(target), target.size};
}

}  // namespace grundy
