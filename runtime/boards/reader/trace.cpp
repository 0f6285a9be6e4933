#include "runtime/boards/reader/trace.h"

#include <algorithm>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/setting.h"
#include "runtime/boards/reader/bits.h"
#include "runtime/boards/reader/collections.h"
#include "runtime/value/core/operators.h"

namespace grundy::boards {

void Trace::add_hazard(Node condition) {
    constexpr std::size_t kMostCubes = 256;
    for (Cube& cube : cover(both(path, condition), kMostCubes)) hazards.push_back(std::move(cube));
}

void Trace::fail_if(Node condition) {
    add_hazard(condition);
    if (implies(path, condition)) throw DeadEnd();
}

Symbol Trace::apply(Symbols operands, const Concrete& concrete, const Model& model) {
    if (std::ranges::all_of(operands, &Symbol::is_constant)) {
        std::vector<Value> values(operands.size());
        std::ranges::transform(operands, values.begin(), &Symbol::take_constant);
        try {
            return concrete(values);
        } catch (const Error& error) {
            if (error.failure != Failure::Runtime) throw;
        }
        fail_if(kTrue);
    }
    const auto by_cases_of = [&](Symbol& operand) {
        return by_cases(Symbol(operand), [&](const Symbol& value) {
            operand = value;
            return apply(operands, concrete, model);
        });
    };
    const auto choice = std::ranges::find_if(operands, [](const Symbol& operand) { return operand.as<Choice>(); });
    if (choice != operands.end()) return by_cases_of(*choice);
    if (std::optional<Symbol> result = model ? model(operands) : std::nullopt) return *std::move(result);

    // The model may fit once an index or a shift is a constant.
    const auto diagram = std::ranges::find_if(operands, &Symbol::is_diagram);
    const bool has_compound = std::ranges::any_of(operands, &Symbol::is_compound);
    if (diagram != operands.end() && (has_compound || std::ranges::count_if(operands, &Symbol::is_diagram) > 2)) {
        return by_cases_of(*diagram);
    }
    if (!has_compound) return on_leaves(operands, concrete);
    // The board mostly comes first, and need not be spelled out if that is enough for the other operands.
    Symbol& last = *std::find_if(operands.rbegin(), operands.rend(), std::mem_fn(&Symbol::is_compound));
    last = symbol_of(diagram_of(last));
    return apply(std::move(operands), concrete, model);
}

Node Trace::attempt(const Concrete& concrete, std::span<Value> operands) {
    try {
        return leaf(concrete(operands));
    } catch (const Error& error) {
        if (error.failure != Failure::Runtime) throw;
        return kFailed;
    }
}

/// One or two of the operands are diagrams, and the others constants.
Symbol Trace::on_leaves(const Symbols& operands, const Concrete& concrete) {
    const auto first = std::find_if(operands.begin(), operands.end(), std::mem_fn(&Symbol::is_diagram));
    const auto last = std::find_if(operands.rbegin(), operands.rend(), std::mem_fn(&Symbol::is_diagram)).base() - 1;
    std::vector<Value> values(operands.size());
    return symbol_of(without_failures(combine(first->diagram(), last->diagram(), [&](Node a, Node b) {
        std::ranges::transform(operands, values.begin(), &Symbol::constant);
        values[first - operands.begin()] = value(a);
        values[last - operands.begin()] = value(b);
        return attempt(concrete, values);
    })));
}

Node Trace::without_failures(Node node) {
    if ((traits(node) & kHoldsOther) == 0) return node;
    const Node fails = where_leaf(node, kFailed);
    if (fails == kFalse) return node;
    fail_if(fails);
    return without_leaf(node, kFailed);
}

Node Trace::without_leaf(Node node, Node leaf) {
    const std::vector<Node> all = leaves(node);
    const Node other = all[0] != leaf ? all[0] : all.at(1);
    return map(node, [&](Node found) { return found == leaf ? other : found; });
}

Node Trace::fold(const std::vector<Item>& items, const Value& first, const Concrete& step) {
    Node total = leaf(first);
    for (const auto& [guard, symbol] : items) {
        const Node item = choose(guard, diagram_of(symbol), kUnset);
        total = without_failures(combine(total, item, [&](Node so_far, Node next) {
            std::array operands = {value(so_far), value(next)};
            return next == kUnset ? so_far : attempt(step, operands);
        }));
    }
    return total;
}

Node Trace::sum(const std::vector<Item>& items) {
    return fold(items, Value::small(0), [](std::span<Value> two) { return grundy::add(two[0], two[1]); });
}

Symbol Trace::merge(Node condition, const Symbol& yes, const Symbol& no) {
    if (condition == kTrue || yes.is_same(no)) return yes;
    if (condition == kFalse) return no;
    if (!yes.is_compound() && !no.is_compound()) return symbol_of(choose(condition, diagram_of(yes), diagram_of(no)));
    check_stack();
    if (std::optional<Symbol> merged = merge_bits(*this, condition, yes, no)) return *std::move(merged);
    if (std::optional<Symbol> merged = merge_collections(*this, condition, yes, no)) return *std::move(merged);
    return Symbol(Compound{Choice{condition, yes, no}});
}

Trace::Cases Trace::cases_of(const Symbol& symbol) {
    if (const auto* choice = symbol.as<Choice>()) {
        return {{choice->condition, choice->yes}, {negation(choice->condition), choice->no}};
    }
    Cases cases;
    const Node node = diagram_of(symbol);
    for (const Node found : leaves(node)) cases.emplace_back(where_leaf(node, found), value(found));
    return cases;
}

Symbol Trace::by_cases(const Symbol& symbol, const std::function<Symbol(const Symbol&)>& work) {
    check_stack();
    std::optional<Symbol> merged;
    for (const auto& [condition, value] : cases_of(symbol)) {
        if (!is_possible(condition)) continue;
        std::optional<Symbol> result;
        try {
            const Setting narrowed(path, both(path, condition));
            result = work(value);
        } catch (const DeadEnd&) {
            continue;
        }
        merged = merged ? merge(condition, *result, *merged) : *std::move(result);
    }
    if (!merged) throw DeadEnd();
    return *std::move(merged);
}

Node Trace::diagram_of(const Symbol& symbol) {
    if (symbol.is_constant()) return leaf(symbol.constant());
    if (symbol.is_diagram()) return symbol.diagram();
    check_stack();
    if (const auto* bits = symbol.as<Bits>()) return diagram_of_bits(*this, *bits);
    if (const auto* collection = symbol.as<Collection>()) return diagram_of_collection(*this, *collection);
    const auto* choice = symbol.as<Choice>();
    if (choice == nullptr) throw Unreadable{"hands the board to a function that cannot be followed"};
    return choose(choice->condition, diagram_of(choice->yes), diagram_of(choice->no));
}

Node Trace::truth_of(const Symbol& symbol) {
    if (symbol.is_constant()) return is_true(symbol.constant()) ? kTrue : kFalse;
    if (symbol.is_diagram()) {
        return holds_only(symbol.diagram(), kHoldsBool) ? symbol.diagram() : where(symbol.diagram(), is_true);
    }
    check_stack();
    if (const auto* choice = symbol.as<Choice>()) {
        return choose(choice->condition, truth_of(choice->yes), truth_of(choice->no));
    }
    Node any = symbol.as<Lambda>() != nullptr ? kTrue : kFalse;
    if (const auto* bits = symbol.as<Bits>()) {
        for (std::size_t place = 0; place <= bits->low.size(); ++place) any = either(any, (*bits)[place]);
    } else if (const auto* collection = symbol.as<Collection>()) {
        for (const Item& item : collection->items) any = either(any, item.guard);
    }
    return any;
}

}  // namespace grundy::boards
