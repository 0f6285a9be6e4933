#include "runtime/value/collections/collections.h"

#include <algorithm>
#include <functional>
#include <vector>

#include "base/fail.h"
#include "runtime/interpreter/context.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"

namespace grundy {
namespace {

Value call_len(Context& /*context*/, Arguments arguments) { return length(arguments[0]); }

Value call_list(Context& /*context*/, Arguments arguments) {
    return arguments[0].is_unset() ? make_empty_list() : list_argument(arguments[0], {"list", "xs"});
}

Value call_set(Context& /*context*/, Arguments arguments) {
    return arguments[0].is_unset() ? make_set() : to_set(finite_argument(arguments[0], {"set", "xs"}));
}

Value call_range(Context& /*context*/, Arguments arguments) {
    const bool has_start = !arguments[1].is_unset();
    const Integer start = has_start ? int_argument(arguments[0], {"range", "start"}) : 0;
    const Integer stop = int_argument(arguments[has_start ? 1 : 0], {"range", "stop"});
    return make_range(start.value(), stop.value(), int_argument(arguments[2], {"range", "step"}).value(), true);
}

Value call_first(Context& /*context*/, Arguments arguments) {
    std::int64_t wanted = count_argument(arguments[0], {"first", "n"});
    const Value& items = iterable_argument(arguments[1], {"first", "xs"});
    Value taken = make_empty_list();
    if (wanted == 0) return taken;
    for_each_item(items, [&](const Value& item) {
        append(taken, item);
        return --wanted > 0;
    });
    return taken;
}

Value call_enumerate(Context& /*context*/, Arguments arguments) {
    Integer number = int_argument(arguments[1], {"enumerate", "start"});
    Value pairs = make_empty_list();
    for_each_item(finite_argument(arguments[0], {"enumerate", "xs"}), [&](const Value& item) {
        append(pairs, list_of({number.value(), item}));
        number += 1;
        return true;
    });
    return pairs;
}

Value call_zip(Context& /*context*/, Arguments arguments) {
    const Values sources = arguments[0].as<List>().items();
    Value rows = make_empty_list();
    if (sources.empty()) return rows;
    if (std::all_of(sources.begin(), sources.end(), is_endless)) fail("zip: at least one collection must be finite");
    std::vector<std::unique_ptr<Cursor>> cursors;
    for (const Value& source : sources) cursors.push_back(open_cursor(iterable_argument(source, {"zip", "xs"})));
    for (std::vector<Value> row(cursors.size());; append(rows, make_list(row))) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            poll_budget();
            if (!cursors[at]->next(row[at])) return rows;
        }
    }
}

Value sum_of_range(const Range& range, const Integer& count) {
    const Integer steps = count * (count - 1) / 2;
    return (Integer(range.first) * count + Integer(range.step) * steps).value();
}

Value call_sum(Context& /*context*/, Arguments arguments) {
    const Value& items = finite_argument(arguments[0], {"sum", "xs"});
    Value total = std::move(arguments[1]);
    if (items.is<Range>() && total.is_int()) return add(total, sum_of_range(items.as<Range>(), Integer(length(items))));
    for_each_item(items, [&](const Value& item) {
        // As the total has one owner, a long sum of positions or lists grows in place.
        total = total.is_small() && item.is_small() ? Value::integer(total.as_small() + item.as_small())
                                                    : add(std::move(total), item);
    });
    return total;
}

Value call_prod(Context& /*context*/, Arguments arguments) {
    // Ints wait on a stack until they meet one of their own size, so that a long product takes nearly linear time.
    std::vector<Value> factors{number_argument(arguments[1], {"prod", "start"})};
    const auto multiply_top = [&] {
        poll_budget();
        factors.end()[-2] = multiply(factors.end()[-2], factors.back());
        factors.pop_back();
    };
    const auto may_wait = [&] {
        const Value &below = factors[factors.size() - 2], &top = factors.back();
        return below.kind() == Kind::BigInt && top.is_int() &&
               bit_length(Integer(below)) > 2 * bit_length(Integer(top)) && is_true(top);
    };
    for_each_item(finite_argument(arguments[0], {"prod", "xs"}), [&](const Value& item) {
        factors.push_back(number_argument(item, {"prod", "xs[i]"}));
        while (factors.size() > 1 && !may_wait()) multiply_top();
    });
    while (factors.size() > 1) multiply_top();
    return factors[0];
}

Value call_accumulate(Context& context, Arguments arguments) {
    const Value& fold = arguments[1].is_none() ? arguments[1] : function_argument(arguments[1], {"accumulate", "f"});
    Value totals = arguments[2].is_none() ? make_empty_list() : list_of({arguments[2]});
    for_each_item(finite_argument(arguments[0], {"accumulate", "xs"}), [&](const Value& item) {
        const Values before = totals.as<List>().items();
        Value total = before.empty()   ? item
                      : fold.is_none() ? add(before.back(), item)
                                       : context.machine->call(fold, {{before.back(), item}});
        append(totals, std::move(total));
    });
    return totals;
}

Value call_any(Context& /*context*/, Arguments arguments) {
    return Value::boolean(any_item(iterable_argument(arguments[0], {"any", "xs"}), is_true));
}

Value call_all(Context& /*context*/, Arguments arguments) {
    return Value::boolean(!any_item(iterable_argument(arguments[0], {"all", "xs"}), std::not_fn(is_true)));
}

constexpr Builtin kCollectionBuiltins[] = {
    {"len", "xs", Effect::Pure, "How many items a string, list, set, map or finite range holds.", "len(1..10**18)",
     "1000000000000000000", call_len},
    {"list", "xs?", Effect::Pure, "The items of a finite collection, as a list.", "list(1..3)", "[1, 2, 3]", call_list},
    {"set", "xs?", Effect::Pure, "The items of a finite collection, as a set.", "set([3, 1, 3])", "{1, 3}", call_set},
    {"range", "start, stop?, step = 1", Effect::Pure,
     "The range from start up to, but without, stop. range(n) starts at 0.", "list(range(1, 7, 2))", "[1, 3, 5]",
     call_range},
    {"first", "n, xs", Effect::Pure, "A list of the first n items of a collection, which may be endless.",
     "first(4, primes)", "[2, 3, 5, 7]", call_first},
    {"enumerate", "xs, start = 0", Effect::Pure, "A list of [number, item] pairs.", R"(enumerate("ab"))",
     R"([[0, "a"], [1, "b"]])", call_enumerate},
    {"zip", "*xs", Effect::Pure, "A list of the collections' items side by side, as long as the shortest of them.",
     "zip([1, 2], [3, 4, 5])", "[[1, 3], [2, 4]]", call_zip},
    {"sum", "xs, start = 0", Effect::Pure, "Adds the items, which may be numbers or positions, to start.",
     "sum(Nim(n) for n in 1..3)", "Nim(1) + Nim(2) + Nim(3)", call_sum},
    {"prod", "xs, start = 1", Effect::Pure, "The product of start and the items.", "prod(1..5)", "120", call_prod},
    {"accumulate", "xs, f = none, initial = none", Effect::Pure,
     "A list of the running sums, or of the running values of f(so_far, item). It begins with `initial`, if that is "
     "given.",
     "accumulate([3, 1, 4], initial = 0)", "[0, 3, 4, 8]", call_accumulate},
    {"any", "xs", Effect::Pure, "Whether some item is true. It stops at the first that is.",
     "any(n % 7 == 0 for n in fibs)", "true", call_any},
    {"all", "xs", Effect::Pure, "Whether every item is true. It stops at the first that is not.",
     "all(wins(Nim(n)) for n in 1..9)", "true", call_all},
};

}  // namespace

Topic collection_topic() { return {"Collections", kCollectionBuiltins}; }

}  // namespace grundy
