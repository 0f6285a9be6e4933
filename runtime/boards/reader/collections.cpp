#include "runtime/boards/reader/collections.h"

#include <algorithm>
#include <map>

#include "runtime/boards/reader/bits.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/numbers/integer.h"
#include "runtime/vm/operations.h"

namespace grundy::boards {
namespace {

constexpr std::int64_t kMostItems = 16 * kMostCells;

bool is_fixed(const Item& item) { return item.guard == kTrue && item.symbol.is_constant(); }
const Value& member_of(const Item& item) { return item.symbol.constant(); }

Value empty_of(Kind kind) {
    return kind == Kind::List ? make_empty_list() : kind == Kind::Set ? make_set() : make_string("");
}

void add_item(Value& collection, Value item) {
    if (collection.is<List>()) return append(collection, std::move(item));
    collection.kind() == Kind::Set ? set_insert(collection, std::move(item)) : add_in_place(collection, item);
}

std::optional<Collection> items_of_constant(const Value& value, Kind kind) {
    if (Integer(length(value)) > kMostItems || (kind == Kind::Set && !is_plain(value))) return std::nullopt;
    Collection collection{kind};
    for_each_item(value, [&](const Value& item) {
        collection.items.push_back({kTrue, item});
        return true;
    });
    return collection;
}

/// Joins the guards of each member of two sets.
template <class Join>
Collection member_by_member(const Collection& left, const Collection& right, Join join) {
    Collection result{Kind::Set};
    auto a = left.items.begin(), b = right.items.begin();
    while (a != left.items.end() || b != right.items.end()) {
        const int order = a == left.items.end()    ? 1
                          : b == right.items.end() ? -1
                                                   : compare(member_of(*a), member_of(*b));
        const Node guard = join(order <= 0 ? a->guard : kFalse, order >= 0 ? b->guard : kFalse);
        if (guard != kFalse) result.items.push_back({guard, order <= 0 ? a->symbol : b->symbol});
        if (order <= 0) ++a;
        if (order >= 0) ++b;
    }
    return result;
}

Collection merged(Trace& trace, Node condition, Collection yes, const Collection& no) {
    if (yes.kind == Kind::Set) {
        return member_by_member(yes, no, [&](Node a, Node b) { return trace.choose(condition, a, b); });
    }
    for (std::size_t place = 0; place < std::max(yes.items.size(), no.items.size()); ++place) {
        if (place == yes.items.size()) yes.items.push_back({kFalse, no.items[place].symbol});
        Item& item = yes.items[place];
        const bool is_in_both = place < no.items.size();
        item.guard = trace.choose(condition, item.guard, is_in_both ? no.items[place].guard : kFalse);
        if (is_in_both) item.symbol = trace.merge(condition, item.symbol, no.items[place].symbol);
    }
    return yes;
}

/// For lists that all leave out some items of the longest, as `0..<n` does for a symbolic n.
std::optional<Collection> as_sublists(Trace& trace, Node lists) {
    if ((trace.traits(lists) & kHoldsUnplain) != 0) return std::nullopt;
    const std::vector<Node> leaves = trace.leaves(lists);
    const Value longest =
        trace.value(std::ranges::max(leaves, {}, [&](Node leaf) { return trace.value(leaf).as<List>().size; }));
    const Values items = longest.as<List>().items();
    std::map<Node, std::vector<bool>> kept;
    for (const Node leaf : leaves) {
        const Value list = trace.value(leaf);
        Values rest = list.as<List>().items();
        std::vector<bool>& keeps = kept[leaf];
        for (const Value& item : items) {
            keeps.push_back(!rest.empty() && equal(rest[0], item));
            if (keeps.back()) rest = rest.subspan(1);
        }
        if (!rest.empty()) return std::nullopt;
    }
    Collection collection{Kind::List};
    for (std::size_t place = 0; place < items.size(); ++place) {
        const Node guard = trace.map(lists, [&](Node leaf) { return kept[leaf][place] ? kTrue : kFalse; });
        collection.items.push_back({guard, items[place]});
    }
    return collection;
}

std::optional<Collection> items_of_diagram(Trace& trace, const Symbol& symbol) {
    const int type = trace.traits(symbol.diagram()) & kAnyType;
    if (type != kHoldsList && type != kHoldsString && type != kHoldsSet) return std::nullopt;
    std::optional<Collection> all = type == kHoldsList ? as_sublists(trace, symbol.diagram()) : std::nullopt;
    if (all) return all;
    for (const auto& [condition, value] : trace.cases_of(symbol)) {
        std::optional<Collection> one = as_collection(trace, value);
        if (!one) return std::nullopt;
        all = all ? merged(trace, condition, *std::move(one), *all) : *std::move(one);
    }
    return all;
}

Node equality(Trace& trace, const Symbol& a, const Symbol& b) {
    return a.is_same(b) && !a.is_constant() ? kTrue : trace.truth_of(compute(trace, ir::Op::Equal, a, b));
}

Node equality_of_items(Trace& trace, std::span<const Item> left, std::span<const Item> right) {
    Node all = left.size() == right.size() ? kTrue : kFalse;
    for (std::size_t place = 0; all != kFalse && place < left.size(); ++place) {
        all = trace.both(all, equality(trace, left[place].symbol, right[place].symbol));
    }
    return all;
}

Node has_members(Trace& trace, Collection collection) {
    return trace.truth_of(Symbol(Compound{std::move(collection)}));
}

Node inclusion(Trace& trace, const Collection& part, const Collection& whole) {
    const auto is_missing = [&](Node a, Node b) { return a == kFalse ? kFalse : trace.choose(b, kFalse, a); };
    return trace.negation(has_members(trace, member_by_member(part, whole, is_missing)));
}

std::optional<Node> comparison(Trace& trace, ir::Op op, const Symbol& left, const Symbol& right) {
    using enum ir::Op;
    if (op == Equal && (left.constant().is_none() || right.constant().is_none())) return kFalse;
    const std::optional<Collection> a = as_collection(trace, left), b = as_collection(trace, right);
    if (!a || !b || a->kind != b->kind) return std::nullopt;
    if (a->kind == Kind::Set) {
        if (op == LessEqual) return inclusion(trace, *a, *b);
        const auto differ = [&](Node x, Node y) { return trace.differ(x, y); };
        const Node are_unequal = has_members(trace, member_by_member(*a, *b, differ));
        return op == Equal ? trace.negation(are_unequal) : trace.both(are_unequal, inclusion(trace, *a, *b));
    }
    if (op != Equal) return std::nullopt;
    if (a->items.empty() || b->items.empty()) return trace.negation(has_members(trace, a->items.empty() ? *b : *a));
    const std::optional<Collection> x = as_settled(trace, left), y = as_settled(trace, right);
    return x && y ? std::optional(equality_of_items(trace, x->items, y->items)) : std::nullopt;
}

std::optional<Node> occurrence_in_text(Trace& trace, const Symbol& wanted, const Symbol& text) {
    const std::optional<Collection> part = as_settled(trace, wanted), whole = as_settled(trace, text);
    if (!part || !whole || part->kind != Kind::String) return std::nullopt;
    Node any = kFalse;
    for (std::size_t first = 0; first + part->items.size() <= whole->items.size(); ++first) {
        const auto window = std::span(whole->items).subspan(first, part->items.size());
        any = trace.either(any, equality_of_items(trace, part->items, window));
    }
    return any;
}

std::optional<Node> membership(Trace& trace, const Symbol& wanted, const Symbol& container) {
    const auto* set = container.as<Collection>();
    if (set != nullptr && set->kind == Kind::Set && wanted.is_constant()) {
        const auto found = std::ranges::lower_bound(set->items, wanted.constant(), ValueOrder(), member_of);
        return found != set->items.end() && equal(member_of(*found), wanted.constant()) ? found->guard : kFalse;
    }
    const std::optional<Collection> collection = as_collection(trace, container);
    if (!collection) return std::nullopt;
    if (collection->kind == Kind::String) return occurrence_in_text(trace, wanted, container);
    Node any = kFalse;
    for (const auto& [guard, item] : collection->items) {
        any = trace.either(any, trace.both(guard, equality(trace, wanted, item)));
    }
    return any;
}

std::optional<Node> condition_of(Trace& trace, ir::Op op, const Symbol& left, const Symbol& right) {
    using enum ir::Op;
    std::optional<Node> opposite;
    switch (op) {
        case Equal:
        case Less:
        case LessEqual: return comparison(trace, op, left, right);
        case Greater: return comparison(trace, Less, right, left);
        case GreaterEqual: return comparison(trace, LessEqual, right, left);
        case In: return membership(trace, left, right);
        case NotEqual: opposite = comparison(trace, Equal, left, right); break;
        case NotIn: opposite = membership(trace, left, right); break;
        default: break;
    }
    return opposite ? std::optional(trace.negation(*opposite)) : std::nullopt;
}

std::optional<Symbol> concatenation(Trace& trace, const Symbol& left, const Symbol& right) {
    std::optional<Collection> a = as_collection(trace, left);
    const std::optional<Collection> b = a ? as_collection(trace, right) : std::nullopt;
    if (!b || a->kind != b->kind || a->kind == Kind::Set) return std::nullopt;
    if (std::ssize(a->items) + std::ssize(b->items) > kMostItems) throw Unreadable{"builds too long a list"};
    a->items.insert(a->items.end(), b->items.begin(), b->items.end());
    return symbol_of(*std::move(a));
}

/// As in the language, a list or a range may stand for one of the sets.
std::optional<Symbol> set_operation(Trace& trace, ir::Op op, const Symbol& left, const Symbol& right) {
    const auto operand = [&](const Symbol& symbol) {
        return symbol.constant().is<Range>() ? as_iterable(trace, symbol) : as_collection(trace, symbol);
    };
    std::optional<Collection> a = operand(left), b = a ? operand(right) : std::nullopt;
    if (!b || a->kind == Kind::String || b->kind == Kind::String) return std::nullopt;
    if (a->kind != Kind::Set && b->kind != Kind::Set) return std::nullopt;
    a = set_of(trace, *std::move(a));
    b = set_of(trace, *std::move(b));
    if (!a || !b) return std::nullopt;
    const auto join = [&](Node x, Node y) {
        if (op == ir::Op::Subtract) return trace.choose(y, kFalse, x);
        return op == ir::Op::BitAnd ? trace.both(x, y) : op == ir::Op::BitOr ? trace.either(x, y) : trace.differ(x, y);
    };
    // A move mostly names a few members of a large set, and leaves the others as they are.
    constexpr std::size_t kFewMembers = 8;
    if (op == ir::Op::BitAnd || b->items.size() > kFewMembers) return symbol_of(member_by_member(*a, *b, join));
    for (const Item& named : b->items) {
        auto item = std::ranges::lower_bound(a->items, member_of(named), ValueOrder(), member_of);
        if (item == a->items.end() || !equal(member_of(*item), member_of(named)))
            item = a->items.insert(item, {kFalse, named.symbol});
        item->guard = join(item->guard, named.guard);
    }
    return symbol_of(*std::move(a));
}

std::optional<Symbol> subscript(Trace& trace, ir::Op op, const Symbols& operands) {
    const auto* sequence = operands[0].as<Collection>();
    if (sequence == nullptr || sequence->kind == Kind::Set) return std::nullopt;
    if (!std::all_of(operands.begin() + 1, operands.end(), std::mem_fn(&Symbol::is_constant))) return std::nullopt;
    std::optional<Collection> settled;
    if (!are_all_there(sequence->items)) {
        settled = as_settled(trace, operands[0]);
        if (!settled) return std::nullopt;
        sequence = &*settled;
    }
    // The real operation on the places of the items says which are meant, or raises the error.
    Symbols on_places = operands;
    on_places[0] = make_range(Value::small(0), Value::small(std::ssize(sequence->items)), Value::small(1), true);
    const Symbol places = trace.apply(std::move(on_places), [op](std::span<Value> in) {
        return op == ir::Op::Index ? index(in[0], in[1]) : slice(in[0], in[1], in[2], in[3]);
    });
    if (op == ir::Op::Index) return sequence->items[places.constant().as_small()].symbol;
    if (const auto* run = places.constant().is<Range>() ? &places.constant().as<Range>() : nullptr;
        run != nullptr && equal(run->step, Value::small(1)) && is_true(places.constant())) {
        const auto first = sequence->items.begin() + run->first.as_small();
        return symbol_of({sequence->kind, {first, first + length(places.constant()).as_small()}});
    }
    Collection part{sequence->kind};
    for_each_item(places.constant(), [&](const Value& place) {
        part.items.push_back(sequence->items[place.as_small()]);
        return true;
    });
    return symbol_of(std::move(part));
}

}  // namespace

std::optional<Collection> as_collection(Trace& trace, const Symbol& symbol) {
    if (const auto* collection = symbol.as<Collection>()) return *collection;
    if (symbol.is_diagram()) return items_of_diagram(trace, symbol);
    const Kind kind = symbol.constant().kind();
    if (kind != Kind::List && kind != Kind::String && kind != Kind::Set) return std::nullopt;
    return items_of_constant(symbol.constant(), kind);
}

std::optional<Collection> as_iterable(Trace& trace, const Symbol& symbol) {
    const Value& constant = symbol.constant();
    if (constant.is<Range>() && !is_endless(constant)) return items_of_constant(constant, Kind::List);
    return as_collection(trace, symbol);
}

std::optional<Collection> as_settled(Trace& trace, const Symbol& symbol) {
    std::optional<Collection> collection = as_collection(trace, symbol);
    if (!collection || are_all_there(collection->items)) return collection;
    std::erase_if(collection->items, [&](const Item& item) { return !trace.is_possible(item.guard); });
    for (Item& item : collection->items) {
        if (!trace.implies(trace.path, std::exchange(item.guard, kTrue))) return std::nullopt;
    }
    return collection;
}

std::optional<Collection> set_of(Trace& trace, Collection collection) {
    if (collection.kind == Kind::Set) return collection;
    std::map<Value, Node, ValueOrder> guards;
    for (const auto& [guard, item] : collection.items) {
        for (const auto& [condition, member] : trace.cases_of(trace.symbol_of(trace.diagram_of(item)))) {
            if (!is_plain(member.constant())) return std::nullopt;
            Node& known = guards[member.constant()];
            known = trace.either(known, trace.both(guard, condition));
        }
    }
    Collection set{Kind::Set};
    for (const auto& [member, guard] : guards) set.items.push_back({guard, member});
    return set;
}

Symbol symbol_of(Collection collection) {
    std::erase_if(collection.items, [](const Item& item) { return item.guard == kFalse; });
    if (!std::ranges::all_of(collection.items, is_fixed)) return Symbol(Compound{std::move(collection)});
    Value constant = empty_of(collection.kind);
    for (Item& item : collection.items) add_item(constant, item.symbol.take_constant());
    return constant;
}

Node diagram_of_collection(Trace& trace, const Collection& collection) {
    constexpr std::ptrdiff_t kMostOpenItems = 10, kMostValues = 1 << 13;
    if (std::ssize(collection.items) - std::ranges::count_if(collection.items, is_fixed) > kMostOpenItems)
        throw Unreadable();
    std::ptrdiff_t values = -std::ssize(collection.items);
    return trace.fold(collection.items, empty_of(collection.kind), [&](std::span<Value> two) {
        if (++values > kMostValues) throw Unreadable();
        add_item(two[0], std::move(two[1]));
        return std::move(two[0]);
    });
}

std::optional<Symbol> merge_collections(Trace& trace, Node condition, const Symbol& yes, const Symbol& no) {
    std::optional<Collection> a = as_collection(trace, yes);
    const std::optional<Collection> b = a ? as_collection(trace, no) : std::nullopt;
    if (!b || a->kind != b->kind) return std::nullopt;
    return symbol_of(merged(trace, condition, *std::move(a), *b));
}

std::optional<std::size_t> place_of(const Symbol& index, std::size_t size) {
    if (!index.constant().is_small()) return std::nullopt;
    const std::int64_t given = index.constant().as_small(), count = static_cast<std::int64_t>(size);
    if (given < -count || given >= count) return std::nullopt;
    return given < 0 ? given + count : given;
}

std::optional<Symbol> operate(Trace& trace, ir::Op op, const Symbols& operands) {
    using enum ir::Op;
    if (op == Not) return trace.symbol_of(trace.negation(trace.truth_of(operands[0])));
    if (op == Index || op == Slice) return subscript(trace, op, operands);
    if (std::optional<Symbol> result = operate_on_bits(trace, op, operands)) return result;
    if (operands.size() != 2) return std::nullopt;
    const Symbol &left = operands[0], &right = operands[1];
    // What may grow is kept in parts even if it is still a diagram, whose leaves would double at each step.
    if (op == Add) return concatenation(trace, left, right);
    if (op == Subtract || op == BitAnd || op == BitOr || op == BitXor) return set_operation(trace, op, left, right);
    if (!left.is_compound() && !right.is_compound()) return std::nullopt;
    const std::optional<Node> condition = condition_of(trace, op, left, right);
    return condition ? std::optional(trace.symbol_of(*condition)) : std::nullopt;
}

Symbol compute(Trace& trace, ir::Op op, const Symbol& left, const Symbol& right) {
    return trace.apply(
        {left, right}, [op](std::span<Value> two) { return vm::apply_operator(op, std::move(two[0]), two[1]); },
        [&](const Symbols& operands) { return operate(trace, op, operands); });
}

}  // namespace grundy::boards
