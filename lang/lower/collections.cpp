#include <algorithm>
#include <utility>

#include "lang/lower/expressions.h"
#include "lang/lower/loops.h"

namespace grundy::lower {
namespace {

// `make` is MakeList, MakeSet or MakeMap.
void append_operands(FunctionContext& function, Op make, const Node& item, std::vector<Operand>& operands) {
    if (make != Op::MakeMap) return operands.push_back(lower_item(function, item));
    if (!item.is(Kind::Pair)) function.fail(item, "every item of a map is a `key: value` pair");
    for (const Node& half : item.children) operands.push_back(lower_expression(function, half));
}

void collect_item(FunctionContext& function, Op make, const Node& item, int collection) {
    const TemporaryScope temporaries(function.code);
    const Span span = function.span(item);
    std::vector<Operand> operands;
    append_operands(function, make, item, operands);
    if (!std::exchange(operands[0].spread, false)) {
        function.code.emit(Op::Collect, span, std::move(operands), collection);
        return;
    }
    Clauses each(function);
    const int member = each.open_values(Op::BeginEach, std::move(operands), nullptr, span);
    function.code.emit(Op::Collect, span, {slot_operand(member)}, collection);
    each.close(span);
}

void collect_matches(FunctionContext& function, Op make, const Node& comprehension, int collection) {
    Clauses clauses(function);
    clauses.open(comprehension.children);
    collect_item(function, make, comprehension[0], collection);
    clauses.close(function.span(comprehension));
}

bool needs_no_temporary(const Node& item) { return item.is(Kind::Number) || item.is(Kind::String); }

Operand lower_items(FunctionContext& function, Op make, std::span<const Node> items, Span span, int into) {
    Computation value(function.code, into);
    const auto comprehension =
        std::find_if(items.begin(), items.end(), [](const Node& item) { return item.is(Kind::Comprehension); });
    if (comprehension != items.end() && items.size() > 1) {
        function.fail(*comprehension, "a comprehension must stand alone in its brackets",
                      "put parentheses around an item of several parts: `[(x, y) for x in xs]`");
    }
    if (comprehension == items.end() &&
        (items.size() <= kMostItemsAtOnce || std::all_of(items.begin(), items.end(), needs_no_temporary))) {
        std::vector<Operand> operands;
        for (const Node& item : items) append_operands(function, make, item, operands);
        return value.finish(make, span, std::move(operands));
    }
    const Operand collection = value.step(make, span, {});
    for (const Node& item : items) {
        (item.is(Kind::Comprehension) ? collect_matches : collect_item)(function, make, item, collection.index);
    }
    return value.finish_with(collection, span);
}

bool is_map(const Node& braces) {
    if (braces.size() == 0) return true;
    return (braces[0].is(Kind::Comprehension) ? braces[0][0] : braces[0]).is(Kind::Pair);
}

}  // namespace

Operand lower_collection(FunctionContext& function, const Node& node, int into) {
    const Op make = !node.is(Kind::Braces) ? Op::MakeList : is_map(node) ? Op::MakeMap : Op::MakeSet;
    return lower_items(function, make, node.children, function.span(node), into);
}

Operand lower_list(FunctionContext& function, std::span<const Node> items, Span span, int into) {
    return lower_items(function, Op::MakeList, items, span, into);
}

Operand lower_item(FunctionContext& function, const Node& item) {
    Operand operand = lower_expression(function, item.is(Kind::Spread) ? item[0] : item);
    operand.spread = item.is(Kind::Spread);
    return operand;
}

}  // namespace grundy::lower
