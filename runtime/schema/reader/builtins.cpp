// What the library's pure functions do to symbols.

#include <algorithm>

#include "runtime/automata/table.h"
#include "runtime/schema/reader/operations.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::schema {
namespace {

Symbol extreme(Op op, const std::vector<Yielded>& items) {
    if (items.empty() || !items[0].condition.is_true()) throw Unreadable();
    // A bool that wins stays a bool, and the first of equal items wins.
    if (std::ranges::any_of(items, [](const Yielded& one) { return scalar_of(one.item).is_condition(); })) {
        Symbol chosen = items[0].item;
        for (const auto& [condition, item] : std::span(items).subspan(1)) {
            const Term held = int_of(settled(chosen));
            const Term wins = op == Op::Min ? at_most(int_of(item) + 1, held) : at_most(held + 1, int_of(item));
            chosen = choose(all_of({condition, wins}), item, chosen);
        }
        return chosen;
    }
    Term best = int_of(items[0].item);
    for (const auto& [condition, item] : std::span(items).subspan(1)) {
        best = int_of(if_else(condition, make_term(op, {best, int_of(item)}), best));
    }
    return best;
}

Symbol total(Op op, const std::vector<Yielded>& items, Term (*as_int)(const Symbol&)) {
    Term sum = 0;
    for (const auto& [condition, item] : items) sum = make_term(op, {sum, if_else(condition, as_int(item), 0)});
    return sum;
}

Symbol sum_of_positions(const std::vector<Yielded>& items) {
    Positions sum;
    for (const auto& [condition, item] : items) {
        if (!condition.is_true()) throw Unreadable();
        for (Placed& part : positions_of(item)) sum.parts.push_back(std::move(part));
    }
    return Symbol::of(std::move(sum));
}

Symbol some_item_is(bool wanted, const std::vector<Yielded>& items) {
    Terms cases;
    for (const auto& [condition, item] : items) {
        cases.push_back(all_of({condition, wanted ? truth_of(item) : !truth_of(item)}));
    }
    return any_of(std::move(cases));
}

Symbol reduce_symbols(const Site& site, std::string_view builtin, const Symbols& symbols) {
    site.trace.spend(std::ssize(symbols));
    std::vector<Yielded> items;
    for (const Symbol& symbol : symbols) items.push_back({Term::truth(true), symbol});
    return apply_reduction(builtin, items);
}

Symbol sorted_list(const Symbols& items) {
    constexpr std::size_t kLongestSorted = 6;
    if (items.size() > kLongestSorted) throw Unreadable();
    Terms terms;
    for (const Symbol& item : items) terms.push_back(scalar_of(item));
    if (std::ranges::any_of(terms, &Term::is_condition)) throw Unreadable();
    sort_terms(terms);
    return list_of({terms.begin(), terms.end()});
}

Symbol list_function(const Site& site, std::string_view builtin, Symbols items) {
    if (builtin == "sorted") return sorted_list(items);
    if (builtin == "reversed") {
        std::reverse(items.begin(), items.end());
    } else if (builtin == "enumerate") {
        for (std::int64_t i = 0; i < std::ssize(items); ++i) items[i] = list_of({Value::small(i), items[i]});
    } else if (builtin != "list" && builtin != "set") {
        return reduce_symbols(site, builtin, items);
    }
    site.trace.spend(std::ssize(items) / 4);
    return list_of(std::move(items), builtin == "set");
}

/// A range stands for its list, since the reader lets code only go through it or test membership.
Symbol range_function(std::string_view builtin, Stretch range) {
    if (!range.last || (builtin != "list" && (builtin != "reversed" || range.step != Term(1)))) throw Unreadable();
    return Symbol::of(builtin == "list" ? std::move(range)
                                        : Stretch{*range.last, range.first, -1, range.dividend, range.set});
}

Symbol number_function(const Site& site, std::string_view builtin, const Symbol& number) {
    if (const auto* root = number.as<SquareRoot>()) {
        if (builtin != "floor" && builtin != "int" && builtin != "ceil") throw Unreadable();
        return builtin == "ceil" ? root->ceiling : root->floor;
    }
    if (builtin == "sqrt") return apply_square_root(site, number);
    const auto [numerator, denominator] = ratio_of(number);
    const Term floor = numerator / denominator, ceiling = (numerator + (denominator - 1)) / denominator;
    if (builtin == "floor") return floor;
    if (builtin == "ceil") return ceiling;
    if (builtin == "int") return if_else(at_least(numerator, 0), floor, ceiling);
    const Term whole = int_of(number);
    if (builtin == "abs") return make_term(Op::Abs, {whole});
    if (builtin == "is_prime") return make_term(Op::In, {whole, Term(make_primes())});
    if (builtin == "divisors") {
        site.fails_if(at_most(whole, 0));
        return Symbol::of(Stretch{1, whole, 1, whole});
    }
    if (builtin == "ctz") {
        site.fails_if(equals(whole, 0));
        return make_term(Op::BitLength, {make_term(Op::BitAnd, {whole, 0 - whole})}) - 1;
    }
    site.fails_if(at_most(whole, -1));
    if (builtin == "isqrt") return make_term(Op::Isqrt, {whole});
    if (builtin == "popcount") return make_term(Op::Popcount, {whole});
    if (builtin == "bit_length") return make_term(Op::BitLength, {whole});
    throw Unreadable();
}

Symbol zipped(const Site& site, const Symbol& left, const Symbol& right) {
    const Symbols a = items_of(left), b = items_of(right);
    Symbols pairs;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) pairs.push_back(list_of({a[i], b[i]}));
    site.trace.spend(std::ssize(pairs));
    return list_of(std::move(pairs));
}

Symbol binary_function(const Site& site, std::string_view builtin, const Symbol& a, const Symbol& b) {
    if (builtin == "gcd") return make_term(Op::Gcd, {int_of(a), int_of(b)});
    if (builtin == "pow") return apply_binary(site, ir::Op::Power, a, b);
    if (builtin == "zip") return zipped(site, a, b);
    if (builtin == "count" && is_list(a)) {
        Symbols matches;
        for (const Symbol& item : items_of(a)) matches.push_back(apply_binary(site, ir::Op::Equal, item, b));
        return reduce_symbols(site, builtin, matches);
    }
    if (builtin != "divmod") throw Unreadable();
    return list_of({apply_binary(site, ir::Op::FloorDivide, a, b), apply_binary(site, ir::Op::Modulo, a, b)});
}

/// Only a claim may run an automaton, so the shortcuts never meet one.
Symbol automaton_call(const Site& site, const Symbols& arguments) {
    if (site.trace.game != nullptr || !are_constant({arguments[0], arguments[1]})) throw Unreadable();
    const Value &system = arguments[0].constant(), &table = arguments[1].constant();
    automata::check_table(automata::numeration_of(system), table, arguments.size() - 2);
    Terms operands = {Term(system), Term(table)};
    for (const Symbol& number : std::span(arguments).subspan(2)) {
        site.fails_if(at_most(operands.emplace_back(int_of(number)), -1));
    }
    return make_term(Op::Automaton, std::move(operands));
}

}  // namespace

Symbol apply_reduction(std::string_view builtin, const std::vector<Yielded>& items) {
    if (builtin == "min" || builtin == "max") return extreme(builtin == "min" ? Op::Min : Op::Max, items);
    if (builtin == "any") return some_item_is(true, items);
    if (builtin == "all") return !truth_of(some_item_is(false, items));
    if (builtin == "count") return total(Op::Add, items, [](const Symbol& item) { return int_of(truth_of(item)); });
    if (builtin == "nim_sum") return total(Op::BitXor, items, int_of);
    if (builtin != "sum") throw Unreadable();
    return items.empty() || is_scalar(items[0].item) ? total(Op::Add, items, int_of) : sum_of_positions(items);
}

Symbol apply_builtin(const Site& site, std::string_view builtin, const Symbols& arguments) {
    const std::size_t count = arguments.size();
    const Symbol& first = arguments[0];
    if (builtin == "range" && count <= 3) {
        return apply_range(site, count == 1 ? Value::small(0) : first, arguments[count == 1 ? 0 : 1],
                           count == 3 ? arguments[2] : Symbol(), true);
    }
    if (builtin == "replaced" && count == 3) {
        const auto* list = first.as<LongList>();
        return list != nullptr ? with_element(site, *list, int_of(arguments[1]), int_of(arguments[2]))
                               : with_item(first, arguments[1], arguments[2]);
    }
    if ((builtin == "min" || builtin == "max") && count > 1) return reduce_symbols(site, builtin, arguments);
    if (builtin == "automaton" && count > 2) return automaton_call(site, arguments);
    if (count == 2) return binary_function(site, builtin, first, arguments[1]);
    if (count != 1) throw Unreadable();
    if (builtin == "str") return formatted(first, make_string(""));
    if (const auto* range = first.as<Stretch>()) return range_function(builtin, *range);
    if (const auto* list = first.as<LongList>()) {
        if (builtin == "len") return Value::small(site.trace.schema.shapes[list->coordinate].length);
        if (builtin != "list" && builtin != "enumerate") throw Unreadable();
        return builtin == "list" ? first : Symbol::of(Enumerated{*list});
    }
    if (!is_list(first)) return number_function(site, builtin, first);
    if (builtin == "len") return Value::small(std::ssize(*first.as<Items>()->base));
    return list_function(site, builtin, items_of(first));
}

}  // namespace grundy::schema
