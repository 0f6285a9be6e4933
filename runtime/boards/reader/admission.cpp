#include "runtime/boards/reader/admission.h"

#include <algorithm>

#include "base/budget.h"
#include "base/fail.h"
#include "runtime/boards/reader/collections.h"
#include "runtime/value/numbers/integer.h"
#include "runtime/vm/coordinates.h"

namespace grundy::boards {
namespace {

bool is_surely_plain(Trace& trace, const Symbol& symbol) {
    if (symbol.is_diagram()) return (trace.traits(symbol.diagram()) & kHoldsUnplain) == 0;
    if (symbol.is_constant()) return is_plain(symbol.constant());
    const auto* collection = symbol.as<Collection>();
    if (collection == nullptr) return symbol.as<Bits>() != nullptr;
    return collection->kind != Kind::List || std::ranges::all_of(collection->items, [&](const Item& item) {
               return is_surely_plain(trace, item.symbol);
           });
}

/// Adds a condition for each item that may be a negative int.
void add_negatives(Trace& trace, const Symbol& symbol, Node guard, std::vector<Node>& negatives) {
    check_stack();
    const Value& constant = symbol.constant();
    const int traits = symbol.is_diagram() ? trace.traits(symbol.diagram()) : 0;
    if (symbol.as<Choice>() != nullptr || ((traits & kHoldsList) != 0 && (traits & kAnyType) != kHoldsList)) {
        throw Unreadable{"changes the shape of the board"};
    }
    if (const auto* bits = symbol.as<Bits>()) {
        negatives.push_back(trace.both(guard, bits->sign));
    } else if (constant.is_int() || (traits & kHoldsNegative) != 0) {
        const auto is_negative = [](const Value& value) { return value.is_int() && Integer(value) < 0; };
        negatives.push_back(trace.both(guard, trace.where(trace.diagram_of(symbol), is_negative)));
    } else if (const std::optional<Collection> collection = as_collection(trace, symbol)) {
        if (collection->kind == Kind::String) return;
        for (const Item& item : collection->items) {
            const bool counts = collection->kind == Kind::List || item.symbol.constant().is_int();
            if (counts) add_negatives(trace, item.symbol, trace.both(guard, item.guard), negatives);
        }
    }
}

}  // namespace

Symbol exact_symbol(Trace& trace, const Symbol& symbol) {
    if (is_surely_plain(trace, symbol)) return symbol;
    const auto concrete = [](std::span<Value> one) {
        Value exact = exact_key(one[0], "a coordinate");
        if (!is_plain(exact)) fail("a cell cannot hold this");
        return exact;
    };
    return trace.apply({symbol}, concrete, [&](const Symbols& one) -> std::optional<Symbol> {
        if (is_surely_plain(trace, one[0])) return one[0];
        if (one[0].as<Collection>() == nullptr) return std::nullopt;
        Collection list = *one[0].as<Collection>();
        for (Item& item : list.items) item.symbol = exact_symbol(trace, item.symbol);
        return symbol_of(std::move(list));
    });
}

Admitted admit_symbol(Trace& trace, const vm::Routine& rules, int coordinate, const Symbol& next) {
    using Bounds = ir::Coordinate::Kind;
    const Bounds bounds = rules.game->coordinates[coordinate].kind;
    const Symbol value = exact_symbol(trace, next);
    if (value.as<Collection>() != nullptr && bounds != Bounds::Int) return {value};
    if (const auto* bits = value.as<Bits>(); bits != nullptr && !trace.is_possible(bits->sign)) return {value};
    // The bounds of a plain value leave it as it is, so all that remains is whether they let it through.
    const auto is_refused = [&](std::span<Value> one) {
        return Value::boolean(vm::admit(rules, coordinate, std::move(one[0]), Value::none()).is_unset());
    };
    const auto on_parts = [&](const Symbols& one) -> std::optional<Symbol> {
        if (one[0].as<Collection>() != nullptr && bounds != Bounds::Int) return Symbol(Value::boolean(false));
        const auto* bits = one[0].as<Bits>();
        if (bits == nullptr) return std::nullopt;
        if (bounds == Bounds::Bookkeeping) trace.fail_if(bits->sign);
        return trace.symbol_of(bounds == Bounds::Pile ? bits->sign : kFalse);
    };
    return {value, trace.truth_of(trace.apply({value}, is_refused, on_parts))};
}

Node items_outside(Trace& trace, const Symbol& list, const Symbol& set, int depth) {
    if (depth == 0) {
        if (!set.is_constant() || !set.constant().is_unset())
            return trace.truth_of(compute(trace, ir::Op::NotIn, list, set));
        if (!trace.holds_only(trace.diagram_of(list), kHoldsInt)) trace.fail_if(kTrue);
        return kFalse;
    }
    const std::optional<Collection> items = as_collection(trace, list);
    if (!items || items->kind != Kind::List) throw Unreadable{"changes the shape of the board"};
    Node outside = kFalse;
    for (const auto& [guard, item] : items->items) {
        outside = trace.either(outside, trace.both(guard, items_outside(trace, item, set, depth - 1)));
    }
    return outside;
}

void check_pile_symbols(Trace& trace, const Symbol& next, const Symbol& before) {
    if (before.as<Bits>() != nullptr && next.as<Collection>() == nullptr) return;
    std::vector<Node> added, removed;
    add_negatives(trace, next, kTrue, added);
    add_negatives(trace, before, kTrue, removed);
    std::ranges::sort(added);
    std::ranges::sort(removed);
    std::vector<Item> terms;
    const auto add_terms = [&](const std::vector<Node>& these, const std::vector<Node>& but_not, int sign) {
        std::vector<Node> conditions;
        std::ranges::set_difference(these, but_not, std::back_inserter(conditions));
        for (const Node condition : conditions) terms.push_back({condition, Value::small(sign)});
    };
    add_terms(added, removed, 1);
    add_terms(removed, added, -1);
    trace.fail_if(trace.where(trace.sum(terms), [](const Value& more) { return more.as_small() > 0; }));
}

}  // namespace grundy::boards
