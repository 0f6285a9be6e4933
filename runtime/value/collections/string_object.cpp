#include "runtime/value/collections/string_object.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/core/bulk_work.h"
#include "runtime/value/core/pool.h"

namespace grundy {
namespace {

constexpr std::size_t kMilestoneSpacing = 32;
constexpr std::size_t kShortString = 256;  // In bytes: not worth shrinking.

std::size_t offset_of(const String& string, std::size_t index) {
    if (index < kMilestoneSpacing) return skip_characters(string.text(), 0, index);
    if (string.length - index < kMilestoneSpacing) {
        std::size_t offset = string.size;
        for (std::size_t left = string.length - index; left > 0;)
            left -= starts_character(string.bytes[--offset]) ? 1 : 0;
        return offset;
    }
    Value& milestones = string.milestones;
    if (milestones.is_none()) milestones = make_list({{Value::small(0)}});
    const std::size_t nearest = index / kMilestoneSpacing;
    while (milestones.as<List>().size <= nearest) {
        const std::size_t last = milestones.as<List>().items().back().as_small();
        append(milestones, Value::small(skip_characters(string.text(), last, kMilestoneSpacing)));
    }
    return skip_characters(string.text(), milestones.as<List>().items()[nearest].as_small(), index % kMilestoneSpacing);
}

String& changeable(const Value& string) { return const_cast<String&>(string.as<String>()); }

/// Whether its bytes can be changed where they lie. A view that alone owns its whole becomes that string first.
bool take_over_bytes(Value& string) {
    String& view = changeable(string);
    if (view.is_shared() || view.whole.is_none()) return !view.is_shared();
    if (view.whole.object()->is_shared()) return false;
    String& whole = changeable(view.whole);
    whole.bytes = view.bytes;
    whole.size = view.size;
    whole.length = view.length;
    whole.milestones = std::move(view.milestones);
    string = std::move(view.whole);
    return true;
}

// These require a string that is no view.
std::size_t room_in_front(const String& string) { return string.bytes - reinterpret_cast<const char*>(&string + 1); }
std::size_t room_behind(const String& string) { return string.capacity - room_in_front(string) - string.size; }

Value copy_with_room(std::string_view text, std::size_t length, std::size_t in_front, std::size_t behind) {
    Value string = make_empty_string(in_front + text.size() + behind);
    String& copy = changeable(string);
    copy.bytes += in_front;
    bulk_work += text.size();
    std::copy(text.begin(), text.end(), copy.bytes);
    copy.size = text.size();
    copy.length = length;
    return string;
}

/// Leaves `string` with one owner, and at least this room at its ends.
String& with_room(Value& string, std::size_t in_front, std::size_t behind) {
    const bool is_own = take_over_bytes(string);
    const String& old = string.as<String>();
    if (is_own) {
        if (room_in_front(old) >= in_front && room_behind(old) >= behind) return changeable(string);
        const std::size_t spare = old.size / 2;
        in_front = in_front > 0 ? in_front + spare : std::min(room_in_front(old), spare);
        behind = behind > 0 ? behind + spare : std::min(room_behind(old), spare);
    }
    string = copy_with_room(old.text(), old.length, in_front, behind);
    return changeable(string);
}

}  // namespace

std::string_view String::characters(std::size_t begin, std::size_t end) const {
    if (size == length) return text().substr(begin, end - begin);
    const std::size_t offset = offset_of(*this, begin);
    const bool is_short = end - begin < kMilestoneSpacing;
    return text().substr(offset,
                         (is_short ? skip_characters(text(), offset, end - begin) : offset_of(*this, end)) - offset);
}

Value make_empty_string(std::size_t capacity) {
    reserve_memory(capacity);
    return Value::adopt(::new (pool::allocate(sizeof(String) + capacity)) String(capacity));
}

void append_to_string(Value& string, std::string_view text) {
    if (text.empty()) return;
    String& target = with_room(string, 0, text.size());
    std::copy(text.begin(), text.end(), target.bytes + target.size);
    target.size += text.size();
    target.length += character_count(text);
}

void prepend_to_string(Value& string, std::string_view text) {
    if (text.empty()) return;
    String& target = with_room(string, text.size(), 0);
    target.bytes -= text.size();
    std::copy(text.begin(), text.end(), target.bytes);
    target.size += text.size();
    target.length += character_count(text);
    target.milestones = Value::none();
}

void keep_characters(Value& string, std::size_t begin, std::size_t end) {
    GRUNDY_CHECK(begin <= end && end <= string.as<String>().length);
    if (end - begin == string.as<String>().length) return;
    const bool is_own = take_over_bytes(string);
    const String& old = string.as<String>();
    const std::string_view kept = old.characters(begin, end);
    const Value& whole = old.whole.is_none() ? string : old.whole;
    const bool needs_copy =
        is_own ? old.capacity > kShortString && kept.size() < old.capacity / 4
               : !is_worth_sharing(kept.size() / sizeof(Value), whole.as<String>().size / sizeof(Value));
    if (needs_copy) {
        string = copy_with_room(kept, end - begin, 0, 0);
        return;
    }
    if (!is_own) {
        Value view = make_empty_string(0);
        changeable(view).whole = whole;
        string = std::move(view);
    }
    String& target = changeable(string);
    target.bytes = const_cast<char*>(kept.data());
    target.size = kept.size();
    target.length = end - begin;
    target.milestones = Value::none();
}

void replace_character(Value& string, std::size_t place, std::string_view text) {
    const String& old = string.as<String>();
    const std::string_view replaced = old.characters(place, place + 1);
    const std::size_t offset = replaced.data() - old.bytes, length = old.length;
    if (replaced.size() == text.size() && character_count(text) == 1) {
        std::copy(text.begin(), text.end(), with_room(string, 0, 0).bytes + offset);
    } else if (place == 0) {
        keep_characters(string, 1, length);
        prepend_to_string(string, text);
    } else if (place + 1 == length) {
        keep_characters(string, 0, place);
        append_to_string(string, text);
    } else {
        const std::string_view rest = old.text().substr(offset + replaced.size());
        Value joined = copy_with_room(old.text().substr(0, offset), place, 0, text.size() + rest.size());
        append_to_string(joined, text);
        append_to_string(joined, rest);
        string = std::move(joined);
    }
}

Value make_string(std::string_view text) { return copy_with_room(text, character_count(text), 0, 0); }

std::string_view string_text(const Value& string) { return string.as<String>().text(); }

}  // namespace grundy
