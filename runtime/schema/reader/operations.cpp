#include "runtime/schema/reader/operations.h"

#include <algorithm>

#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/operations.h"

namespace grundy::schema {
namespace {

Op arithmetic_op(ir::Op op) {
    switch (op) {
        case ir::Op::Add: return Op::Add;
        case ir::Op::Subtract: return Op::Subtract;
        case ir::Op::Multiply: return Op::Multiply;
        case ir::Op::FloorDivide: return Op::FloorDivide;
        case ir::Op::Modulo: return Op::Modulo;
        case ir::Op::Power: return Op::Power;
        case ir::Op::BitAnd: return Op::BitAnd;
        case ir::Op::BitOr: return Op::BitOr;
        case ir::Op::BitXor: return Op::BitXor;
        case ir::Op::ShiftLeft: return Op::ShiftLeft;
        case ir::Op::ShiftRight: return Op::ShiftRight;
        default: throw Unreadable();
    }
}

bool is_ratio(const Symbol& symbol) {
    return symbol.as<Ratio>() != nullptr || symbol.constant().kind() == Kind::Rational;
}

/// Two ints in the same order as two numbers.
std::pair<Term, Term> over_one_denominator(const Symbol& left, const Symbol& right) {
    if (!is_ratio(left) && !is_ratio(right)) return {int_of(left), int_of(right)};
    const Ratio a = ratio_of(left), b = ratio_of(right);
    return {a.numerator * b.denominator, b.numerator * a.denominator};
}

Term equality(const Site& site, const Symbol& left, const Symbol& right) {
    if (left.is_constant() && right.is_constant()) return Term::truth(equal(left.constant(), right.constant()));
    if (left.constant().is_none() || right.constant().is_none()) return Term::truth(false);
    if (!is_list(left) || !is_list(right)) {
        const auto [a, b] = over_one_denominator(left, right);
        return equals(a, b);
    }
    const Symbols a = items_of(left), b = items_of(right);
    if (a.size() != b.size()) return Term::truth(false);
    site.trace.spend(std::ssize(a));
    Terms equations;
    for (std::size_t i = 0; i < a.size(); ++i) equations.push_back(equality(site, a[i], b[i]));
    return all_of(std::move(equations));
}

Term order(const Symbol& left, const Symbol& right, bool is_strict) {
    if (const auto* root = left.as<SquareRoot>())
        return at_most(is_strict ? root->floor + 1 : root->ceiling, int_of(right));
    if (const auto* root = right.as<SquareRoot>())
        return at_most(int_of(left), is_strict ? root->ceiling - 1 : root->floor);
    const auto [a, b] = over_one_denominator(left, right);
    return at_most(is_strict ? a + 1 : a, b);
}

/// Whether a pair is in a long table of pairs, each of which is coded as one int. It gives nothing for any other test.
std::optional<Term> pair_membership(const Symbol& item, const Value& table) {
    constexpr std::size_t kFewPairs = 8;
    if (!is_list(item) || (!table.is<List>() && table.kind() != Kind::Set)) return std::nullopt;
    const Symbols pair = items_of(item);
    const Values members = table.is<List>() ? table.as<List>().items() : set_members(table);
    if (members.size() <= kFewPairs || pair.size() != 2 || !std::ranges::all_of(pair, is_scalar)) return std::nullopt;
    std::vector<Value> firsts, seconds, codes;
    for (const Value& member : members) {
        if (!member.is<List>() || member.as<List>().items().size() != 2 || !holds_only_ints(member))
            return std::nullopt;
        firsts.push_back(member.as<List>().items()[0]);
        seconds.push_back(member.as<List>().items()[1]);
    }
    const auto [least, most] = std::ranges::minmax(seconds, ValueOrder());
    const Integer width = Integer(most) - Integer(least) + 1;
    for (std::size_t i = 0; i < members.size(); ++i)
        codes.push_back((Integer(firsts[i]) * width + Integer(seconds[i])).value());
    const Term first = int_of(pair[0]), second = int_of(pair[1]);
    const auto is_in = [](const Term& term, std::vector<Value>& set) {
        return make_term(Op::In, {term, Term(make_set(set))});
    };
    // The tests of each half alone tell theorems which numbers are special.
    return all_of({is_in(first, firsts), is_in_range(second, Term(least), Term(most), 1),
                   is_in(width * first + second, codes), is_in(second, seconds)});
}

Term membership(const Site& site, const Symbol& item, const Symbol& container) {
    const Value& set = container.constant();
    if (const auto* range = container.as<Stretch>()) {
        const Term is_within = is_in_range(int_of(item), range->first, range->last, range->step);
        if (range->set) return all_of({is_within, make_term(Op::In, {int_of(item), *range->set})});
        return range->dividend ? all_of({is_within, equals(*range->dividend % int_of(item), 0)}) : is_within;
    }
    if (set.is<Range>() || set.kind() == Kind::Endless) return make_term(Op::In, {int_of(item), Term(set)});
    if (!is_list(container) && set.kind() != Kind::Set && container.as<Items>() == nullptr) throw Unreadable();
    if (container.is_constant() && is_scalar(item) && holds_only_ints(set)) {
        return make_term(Op::In, {int_of(item), Term(to_set(set))});
    }
    if (std::optional<Term> is_listed = pair_membership(item, set)) return *std::move(is_listed);
    const auto* symbolic = container.as<Items>();
    Terms equations;
    for (const Symbol& member : symbolic != nullptr && symbolic->is_set ? *symbolic->base : items_of(container)) {
        site.trace.spend();
        equations.push_back(equality(site, item, member));
    }
    return any_of(std::move(equations));
}

Symbol quotient(const Symbol& left, const Symbol& right) {
    if (!right.is_constant()) throw Unreadable();
    const Ratio a = ratio_of(left), b = ratio_of(divide(Value::small(1), right.constant()));
    return Symbol::of(Ratio{a.numerator * b.numerator, a.denominator * b.denominator});
}

Symbol ratio_arithmetic(Op op, const Symbol& left, const Symbol& right) {
    const Ratio a = ratio_of(left), b = ratio_of(right);
    const Integer denominator = a.denominator * b.denominator;
    if (op == Op::Multiply) return Symbol::of(Ratio{a.numerator * b.numerator, denominator});
    if (op != Op::Add && op != Op::Subtract) throw Unreadable();
    const auto [first, second] = over_one_denominator(left, right);
    return Symbol::of(Ratio{make_term(op, {first, second}), denominator});
}

template <class Item>
std::vector<Item> concatenated(const Site& site, std::vector<Item> first, const std::vector<Item>& second) {
    site.trace.spend(std::ssize(first) / 4 + std::ssize(second) / 4);
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// As in `powers(2) & (1..n)`, which is how a loop goes through an endless set. Nothing for any other operands.
std::optional<Symbol> members_in_range(const Symbol& set, const Symbol& source) {
    const auto* range = source.as<Stretch>();
    const Value& members = set.constant();
    if (range == nullptr || !range->last || range->step != Term(1) || range->dividend || range->set)
        return std::nullopt;
    // A `sequence` may fail at any member, and the shapes after it may hold one.
    if (!members.is<Endless>() || members.as<Endless>().shape >= Endless::Shape::Sequence) return std::nullopt;
    return Symbol::of(Stretch{range->first, range->last, 1, std::nullopt, Term(members)});
}

Symbol arithmetic(const Site& site, Op op, const Symbol& left, const Symbol& right) {
    if (op == Op::Add && is_list(left) && is_list(right)) {
        return list_of(concatenated(site, items_of(left), items_of(right)));
    }
    if (op == Op::Add && (left.as<Positions>() != nullptr || right.as<Positions>() != nullptr)) {
        return Symbol::of(Positions{concatenated(site, positions_of(left), positions_of(right))});
    }
    if (op == Op::Add && (left.as<Phrase>() != nullptr || right.as<Phrase>() != nullptr))
        return joined_text({left, right});
    if (op == Op::Power && is_number(right.constant()) && equal(right.constant(), make_float(0.5)))
        return apply_square_root(site, left);
    if (op == Op::BitAnd) {
        if (std::optional<Symbol> members = members_in_range(left, right)) return *std::move(members);
        if (std::optional<Symbol> members = members_in_range(right, left)) return *std::move(members);
    }
    if (is_ratio(left) || is_ratio(right)) return ratio_arithmetic(op, left, right);
    const Term a = int_of(left), b = int_of(right);
    if (op == Op::FloorDivide || op == Op::Modulo) site.fails_if(equals(b, 0));
    if (op == Op::Power || op == Op::ShiftLeft || op == Op::ShiftRight) site.fails_if(at_most(b, -1));
    const bool gives_bool = (op == Op::BitAnd || op == Op::BitOr || op == Op::BitXor) &&
                            scalar_of(left).is_condition() && scalar_of(right).is_condition();
    return gives_bool ? !equals(make_term(op, {a, b}), 0) : make_term(op, {a, b});
}

/// A slice that leaves out the first or the last of all the divisors of a number.
Symbol proper_divisors(Stretch all, const Symbol& begin, const Symbol& end, const Symbol& step) {
    const auto leaves_out = [](const Symbol& bound, std::int64_t index) {
        if (!bound.is_unset() && !bound.is_same(Value::small(index))) throw Unreadable();
        return bound.is_unset() ? 0 : 1;
    };
    if (!all.dividend || all.first != Term(1) || all.last != all.dividend || all.step != Term(1) || !step.is_unset())
        throw Unreadable();
    all.first = 1 + leaves_out(begin, 1);
    all.last = *all.dividend - leaves_out(end, -1);
    return Symbol::of(std::move(all));
}

}  // namespace

Symbol apply_unary(ir::Op op, const Symbol& operand) {
    const Value& value = operand.constant();
    if (op == ir::Op::Not) return !truth_of(operand);
    if (op == ir::Op::IsNegative) return order(operand, Value::small(0), true);
    if (op == ir::Op::Negate) return operand.is_constant() ? Symbol(negate(value)) : 0 - int_of(operand);
    if (op == ir::Op::Invert) return operand.is_constant() ? Symbol(invert(value)) : -1 - int_of(operand);
    return operand.is_constant() ? Symbol(unary_plus(value)) : int_of(operand);
}

Symbol apply_binary(const Site& site, ir::Op op, const Symbol& left, const Symbol& right) {
    if (left.constant().is<Game>() || right.constant().is<Game>()) throw Unreadable();
    if (left.is_constant() && right.is_constant()) return vm::apply_operator(op, left.constant(), right.constant());
    switch (op) {
        case ir::Op::Equal: return equality(site, left, right);
        case ir::Op::NotEqual: return !equality(site, left, right);
        case ir::Op::Less: return order(left, right, true);
        case ir::Op::LessEqual: return order(left, right, false);
        case ir::Op::Greater: return order(right, left, true);
        case ir::Op::GreaterEqual: return order(right, left, false);
        case ir::Op::In: return membership(site, left, right);
        case ir::Op::NotIn: return !membership(site, left, right);
        case ir::Op::Divide: return quotient(left, right);
        default: return arithmetic(site, arithmetic_op(op), left, right);
    }
}

Symbol apply_square_root(const Site& site, const Symbol& number) {
    // Below this, a root that is not whole lies several units in the last place away from any int.
    constexpr std::int64_t kFirstInexact = std::int64_t{1} << 50;
    const Term square = int_of(number);
    site.fails_if(at_most(square, -1));
    site.fails_if(at_least(square, kFirstInexact));
    const Term ceiling = if_else(at_most(square, 0), 0, make_term(Op::Isqrt, {square - 1}) + 1);
    return Symbol::of(SquareRoot{make_term(Op::Isqrt, {square}), ceiling});
}

Symbol apply_index(const Site& site, const Symbol& container, const Symbol& key) {
    if (const auto* list = container.as<LongList>()) return element_of(site, *list, int_of(key));
    if (const auto* list = container.as<Items>()) return item_at(*list, key);
    const Value& table = container.constant();
    if (container.is_constant() && key.is_constant()) return index(table, key.constant());
    // A loop over the indexes of a table is better unrolled, unless it also runs over a long list.
    const Term offset = int_of(key);
    if (offset.uses(Op::Variable) && !has_indexed_list(site.trace.schema)) throw Unreadable();
    if (!table.is<List>() || !holds_only_ints(table)) throw Unreadable();
    const Integer size(length(table));
    site.fails_if(!is_in_range(offset, -size, size - 1, 1));
    return make_term(Op::Index, {Term(table), offset});
}

Symbol apply_slice(const Symbol& container, const Symbol& begin, const Symbol& end, const Symbol& step) {
    if (!are_constant({begin, end, step})) throw Unreadable();
    const auto cut = [&](const Value& whole) {
        return slice(whole, begin.constant(), end.constant(), step.constant());
    };
    if (container.is_constant()) return cut(container.constant());
    if (const auto* range = container.as<Stretch>()) return proper_divisors(*range, begin, end, step);
    const Symbols items = items_of(container);
    const Value offsets = make_range(Value::small(0), Value::small(std::ssize(items)), Value::small(1), true);
    const Value kept_offsets = cut(to_list(offsets));
    Symbols kept;
    for (const Value& offset : kept_offsets.as<List>().items()) kept.push_back(items[offset.as_small()]);
    return list_of(std::move(kept));
}

Symbol apply_range(const Site& site, const Symbol& first, const Symbol& end, const Symbol& step, bool excludes_end) {
    if (step.is_unset()) return apply_range(site, first, end, Value::small(1), excludes_end);
    if (are_constant({first, end, step})) {
        return make_range(first.constant(), end.constant(), step.constant(), excludes_end);
    }
    Stretch range{int_of(first), std::nullopt, int_of(step)};
    const bool descends = at_most(range.step, -1).is_true();
    if (descends && end.is_unset()) throw Unreadable();
    if (!descends) site.fails_if(at_most(range.step, 0));
    if (!end.is_unset()) range.last = int_of(end) + (!excludes_end ? 0 : descends ? 1 : -1);
    return Symbol::of(std::move(range));
}

Symbol apply_update(const Site& site, const Symbol& container, std::span<const Symbol> keys, ir::Op combine,
                    const Symbol& value) {
    if (keys.empty() && combine == ir::Op::Slice) {
        const Symbols bounds = items_of(value);
        return apply_slice(container, bounds[0], bounds[1], bounds[2]);
    }
    if (keys.empty()) return combine == ir::Op::Copy ? value : apply_binary(site, combine, container, value);
    const bool is_replaced = keys.size() == 1 && combine == ir::Op::Copy;
    Symbol item = is_replaced
                      ? value
                      : apply_update(site, apply_index(site, container, keys[0]), keys.subspan(1), combine, value);
    if (const auto* list = container.as<LongList>()) return with_element(site, *list, int_of(keys[0]), int_of(item));
    if (!are_constant({container, keys[0], item})) return with_item(container, keys[0], std::move(item));
    Value changed = container.constant();
    element(changed, keys[0].constant(), true) = item.constant();
    return changed;
}

Symbol formatted(const Symbol& value, const Symbol& format) {
    if (!format.is_constant()) throw Unreadable();
    const std::string spec(string_text(format.constant()));
    if (value.is_constant()) return make_string(format_value(value.constant(), spec));
    // A format that fails for some ints would be a hazard.
    if (!spec.empty()) throw Unreadable();
    return value.as<Phrase>() != nullptr ? value : Symbol::of(Phrase{{scalar_of(value)}});
}

Symbol joined_text(const Symbols& strings) {
    Phrase whole;
    std::string text;
    for (const Symbol& string : strings) {
        if (const auto* phrase = string.as<Phrase>()) {
            whole.pieces.insert(whole.pieces.end(), phrase->pieces.begin(), phrase->pieces.end());
            continue;
        }
        if (string.constant().kind() != Kind::String) throw Unreadable();
        whole.pieces.emplace_back(string.constant());
        text += string_text(string.constant());
    }
    return are_constant(strings) ? Symbol(make_string(text)) : Symbol::of(std::move(whole));
}

}  // namespace grundy::schema
