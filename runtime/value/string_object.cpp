#include "runtime/value/string_object.h"

#include <algorithm>

#include "runtime/value/budget.h"
#include "runtime/value/collections.h"
#include "runtime/value/list.h"
#include "runtime/value/pool.h"

namespace grundy {
namespace {

constexpr std::size_t kMilestoneSpacing = 32;

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

std::size_t offset_of(const String& string, std::size_t index) {
    if (index < kMilestoneSpacing) return skip_characters(string.text(), 0, index);
    Value& milestones = string.milestones;
    if (milestones.is_none()) milestones = make_list({{Value::small(0)}});
    const std::size_t nearest = index / kMilestoneSpacing;
    while (milestones.as<List>().size <= nearest) {
        const std::size_t last = milestones.as<List>().items().back().as_small();
        append(milestones, Value::small(skip_characters(string.text(), last, kMilestoneSpacing)));
    }
    return skip_characters(string.text(), milestones.as<List>().items()[nearest].as_small(), index % kMilestoneSpacing);
}

/// Requires room for them.
void put_bytes(const String& string, std::string_view text, std::size_t length) {
    auto& target = const_cast<String&>(string);
    std::copy(text.begin(), text.end(), reinterpret_cast<char*>(&target + 1) + target.size);
    target.size += text.size();
    target.length += length;
}

}  // namespace

std::size_t skip_characters(std::string_view text, std::size_t offset, std::size_t count) {
    for (; count > 0 && offset < text.size(); --count) {
        ++offset;
        while (offset < text.size() && !starts_character(text[offset])) ++offset;
    }
    return offset;
}

std::size_t count_characters(std::string_view text) {
    return std::count_if(text.begin(), text.end(), starts_character);
}

std::string_view String::characters(std::size_t begin, std::size_t end) const {
    if (size == length) return text().substr(begin, end - begin);
    const std::size_t offset = offset_of(*this, begin);
    return text().substr(offset, skip_characters(text(), offset, end - begin) - offset);
}

Value make_empty_string(std::size_t capacity) {
    reserve_memory(capacity);
    return Value::adopt(::new (pool::allocate(sizeof(String) + capacity)) String(capacity));
}

void append_to_string(Value& string, std::string_view text) {
    const String& old = string.as<String>();
    const std::size_t needed = old.size + text.size();
    if (!old.is_shared() && needed <= old.capacity) return put_bytes(old, text, count_characters(text));
    Value grown = make_empty_string(old.is_shared() ? needed : needed + old.size / 2);
    put_bytes(grown.as<String>(), old.text(), old.length);
    put_bytes(grown.as<String>(), text, count_characters(text));
    string = std::move(grown);
}

Value make_string(std::string_view text) {
    Value string = make_empty_string(text.size());
    append_to_string(string, text);
    return string;
}

std::string_view string_text(const Value& string) { return string.as<String>().text(); }

}  // namespace grundy
