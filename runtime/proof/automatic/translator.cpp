// The conditions. operations.cpp has the operations on ints.

#include "runtime/proof/automatic/translator.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/automata/logic.h"
#include "runtime/automata/solutions.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

using automata::Automaton;
using automata::Comparison;
using schema::Linear;

constexpr std::size_t kLargestTranslated = 200'000;
/// A constant beyond this gets a track of its own, where it costs a state for each digit rather than each value.
constexpr std::int64_t kLargestPlainBound = 128;
constexpr std::int64_t kMostBitsCompared = 1 << 12;

Term compared(const Term& number, Comparison comparison, const Term& other = 0) {
    return comparison == Comparison::Equal ? equals(number, other) : at_most(number, other);
}

/// The comparison for each branch of one of its parts.
Term by_branches(const Linear& form, Comparison comparison, const Term& part) {
    const Terms branches = branches_of(part);
    const auto with = [&](const Term& branch) {
        return compared(normalised(with_parts_replaced(form.term(), {{part, branch}})), comparison);
    };
    return if_else(branches[0], with(branches[1]), with(branches[2]));
}

/// The first unknown that passes the test, or null.
template <class Test>
const Term* unknown_that(const Linear& form, Test test) {
    const auto found = std::ranges::find_if(form.summands, test, &Linear::Summand::unknown);
    return found == form.summands.end() ? nullptr : &found->unknown;
}

bool holds_at(const Linear& form, Comparison comparison, const Integer& unknown) {
    const Integer value = form.constant + form.summands[0].coefficient * unknown;
    return comparison == Comparison::Equal ? value == 0 : value <= 0;
}

}  // namespace

Automaton Translator::translate(const Term& condition) {
    const int first_hidden = track_after({condition});
    Automaton result = truth(false);
    for (const NaturalCase& one : natural_cases(without_determined_variables(prepared(condition)), first_hidden)) {
        result = union_of(result, exists_from(first_hidden, of(one.condition), meter), meter);
    }
    return result;
}

std::optional<Point> Translator::solve(const Term& condition) {
    for (const NaturalCase& one : natural_cases(prepared(condition), 0)) {
        const std::optional<automata::Numbers> solution = first_solution(of(one.condition));
        if (!solution) continue;
        Point tracks(one.variables.size());
        for (const auto& [track, number] : *solution) tracks[track] = number;
        return values_at(one.variables, {tracks});
    }
    return std::nullopt;
}

Term Translator::prepared(const Term& condition) const {
    if (condition.size() > kLargestTranslated) throw automata::TooLarge{};
    return with_plain_digits(condition, system);
}

Automaton Translator::remembered(const Term& condition, const std::function<Automaton()>& make) {
    // A search keeps a translator for each system, and their caches share the room of one automaton.
    constexpr std::size_t kWordsPerEntry = 256, kMostTranslators = 12;
    meter.spend(kWordsPerEntry);
    if (const auto found = known_.find(condition); found != known_.end()) return found->second;
    check_stack();
    Automaton result = make();
    known_words_ += result.next.size() + kWordsPerEntry;
    if (!meter.allows(kMostTranslators * known_words_)) {
        known_.clear();
        known_words_ = 0;
    } else {
        known_.emplace(condition, result);
    }
    return result;
}

Automaton Translator::truth(bool holds) { return uniform(system, {}, holds ? 1 : 0, meter); }

int Translator::track_after(const Terms& terms) {
    std::size_t count = 0;
    for (const Term& term : terms) count = std::max(count, leaf_count(term, Op::Axis));
    return static_cast<int>(count);
}

Automaton Translator::of(const Term& condition) {
    return remembered(condition, [&] {
        switch (condition.op()) {
            case Op::Constant: return truth(condition.is_true());
            case Op::Not: return complement(of(condition[0]), meter);
            case Op::In: return of_membership(condition[0], condition[1].value());
            case Op::Equal: return of_comparison(schema::linear(condition[0] - condition[1]), Comparison::Equal);
            case Op::LessEqual:
                return of_comparison(tightened(schema::linear(condition[1] - condition[0])) * -1, Comparison::AtMost);
            default: return of_connective(condition);
        }
    });
}

Automaton Translator::of_connective(const Term& condition) {
    Terms operands(condition.operands().begin(), condition.operands().end());
    // The plain conditions often leave nothing for the others to be asked about.
    std::stable_partition(operands.begin(), operands.end(),
                          [](const Term& operand) { return !needs_a_system(operand); });
    const bool is_and = condition.op() == Op::And;
    Automaton result = of(operands[0]);
    for (const Term& operand : std::span(operands).subspan(1)) {
        if (is_and && result.is_empty()) break;
        result = is_and ? intersection(result, of(operand), meter) : union_of(result, of(operand), meter);
    }
    return result.is_empty() ? truth(false) : result;
}

Automaton Translator::of_membership(const Term& item, const Value& set) {
    if (item.op() == Op::Automaton) {
        const auto is_member = [&](std::int64_t state) { return contains(set, Value::small(state)); };
        return applied(table_in(item, is_member), numbers_read_by(item));
    }
    if (!set.is<Endless>()) {
        Terms cases;
        const Value members = to_set(set);
        for (const Value& member : set_members(members)) {
            if (!member.is_int()) throw NotAutomatic{};
            cases.push_back(equals(item, Term(member)));
        }
        return of(any_of(cases));
    }
    if (const std::optional<Term> by_sides = is_in_by_sides(item, set)) return of(*by_sides);
    const auto& endless = set.as<Endless>();
    switch (endless.shape) {
        case Endless::Shape::Fibs:
            require_system(automata::kZeckendorf);
            return applied(is_place_value(system, meter), {item});
        case Endless::Shape::Powers: {
            const Integer base(endless.ingredients()[0]);
            const std::optional<int> root = automata::root_of(base);
            if (!root) throw NotAutomatic{};
            if (!system.is_base() || automata::root_of(system.p) != root) require_system({*root, 0});
            return applied(is_power(system, base, meter), {item});
        }
        default: throw NotAutomatic{};
    }
}

Automaton Translator::of_comparison(const Linear& form, Comparison comparison) {
    const auto unknown_of = [&](Op op) {
        return unknown_that(form, [&](const Term& term) { return term.op() == op; });
    };
    const Term* const operation = unknown_that(form, [](const Term& unknown) { return unknown.op() != Op::Axis; });
    if (operation == nullptr) return of_linear(form, comparison);
    if (unknown_of(Op::Multiply) != nullptr) return of_products(form, comparison);
    if (const Term* part = unknown_that(form, has_branches)) return of(by_branches(form, comparison, *part));
    if (unknown_of(Op::BitLength) != nullptr) return of_bit_lengths(form, comparison);
    if (form.summands.size() == 1 && operation->op() == Op::Popcount) return of_count(form, comparison);
    if (form.summands.size() == 1 && operation->op() == Op::Automaton) {
        const auto passes = [&](std::int64_t state) { return holds_at(form, comparison, state); };
        return applied(table_in(*operation, passes), numbers_read_by(*operation));
    }
    const Linear rest = form.without(*operation);
    const Integer coefficient = form.coefficient(*operation);
    if (const Term* axis = unknown_of(Op::Axis);
        axis != nullptr && comparison == Comparison::Equal && rest == schema::linear(*axis) * -coefficient) {
        return of_operation(*operation, {axis->index(), false});
    }
    Automaton result = truth(false);
    for (const bool is_negative : {false, true}) {
        const Result own{track_after({form.term()}), is_negative};
        const Automaton has_value = of_operation(*operation, own);
        if (has_value.is_empty()) continue;
        const Automaton fits = of(compared((rest + schema::linear(own.value()) * coefficient).term(), comparison));
        result = union_of(result, exists_from(own.track, intersection(has_value, fits, meter), meter), meter);
    }
    return result;
}

Automaton Translator::of_linear(Linear form, Comparison comparison) {
    const auto can_go = [&](int sign) {
        return std::ranges::any_of(form.summands,
                                   [&](const Linear::Summand& one) { return one.coefficient * sign > 0; });
    };
    const bool is_order = comparison == Comparison::AtMost;
    if (form.constant > 0 && !can_go(-1)) return truth(false);
    if (!can_go(1) && (form.constant < 0 || (form.constant == 0 && (is_order || !can_go(-1))))) {
        return truth(is_order || form.constant == 0);
    }
    const int own_track = track_after({form.term()});
    Automaton constant = truth(true);
    if (form.constant > kLargestPlainBound || form.constant < -kLargestPlainBound) {
        const int sign = form.constant > 0 ? 1 : -1;
        constant = renamed(is_number(system, std::exchange(form.constant, 0) * sign, meter), {own_track}, meter);
        form.summands.push_back({Term::axis(own_track), sign});
    }
    Numbers coefficients;
    automata::Tracks tracks;
    for (const auto& [axis, coefficient] : form.summands) {
        if (!coefficient.is_small()) throw automata::TooLarge{};
        coefficients.push_back(coefficient.as_small());
        tracks.push_back(axis.index());
    }
    const Automaton relation =
        renamed(linear_relation(system, coefficients, comparison, -form.constant.as_small(), meter), tracks, meter);
    return constant.tracks.empty() ? relation : exists_from(own_track, intersection(relation, constant, meter), meter);
}

/// Once a popcount has passed the constant, counting further changes nothing.
Automaton Translator::of_count(const Linear& form, Comparison comparison) {
    require_system(automata::kBinary);
    if (form.constant > kMostBitsCompared || form.constant < -kMostBitsCompared) throw automata::TooLarge{};
    const int most = static_cast<int>(std::abs(form.constant.as_small())) + 1;
    const auto step = [&](int count, const automata::Digits& column) { return std::min(count + column[0], most); };
    const auto passes = [&](int count) { return holds_at(form, comparison, count); };
    return applied(scanner(system, 1, step, passes, meter), {form.summands[0].unknown[0]});
}

/// Bit lengths compare as the powers of 2 that they give.
Automaton Translator::of_bit_lengths(const Linear& form, Comparison comparison) {
    if (form.constant > kMostBitsCompared || form.constant < -kMostBitsCompared) throw automata::TooLarge{};
    Term left = make_term(Op::ShiftLeft, {1, std::max(form.constant, Integer(0))});
    Term right = make_term(Op::ShiftLeft, {1, std::max(-form.constant, Integer(0))});
    for (const auto& [unknown, coefficient] : form.summands) {
        Term& side = coefficient > 0 ? left : right;
        if (unknown.op() != Op::BitLength || coefficient * coefficient != 1 || !side.is_constant())
            throw NotAutomatic{};
        side = side * make_term(Op::Power, {2, unknown});
    }
    return of(compared(left, comparison, right));
}

Automaton Translator::of_products(const Linear& form, Comparison comparison) {
    const std::optional<Term> is_low = without_squares(form);
    const std::optional<Term> is_high =
        comparison == Comparison::Equal ? without_squares(form * -1) : Term::truth(true);
    if (is_low && is_high) return of(both(*is_low, *is_high));
    const Term whole = form.term();
    const Term* const part = find_part(whole, has_branches);
    if (part == nullptr) throw NotAutomatic{};
    return of(by_branches(form, comparison, *part));
}

Automaton Translator::applied(const Automaton& relation, const Terms& arguments) {
    int free_track = track_after(arguments);
    automata::Tracks tracks;
    std::vector<Automaton> definitions;
    for (const Term& argument : arguments) {
        const Term number = normalised(argument);
        tracks.push_back(number.op() == Op::Axis ? number.index() : free_track++);
        if (number.op() == Op::Axis) continue;
        definitions.push_back(of(equals(number, Term::axis(tracks.back()))));
        if (definitions.back().is_empty()) return truth(false);
    }
    automata::Tracks names;
    for (const int track : relation.tracks) names.push_back(tracks[track]);
    Automaton result = renamed(relation, names, meter);
    for (; !definitions.empty(); definitions.pop_back()) {
        result = exists_from(--free_track, intersection(result, definitions.back(), meter), meter);
    }
    return result;
}

}  // namespace grundy::proof
