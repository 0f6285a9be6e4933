#include "runtime/boards/reader/builtins.h"

#include <algorithm>

#include "runtime/boards/reader/bits.h"
#include "runtime/boards/reader/collections.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/core/callable.h"
#include "runtime/value/core/operators.h"
#include "runtime/vm/closure.h"

namespace grundy::boards {
namespace {

Symbol list_symbol(std::vector<Item> items) { return symbol_of({Kind::List, std::move(items)}); }

std::optional<Collection> settled_iterable(Trace& trace, const Symbol& symbol) {
    return symbol.is_constant() ? as_iterable(trace, symbol) : as_settled(trace, symbol);
}

/// Leaves only the items that equal `wanted`, or that are true if it is null.
void keep_matches(Trace& trace, std::vector<Item>& items, const Symbol* wanted) {
    for (Item& item : items) {
        const Symbol matches = wanted != nullptr ? compute(trace, ir::Op::Equal, item.symbol, *wanted) : item.symbol;
        item = {trace.both(item.guard, trace.truth_of(matches)), Value::none()};
    }
}

Symbol count_of_items(Trace& trace, std::vector<Item> items) {
    if (are_all_there(items)) return Value::small(std::ssize(items));
    for (Item& item : items) item.symbol = Value::small(1);
    return trace.symbol_of(trace.sum(items));
}

Symbol extreme_of(Trace& trace, const Value& function, const std::vector<Item>& items) {
    const Node best = trace.fold(items, Value::unset(), [&](std::span<Value> two) {
        return two[0].is_unset() ? two[1] : function.as<Callable>().call(two);
    });
    trace.fail_if(trace.where_leaf(best, kUnset));
    return trace.symbol_of(trace.without_leaf(best, kUnset));
}

std::optional<Symbol> joined(Trace& trace, const std::vector<Item>& items) {
    Collection text{Kind::String};
    for (const auto& [guard, item] : items) {
        const std::optional<Collection> piece = as_collection(trace, item);
        if (!piece || piece->kind != Kind::String) return std::nullopt;
        for (const Item& character : piece->items)
            text.items.push_back({trace.both(guard, character.guard), character.symbol});
    }
    return symbol_of(std::move(text));
}

std::optional<Symbol> call_on_one(Trace& trace, const Value& function, std::string_view name, Collection collection) {
    std::vector<Item>& items = collection.items;
    if (name == "len") return count_of_items(trace, std::move(items));
    if (name == "list" || (name == "sorted" && collection.kind == Kind::Set)) return list_symbol(std::move(items));
    if (name == "reversed") return list_symbol({items.rbegin(), items.rend()});
    if (name == "str" && collection.kind == Kind::String) return symbol_of(std::move(collection));
    if (name == "join") return joined(trace, items);
    if (name == "sum") return trace.symbol_of(trace.sum(items));
    if (name == "min" || name == "max") return extreme_of(trace, function, items);
    if (name == "set") {
        std::optional<Collection> set = set_of(trace, std::move(collection));
        return set ? std::optional(symbol_of(*std::move(set))) : std::nullopt;
    }
    if (name == "count") {
        keep_matches(trace, items, nullptr);
        return count_of_items(trace, std::move(items));
    }
    if (name != "any" && name != "all") return std::nullopt;
    const bool seeks_true = name == "any";
    Node found = kFalse;
    for (const auto& [guard, item] : items) {
        const Node truth = trace.truth_of(item);
        found = trace.either(found, trace.both(guard, seeks_true ? truth : trace.negation(truth)));
    }
    return trace.symbol_of(seeks_true ? found : trace.negation(found));
}

/// `count` and `index`.
std::optional<Symbol> look_for(Trace& trace, std::string_view name, const Symbol& container, const Symbol& wanted) {
    std::optional<Collection> collection =
        name == "count" ? as_collection(trace, container) : as_settled(trace, container);
    if (!collection) return std::nullopt;
    const bool is_character = wanted.constant().kind() == Kind::String && length(wanted.constant()).as_small() == 1;
    if (collection->kind == Kind::String && !is_character) return std::nullopt;
    std::vector<Item>& items = collection->items;
    keep_matches(trace, items, &wanted);
    if (name == "count") return count_of_items(trace, std::move(items));
    Node first = trace.leaf(Value::none());
    for (std::int64_t place = std::ssize(items) - 1; place >= 0; --place) {
        first = trace.choose(items[place].guard, trace.leaf(Value::small(place)), first);
    }
    return trace.symbol_of(first);
}

std::optional<Symbol> with_item_replaced(Trace& trace, std::span<const Symbol> arguments) {
    std::optional<Collection> sequence = as_settled(trace, arguments[0]);
    if (!sequence || sequence->kind == Kind::Set) return std::nullopt;
    const std::optional<std::size_t> place = place_of(arguments[1], sequence->items.size());
    if (!place) return std::nullopt;
    Symbol item = arguments[2];
    if (sequence->kind == Kind::String) {
        const std::optional<Collection> text = as_settled(trace, item);
        if (!text || text->kind != Kind::String || text->items.size() != 1) return std::nullopt;
        item = text->items[0].symbol;
    }
    sequence->items[*place].symbol = std::move(item);
    return symbol_of(*std::move(sequence));
}

std::optional<Symbol> enumerated(Trace& trace, std::span<const Symbol> arguments) {
    std::optional<Collection> collection = as_settled(trace, arguments[0]);
    const Value start = arguments.size() == 2 ? arguments[1].constant() : Value::small(0);
    if (!collection || !start.is_int()) return std::nullopt;
    for (std::int64_t place = 0; Item & item : collection->items) {
        item.symbol = list_symbol({{kTrue, add(start, Value::small(place++))}, item});
    }
    return list_symbol(std::move(collection->items));
}

/// For a function that only arranges the items of its first `list_count` arguments in rows. It is called for real on
/// the places of the items, and a row is there if all its items are.
std::optional<Symbol> arranged(Trace& trace, const Value& function, std::span<const Symbol> arguments,
                               std::size_t list_count) {
    const bool goes_by_place = builtin_of(function)->name == "zip";
    std::vector<Item> items;
    Symbols on_places(arguments.begin(), arguments.end());
    for (Symbol& list : std::span(on_places).first(list_count)) {
        const std::optional<Collection> one = goes_by_place ? settled_iterable(trace, list) : as_iterable(trace, list);
        if (!one) return std::nullopt;
        const Value first = Value::small(std::ssize(items));
        items.insert(items.end(), one->items.begin(), one->items.end());
        list = make_range(first, Value::small(std::ssize(items)), Value::small(1), true);
    }
    const auto is_given = [](const Symbol& argument) {
        return argument.is_constant() && !argument.constant().is_none();
    };
    if (!std::ranges::all_of(on_places, is_given)) return std::nullopt;
    const Symbol rows = trace.apply(on_places, [&](std::span<Value> in) { return function.as<Callable>().call(in); });
    Collection result{Kind::List};
    for (const Value& places : rows.constant().as<List>().items()) {
        poll_budget();
        Collection row{Kind::List};
        Node guard = kTrue;
        for (const Value& place : places.as<List>().items()) {
            guard = trace.both(guard, items[place.as_small()].guard);
            row.items.push_back({kTrue, items[place.as_small()].symbol});
        }
        result.items.push_back({guard, symbol_of(std::move(row))});
    }
    return symbol_of(std::move(result));
}

}  // namespace

std::optional<Symbol> call_on_symbols(Trace& trace, const Value& function, std::span<const Symbol> arguments) {
    const std::string_view name = builtin_of(function)->name;
    const std::size_t count = arguments.size();
    if (name == "replaced" && count == 3) return with_item_replaced(trace, arguments);
    if (std::ranges::none_of(arguments, &Symbol::is_compound)) return std::nullopt;
    if (name == "zip" || name == "product") return arranged(trace, function, arguments, count);
    if ((name == "combinations" || name == "permutations") && count == 2)
        return arranged(trace, function, arguments, 1);
    if (name == "enumerate" && count <= 2) return enumerated(trace, arguments);
    if ((name == "count" || name == "index") && count == 2) return look_for(trace, name, arguments[0], arguments[1]);

    const bool has_no_separator = name == "join" && count == 2 && arguments[1].constant().kind() == Kind::String &&
                                  !is_true(arguments[1].constant());
    if (count != 1 && !has_no_separator) return std::nullopt;
    if (const auto* bits = arguments[0].as<Bits>()) return call_on_bits(trace, name, *bits);
    const auto* collection = arguments[0].as<Collection>();
    return collection != nullptr ? call_on_one(trace, function, name, *collection) : std::nullopt;
}

}  // namespace grundy::boards
