#include "base/text.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"

namespace grundy {
namespace {

/// A list of entry(key), for the keys of the map in ascending order.
template <class Entry>
Value list_by_key(const Value& map, std::string_view function, Entry entry) {
    if (map.kind() != Kind::Map) reject_argument(map, {function, "m"}, "a map");
    const Values keys = map_keys(map);
    Value entries = make_empty_list(keys.size());
    for (const Value& key : keys) {
        poll_budget();
        append(entries, entry(key));
    }
    return entries;
}

Value call_keys(Context& /*context*/, Arguments arguments) {
    return list_by_key(arguments[0], "keys", [](const Value& key) { return key; });
}

Value call_values(Context& /*context*/, Arguments arguments) {
    return list_by_key(arguments[0], "values", [&](const Value& key) { return index(arguments[0], key); });
}

Value call_items(Context& /*context*/, Arguments arguments) {
    return list_by_key(arguments[0], "items", [&](const Value& key) {
        return list_of({key, index(arguments[0], key)});
    });
}

Value call_get(Context& /*context*/, Arguments arguments) {
    if (arguments[0].kind() != Kind::Map) reject_argument(arguments[0], {"get", "m"}, "a map");
    const Value* found = map_find(arguments[0], arguments[1]);
    return found != nullptr ? *found : arguments[2];
}

bool are_strings(const Value& a, const Value& b) { return a.kind() == Kind::String && b.kind() == Kind::String; }

std::int64_t count_substrings(std::string_view text, std::string_view part) {
    if (part.empty()) return static_cast<std::int64_t>(character_count(text)) + 1;
    std::int64_t count = 0;
    for (std::size_t at = find_text(text, part); at != std::string_view::npos;
         at = find_text(text, part, at + part.size())) {
        poll_budget();
        ++count;
    }
    return count;
}

Value call_count(Context& /*context*/, Arguments arguments) {
    const Value& items = finite_argument(arguments[0], {"count", "xs"});
    const Value& wanted = arguments[1];
    if (are_strings(items, wanted)) return Value::small(count_substrings(string_text(items), string_text(wanted)));
    std::int64_t count = 0;
    for_each_item(items, [&](const Value& item) {
        if (wanted.is_unset() ? is_true(item) : equal(item, wanted)) ++count;
    });
    return Value::small(count);
}

Value call_tally(Context& /*context*/, Arguments arguments) {
    Value counts = make_map();
    for_each_item(finite_argument(arguments[0], {"tally", "xs"}), [&](const Value& item) {
        Value& count = map_place(counts, item);
        count = Value::small(count.is_small() ? count.as_small() + 1 : 1);
    });
    return counts;
}

Value call_index(Context& /*context*/, Arguments arguments) {
    const Value& items = iterable_argument(arguments[0], {"index", "xs"});
    const Value& wanted = arguments[1];
    if (are_strings(items, wanted)) {
        const std::size_t at = find_text(string_text(items), string_text(wanted));
        if (at == std::string_view::npos) return Value::none();
        return Value::small(static_cast<std::int64_t>(character_count(string_text(items).substr(0, at))));
    }
    if ((items.is<Range>() || is_endless(items)) && !contains(items, wanted)) return Value::none();
    if (items.is<Range>() && wanted.is_int()) {
        return floor_divide(subtract(wanted, items.as<Range>().first), items.as<Range>().step);
    }
    std::int64_t place = -1;
    const bool found = any_item(items, [&](const Value& item) {
        ++place;
        return equal(item, wanted);
    });
    return found ? Value::small(place) : Value::none();
}

std::size_t place_argument(const Value& sequence, const Value& i, std::string_view function) {
    return item_place(sequence, int_argument(i, {function, "i"}).value());
}

Value call_replaced(Context& /*context*/, Arguments arguments) {
    Value items = std::move(arguments[0]);
    if (items.kind() == Kind::String) {
        string_argument(arguments[2], {"replaced", "v"});
        replace_character(items, place_argument(items, arguments[1], "replaced"), string_text(arguments[2]));
        return items;
    }
    if (items.is<Range>()) items = list_argument(items, {"replaced", "xs"});
    if (!items.is<List>() && items.kind() != Kind::Map) {
        reject_argument(items, {"replaced", "xs"}, "a list, a string or a map");
    }
    element(items, arguments[1], true) = std::move(arguments[2]);
    return items;
}

Value call_without(Context& /*context*/, Arguments arguments) {
    Value items = std::move(arguments[0]);
    switch (items.kind()) {
        case Kind::Map:
            index(items, arguments[1]);  // Fails if there is no such key.
            map_erase(items, arguments[1]);
            return items;
        case Kind::String: replace_character(items, place_argument(items, arguments[1], "without"), ""); return items;
        case Kind::Range: items = list_argument(items, {"without", "xs"}); [[fallthrough]];
        case Kind::List: erase_item(items, place_argument(items, arguments[1], "without")); return items;
        default:
            reject_argument(items, {"without", "xs"}, "a list, a string or a map",
                            items.kind() == Kind::Set ? "`s - {v}` is a set without v" : "");
    }
}

constexpr Builtin kLookupBuiltins[] = {
    {"keys", "m", Effect::Pure, "A list of a map's keys, ascending.", R"(keys({"b": 1, "a": 2}))", R"(["a", "b"])",
     call_keys},
    {"values", "m", Effect::Pure, "A list of a map's values, in the order of their keys.",
     R"(values({"b": 1, "a": 2}))", "[2, 1]", call_values},
    {"items", "m", Effect::Pure, "A list of a map's [key, value] pairs, ascending.", "items({2: 20, 1: 10})",
     "[[1, 10], [2, 20]]", call_items},
    {"get", "m, k, default = none", Effect::Pure, "m[k], or default if the map has no such key.", "get({1: 10}, 2, 0)",
     "0", call_get},
    {"count", "xs, v?", Effect::Pure,
     "How many items equal v; without v, how many are true. In a string, how often v stands there.",
     "count(loses(Bash(3)(n)) for n in 1..20)", "5", call_count},
    {"tally", "xs", Effect::Pure, "A map from each item to how often it occurs.", R"(tally("aba"))",
     R"({"a": 2, "b": 1})", call_tally},
    {"index", "xs, v", Effect::Pure, "Where v first stands, from 0; none if it is missing.", "index([5, 7, 9], 7)", "1",
     call_index},
    {"replaced", "xs, i, v", Effect::Pure, "A list, string or map like xs, but with v at index or key i.",
     "replaced([5, 7, 9], 2, 2)", "[5, 7, 2]", call_replaced},
    {"without", "xs, i", Effect::Pure, "A list, string or map like xs, but without index or key i.",
     "without([5, 7, 9], 0)", "[7, 9]", call_without},
};

}  // namespace

Topic lookup_topic() { return {"Looking up and changing items", kLookupBuiltins}; }

}  // namespace grundy
