// `in`, `len`, `a[i]` and `a[i:j:k]`.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/fail.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/key_table.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/core/sort.h"
#include "runtime/value/numbers/arithmetic.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

Integer int_subscript(const Value& key, std::string_view role) {
    if (key.is_int() || key.is_bool()) return Integer(without_bool(key));
    fail(fmt::format("{} must be an int, not {}", role, described(key)),
         key.is<Range>()  ? "a slice is written `xs[i:j]`, and leaves out `j`"
         : key.is<List>() ? "an element of a list of lists is written `grid[i][j]`"
                          : whole_number_help(key));
}

/// Counting from the end if `key` is negative.
Integer place_in(const Value& container, const Integer& size, const Value& key) {
    const Integer given = int_subscript(key, "an index");
    Integer place = given < 0 ? given + size : given;
    if (0 <= place && place < size) return place;
    fail(fmt::format("index {} is out of range for {} of length {}", brief(key), type_phrase(container),
                     brief(size.value())),
         place == size && size > 0 ? "indices start at 0, so `0..<len(xs)` gives them all" : "");
}

std::size_t place_among(const Value& container, std::size_t size, const Value& key) {
    if (key.is_small() && static_cast<std::size_t>(key.as_small()) < size) return key.as_small();
    return place_in(container, static_cast<std::int64_t>(size), key).as_small();
}

[[noreturn]] void fail_missing_key(const Value& key) {
    fail(fmt::format("the map has no key {}", brief(key)), "`get(m, key, default)` allows for a missing key");
}

[[noreturn]] void fail_no_items(const Value& value, std::string_view action) {
    fail(fmt::format("cannot {} {}", action, type_phrase(value)), collection_help(value));
}

/// The places first, first + step, ... that a slice takes.
struct Stride {
    Integer first;
    Integer step;
    Integer count;
};

Stride resolve_slice(const Integer& size, const Value& begin, const Value& end, const Value& step) {
    const auto is_left_out = [](const Value& bound) { return bound.is_unset() || bound.is_none(); };
    const Integer by = is_left_out(step) ? 1 : int_subscript(step, "the step of a slice");
    if (by == 0) fail("the step of a slice cannot be 0");
    const Integer lowest = by > 0 ? 0 : -1;
    const Integer highest = size + lowest;
    const auto resolve = [&](const Value& bound, const Integer& otherwise) {
        if (is_left_out(bound)) return otherwise;
        const Integer given = int_subscript(bound, "a bound of a slice");
        return std::clamp(given < 0 ? given + size : given, lowest, highest);
    };
    const Integer first = resolve(begin, by > 0 ? lowest : highest);
    const Integer stop = resolve(end, by > 0 ? highest : lowest);
    const Integer count = std::max<Integer>(0, by == 1 ? stop - first : -((first - stop) / by));
    return {count == 0 ? 0 : first, count <= 1 ? 1 : by, count};
}

template <class Take>
void for_each_place(const Stride& stride, Take take) {
    for (std::int64_t i = 0; i < stride.count.as_small(); ++i) {
        poll_budget();
        take(stride.first.as_small() + i * stride.step.as_small());
    }
}

void slice_list(Value& list, const Stride& stride) {
    if (stride.step == 1) return keep_items(list, stride.first.as_small(), (stride.first + stride.count).as_small());
    Value result = make_empty_list(stride.count.as_small());
    for_each_place(stride, [&](std::size_t place) { append(result, list.as<List>().items()[place]); });
    list = std::move(result);
}

void slice_string(Value& target, const Stride& stride) {
    if (stride.step == 1)
        return keep_characters(target, stride.first.as_small(), (stride.first + stride.count).as_small());
    const auto& string = target.as<String>();
    Value result = make_empty_string(stride.count.as_small());
    for_each_place(stride, [&](std::size_t place) { append_to_string(result, string.characters(place, place + 1)); });
    target = std::move(result);
}

Value slice_range(const Range& range, const Stride& stride) {
    const Integer last = range_item(range, stride.first + (stride.count - 1) * stride.step);
    return make_range(range_item(range, stride.first).value(), last.value(), multiply(range.step, stride.step.value()));
}

bool contains_text(std::string_view text, const Value& part) {
    if (!part.is<String>()) {
        fail(fmt::format("only a string can be in a string, not {}", described(part)),
             "`str(x)` makes text of any value");
    }
    // Unlike string_view::find, this takes linear time.
    return memmem(text.data(), text.size(), string_text(part).data(), string_text(part).size()) != nullptr;
}

bool contains_item(const Value& iterable, const Value& wanted) {
    return any_item(iterable, [&](const Value& item) {
        return item.is_small() && wanted.is_small() ? item.bits() == wanted.bits() : equal_items(item, wanted);
    });
}

}  // namespace

bool contains(const Value& container, const Value& item) {
    switch (container.kind()) {
        case Kind::Set:
        case Kind::Map: return container.as<KeyTable>().has(item);
        case Kind::Range: return range_contains(container.as<Range>(), item);
        case Kind::Endless: return container.as<Endless>().contains(item);
        case Kind::String: return contains_text(string_text(container), item);
        case Kind::List:
        case Kind::Generator: return contains_item(container, item);
        default: fail_no_items(container, "look for a member `in`");
    }
}

Value length(const Value& container) {
    require_finite(container);
    switch (container.kind()) {
        case Kind::List: return Value::small(container.as<List>().size);
        case Kind::String: return Value::small(container.as<String>().length);
        case Kind::Set:
        case Kind::Map: return Value::small(container.as<KeyTable>().size());
        case Kind::Range: return range_size(container.as<Range>()).value();
        default: fail_no_items(container, "take the length of");
    }
}

Value index(const Value& container, const Value& key) {
    switch (container.kind()) {
        case Kind::List: return container.as<List>().items()[place_among(container, container.as<List>().size, key)];
        case Kind::String: {
            const std::size_t place = place_among(container, container.as<String>().length, key);
            return make_string(container.as<String>().characters(place, place + 1));
        }
        case Kind::Map:
            if (const Value* value = map_find(container, key)) return *value;
            fail_missing_key(key);
        case Kind::Range:
            if (is_endless(container)) break;
            return range_item(container.as<Range>(), place_in(container, range_size(container.as<Range>()), key))
                .value();
        default: break;
    }
    fail_no_items(container, "index");
}

std::size_t item_place(const Value& sequence, const Value& key) {
    return place_among(sequence, length(sequence).as_small(), key);
}

void slice_in_place(Value& target, const Value& begin, const Value& end, const Value& step) {
    if (!target.is<List>() && !target.is<String>() && (!target.is<Range>() || is_endless(target))) {
        fail_no_items(target, "slice");
    }
    if (target.is<List>() && step.is_unset()) {
        const std::int64_t size = target.as<List>().size;
        const std::int64_t first = begin.is_small() ? begin.as_small() : begin.is_unset() ? 0 : -1;
        const std::int64_t stop = end.is_small() ? end.as_small() : end.is_unset() ? size : -1;
        if (0 <= first && first <= stop && stop <= size) return keep_items(target, first, stop);
    }
    const Stride stride = resolve_slice(Integer(length(target)), begin, end, step);
    if (target.is<List>()) return slice_list(target, stride);
    if (target.is<String>()) return slice_string(target, stride);
    target = slice_range(target.as<Range>(), stride);
}

Value slice(Value container, const Value& begin, const Value& end, const Value& step) {
    slice_in_place(container, begin, end, step);
    return container;
}

Value& element(Value& container, const Value& key, bool create) {
    if (container.is<List>()) {
        const std::size_t place = place_among(container, container.as<List>().size, key);
        return mutable_items(container)[place];
    }
    if (container.kind() == Kind::Map) {
        if (create) return map_place(container, key);
        const std::size_t place = container.as<KeyTable>().find(key);
        if (place == KeyTable::kAbsent) fail_missing_key(key);
        return KeyTable::writable(container).value_at(place);
    }
    const bool has_list_form = container.is<String>() || container.is<Range>();
    fail(fmt::format("cannot change an element of {}", type_phrase(container)),
         has_list_form                   ? "`list(x)` gives a list that can be changed; `join(xs)` makes a string of it"
         : container.kind() == Kind::Set ? "`s |= {x}` adds a member, and `s -= {x}` removes one"
                                         : "");
}

}  // namespace grundy
