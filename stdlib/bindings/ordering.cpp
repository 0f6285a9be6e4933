#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/fail.h"
#include "runtime/interpreter/context.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/core/sort.h"
#include "runtime/value/forms/extremes.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/forms/store.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"

namespace grundy {
namespace {

/// An optional `key` argument, as a function of an item.
class SortKey {
public:
    SortKey(Context& context, const Value& key, std::string_view function)
        : machine_(*context.machine), key_(key.is_none() ? key : function_argument(key, {function, "key"})) {}

    [[nodiscard]] bool is_identity() const { return key_.is_none(); }
    Value operator()(const Value& item) const { return is_identity() ? item : machine_.call(key_, {&item, 1}); }

private:
    Machine& machine_;
    Value key_;
};

void sort_stably(std::span<Value> items, const SortKey& key, bool descending) {
    struct Entry {
        Value key, item;
    };
    reserve_memory(2 * items.size(), sizeof(Entry));
    std::vector<Entry> entries;
    entries.reserve(items.size());
    for (const Value& item : items) {
        poll_budget();
        entries.push_back({key(item), item});
    }
    std::stable_sort(entries.begin(), entries.end(), [descending](const Entry& a, const Entry& b) {
        poll_budget();
        return descending ? sorts_before(b.key, a.key) : sorts_before(a.key, b.key);
    });
    std::transform(entries.begin(), entries.end(), items.begin(), [](Entry& entry) { return std::move(entry.item); });
}

Value call_sorted(Context& context, Arguments arguments) {
    const SortKey key(context, arguments[1], "sorted");
    const bool descending = is_true(arguments[2]);
    Value list = list_argument(Value(std::move(arguments[0])), {"sorted", "xs"});
    const Values items = list.as<List>().items();
    if (key.is_identity() && !descending && std::all_of(items.begin(), items.end(), std::mem_fn(&Value::is_small))) {
        return sorted_list(items);
    }
    sort_stably(mutable_items(list), key, descending);
    return list;
}

Value call_reversed(Context& /*context*/, Arguments arguments) {
    Value list = list_argument(Value(std::move(arguments[0])), {"reversed", "xs"});
    const std::span<Value> items = mutable_items(list);
    std::reverse(items.begin(), items.end());
    return list;
}

/// The first item with the least key, or with the greatest.
Value extreme_item(Context& context, Arguments arguments, std::string_view function, bool greatest) {
    Value items = one_or_many_argument(arguments[0], {function, "xs"});
    const SortKey key(context, arguments[1], function);
    if (items.is<Range>() && key.is_identity() && is_true(items)) {
        items = list_of({index(items, Value::small(0)), index(items, Value::small(-1))});
    }
    if ((items.kind() == Kind::Set || items.kind() == Kind::Map) && key.is_identity() && is_true(items)) {
        Value extreme = greatest ? greatest_key(items) : least_key(items);
        // Only a form could be confused with it.
        if (!is_form_or_exact(extreme) || !context.solver->forms().has_kept_any()) return extreme;
    }
    Value best = Value::unset();
    Value best_key;
    Value contenders = Value::unset();  // From the first form on.
    for_each_item(items, [&](const Value& item) {
        Value item_key = key(item);
        if (!best.is_unset() && (!contenders.is_unset() || item_key.is<FormValue>() || best_key.is<FormValue>())) {
            contenders = extreme_with(contenders.is_unset() ? best_key : contenders, item_key, greatest);
        }
        if (best.is_unset() || (greatest ? sorts_before(best_key, item_key) : sorts_before(item_key, best_key))) {
            best = item;
            best_key = std::move(item_key);
        }
    });
    require_decided(contenders, greatest);
    if (!best.is_unset()) return best;
    if (arguments[2].is_unset()) {
        fail(fmt::format("{}: the collection is empty", function),
             fmt::format("`{}(xs, default = 0)` gives a value for that case", function));
    }
    return std::move(arguments[2]);
}

Value call_min(Context& context, Arguments arguments) { return extreme_item(context, arguments, "min", false); }
Value call_max(Context& context, Arguments arguments) { return extreme_item(context, arguments, "max", true); }

/// The first place in lo..<hi whose item goes after x, or with `is_left` does not go before it.
Value bisect_items(Context& context, Arguments arguments, std::string_view function, bool is_left) {
    const Value items = indexable_argument(arguments[0], {function, "xs"});
    const Value& x = arguments[1];
    const Integer size(length(items));
    Integer low = int_argument_from(arguments[2], {function, "lo"}, 0);
    Integer high = arguments[3].is_none() ? size : int_argument(arguments[3], {function, "hi"});
    if (high > size) reject_argument(arguments[3], {function, "hi"}, "at most `len(xs)`");
    const SortKey key(context, arguments[4], function);
    while (low < high) {
        poll_budget();
        const Integer middle = low + (high - low) / 2;
        const Value item = key(index(items, middle.value()));
        if (is_left ? sorts_before(item, x) : !sorts_before(x, item)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low.value();
}

Value call_bisect_left(Context& context, Arguments arguments) {
    return bisect_items(context, arguments, "bisect_left", true);
}
Value call_bisect_right(Context& context, Arguments arguments) {
    return bisect_items(context, arguments, "bisect_right", false);
}

constexpr Builtin kOrderingBuiltins[] = {
    {"sorted", "xs, key = none, reverse = false", Effect::Pure,
     "A list of the items in ascending order, or in that of key(item). Equal ones keep their order.",
     R"(sorted(["bb", "c", "a"], key = len))", R"(["c", "a", "bb"])", call_sorted},
    {"reversed", "xs", Effect::Pure, "A list of the items, last first.", "reversed(1..3)", "[3, 2, 1]", call_reversed},
    {"min", "*xs, key = none, default?", Effect::Pure,
     "The least item of a collection, or of several arguments; default if there is none.", "min([], default = 7)", "7",
     call_min},
    {"max", "*xs, key = none, default?", Effect::Pure,
     "The greatest item of a collection, or of several arguments; default if there is none.", "max(3, -5, key = abs)",
     "-5", call_max},
    {"bisect_left", "xs, x, lo = 0, hi = none, key = none", Effect::Pure,
     "In an ascending list or range, the first place whose item, or key(item), is at least x.",
     "bisect_left(0..10**18, 10**20, key = n => n * n)", "10000000000", call_bisect_left},
    {"bisect_right", "xs, x, lo = 0, hi = none, key = none", Effect::Pure,
     "In an ascending list or range, the first place whose item, or key(item), is above x.",
     "bisect_right([1, 3, 3, 7], 3)", "3", call_bisect_right},
};

}  // namespace

Topic ordering_topic() { return {"Ordering", kOrderingBuiltins}; }

}  // namespace grundy
