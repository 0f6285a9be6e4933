#include "runtime/schema/reader/symbol.h"

#include <algorithm>

#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/games/sum.h"

namespace grundy::schema {

Symbol::Symbol(const Term& term) {
    constexpr std::size_t kLargestTerm = 20'000;
    if (term.size() > kLargestTerm) throw Unreadable();
    if (term.is_constant()) {
        constant_ = term.value();
    } else {
        form_ = std::make_shared<const Form>(Form{term});
    }
}

bool is_scalar(const Symbol& symbol) {
    return symbol.as<Term>() != nullptr || symbol.constant().is_int() || symbol.constant().is_bool();
}

bool is_list(const Symbol& symbol) {
    const auto* items = symbol.as<Items>();
    return items != nullptr ? !items->is_set : symbol.constant().is<List>();
}

bool are_constant(const Symbols& symbols) { return std::ranges::all_of(symbols, &Symbol::is_constant); }

bool holds_only_ints(const Value& collection) {
    bool all_ints = true;
    for_each_item(collection, [&](const Value& item) { return all_ints = item.is_int(); });
    return all_ints;
}

Symbol list_of(Symbols items, bool is_set) {
    if (!are_constant(items)) return Symbol::of(Items{std::make_shared<const Symbols>(std::move(items)), {}, is_set});
    std::vector<Value> values;
    values.reserve(items.size());
    for (Symbol& item : items) values.push_back(item.take_constant());
    return is_set ? make_set(values) : make_list(values);
}

Symbol choose(const Term& condition, Symbol yes, Symbol no) {
    constexpr int kDeepestChoice = 64;
    if (yes.is_same(no)) return yes;
    const auto depth_of = [](const Symbol& symbol) { return symbol.as<Choice>() ? symbol.as<Choice>()->depth : 0; };
    const int depth = 1 + std::max(depth_of(yes), depth_of(no));
    if (depth > kDeepestChoice) return Symbol::of(Untracked{});
    return Symbol::of(Choice{condition, std::move(yes), std::move(no), depth});
}

namespace {

/// `room` bounds the work, since nested Choices share their branches.
std::optional<Term> choice_as_term(const Symbol& symbol, bool keeps_types, int& room) {
    if (--room < 0) throw Unreadable();
    if (is_scalar(symbol)) return scalar_of(symbol);
    const auto* choice = symbol.as<Choice>();
    const auto yes = choice != nullptr ? choice_as_term(choice->yes, keeps_types, room) : std::nullopt;
    const auto no = yes ? choice_as_term(choice->no, keeps_types, room) : std::nullopt;
    if (!yes || !no || (keeps_types && yes->is_condition() != no->is_condition())) return std::nullopt;
    if (yes->is_condition() && no->is_condition()) return if_else(choice->condition, *yes, *no);
    return if_else(choice->condition, int_of(*yes), int_of(*no));
}

/// The place that a constant index means in a list of this size.
std::size_t offset_of(const Symbol& index, std::size_t size) {
    if (!index.constant().is_small()) throw Unreadable();
    const std::int64_t given = index.constant().as_small();
    const auto offset = static_cast<std::size_t>(given) + (given < 0 ? size : 0);
    if (offset >= size) fail("the index is out of range");
    return offset;
}

}  // namespace

Symbol settled(const Symbol& symbol, bool keeps_types) {
    int room = 1000;
    const auto term = symbol.as<Choice>() != nullptr ? choice_as_term(symbol, keeps_types, room) : std::nullopt;
    return term ? Symbol(*term) : symbol;
}

Term scalar_of(const Symbol& symbol) {
    if (!is_scalar(symbol)) throw Unreadable();
    return symbol.is_constant() ? Term(symbol.constant()) : *symbol.as<Term>();
}

Term int_of(const Symbol& symbol) {
    const Term term = scalar_of(symbol);
    return term.is_condition() ? if_else(term, 1, 0) : term;
}

Ratio ratio_of(const Symbol& symbol) {
    if (const auto* ratio = symbol.as<Ratio>()) return *ratio;
    if (symbol.constant().kind() != Kind::Rational) return {int_of(symbol), 1};
    return {Term(numerator_of(symbol.constant())), Integer(denominator_of(symbol.constant()))};
}

Term truth_of(const Symbol& symbol) {
    if (symbol.is_constant()) return Term::truth(is_true(symbol.constant()));
    if (const auto* items = symbol.as<Items>()) return Term::truth(!items->base->empty());
    const Term term = scalar_of(symbol);
    return term.is_condition() ? term : !equals(term, 0);
}

Symbols items_of(const Symbol& symbol) {
    if (const auto* list = symbol.as<Items>(); list != nullptr && !list->is_set) {
        Symbols items = *list->base;
        for (const auto& [offset, item] : list->edits) items[offset] = item;
        return items;
    }
    const Value& value = symbol.constant();
    if (!symbol.is_constant() || is_endless(value) || value.kind() == Kind::Generator) throw Unreadable();
    if (Integer(length(value)) > kMostItems) throw Unreadable();
    Symbols items;
    for_each_item(value, [&](const Value& item) {
        items.emplace_back(item);
        return true;
    });
    return items;
}

std::vector<Placed> positions_of(const Symbol& symbol) {
    if (const auto* positions = symbol.as<Positions>()) return positions->parts;
    const Value& value = symbol.constant();
    if (value.is_small() && value.as_small() == 0) return {};
    if ((!value.is<Position>() && !value.is<Sum>()) || has_counts(value)) throw Unreadable();
    std::vector<Placed> parts;
    for (const Value& part : parts_of(value)) {
        const Values coordinates = part.as<Position>().coordinates();
        parts.push_back({part.as<Position>().game_value, {coordinates.begin(), coordinates.end()}});
    }
    return parts;
}

const Symbol& item_at(const Items& list, const Symbol& index) {
    if (list.is_set) throw Unreadable();
    const std::size_t offset = offset_of(index, list.base->size());
    const auto edit =
        std::find_if(list.edits.rbegin(), list.edits.rend(), [&](const auto& one) { return one.first == offset; });
    return edit != list.edits.rend() ? edit->second : (*list.base)[offset];
}

Symbol with_item(const Symbol& list, const Symbol& index, Symbol item) {
    constexpr std::size_t kMostEdits = 8;
    if (!is_list(list)) throw Unreadable();
    if (const auto* known = list.as<Items>(); known != nullptr && known->edits.size() < kMostEdits) {
        Items edited = *known;
        edited.edits.emplace_back(offset_of(index, known->base->size()), std::move(item));
        return Symbol::of(std::move(edited));
    }
    Symbols items = items_of(list);
    items[offset_of(index, items.size())] = std::move(item);
    return list_of(std::move(items));
}

}  // namespace grundy::schema
