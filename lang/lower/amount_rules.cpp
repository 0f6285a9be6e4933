#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lang/lower/assignments.h"
#include "lang/lower/expressions.h"
#include "lang/lower/games.h"
#include "lang/lower/loops.h"
#include "lang/lower/rules.h"
#include "lang/lower/slips.h"
#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

void check_amounts(FunctionContext& function, const Node& rule) {
    if (coordinates_of(*function.game).empty())
        function.fail(rule, "this rule needs a coordinate, and the game has none");
    const Node& amounts = rule.find(Kind::Amounts)->back();
    const bool has_bar = amounts.is(Kind::Binary) && amounts[1].text == "|" && amounts[2].is(Kind::Number);
    if ((amounts.is(Kind::Or) || amounts.is(Kind::And) || has_bar) && amounts[0].is(Kind::Number)) {
        function.fail(
            amounts,
            has_bar ? "`|` does not make a set of these amounts" : "`and` and `or` do not make a set of amounts",
            "write them as a set: `{1, 2}`");
    }
    check_alternatives(function, amounts);
    const Node* name = rule.find(Kind::AmountName);
    const std::optional<Local> hidden = name != nullptr ? find_local(function, name->back()) : std::nullopt;
    if (hidden && hidden->role != Local::Role::Variable) {
        function.fail(name->back(), fmt::format("the amount cannot be named `{}`, which is in use", name->back().text),
                      "the name before `in` is a new one; a pile is chosen with `from`: `take t in S from a`");
    }
}

// Opens the loop over the amounts up to `most`, and passes over those that fail the `if`.
Operand open_amounts(FunctionContext& function, const Node& rule, Clauses& clauses, Operand most) {
    const Node& amounts = rule.find(Kind::Amounts)->back();
    const Node* name = rule.find(Kind::AmountName);
    const int amount = clauses.open_values(Op::BeginAmounts, {lower_expression(function, amounts), most},
                                           name != nullptr ? &name->back() : nullptr, function.span(amounts));
    clauses.open(rule.children);
    return slot_operand(amount);
}

// For `any xs` this opens a loop over the indices.
Place open_pile(FunctionContext& function, const Node& pile, Clauses& clauses) {
    const Node& target = pile.is(Kind::AnyElement) ? pile[0] : pile;
    Place place{coordinate_of(function, target), lower_keys(function, target)};
    if (!pile.is(Kind::AnyElement)) return place;
    CodeBuilder& code = function.code;
    const Span span = function.span(pile);
    const Operand list = load_element(code, present_coordinate(place.coordinate), place.keys, span);
    const Operand indices = compute(code, Op::MakeRange, span,
                                    {code.integer(0), call_library(function, "len", list, span), code.integer(1)}, 1);
    place.keys.push_back(slot_operand(clauses.open_values(Op::BeginEach, {indices}, nullptr, span)));
    return place;
}

Operand smallest_pile(CodeBuilder& code, const std::vector<Place>& piles, Span span) {
    const auto size_of = [&](const Place& pile) {
        return load_element(code, present_coordinate(pile.coordinate), pile.keys, span);
    };
    if (piles.size() == 1) return size_of(piles[0]);
    const Operand smallest = compute(code, Op::Copy, span, {size_of(piles[0])});
    for (const Place& pile : std::span(piles).subspan(1)) {
        const TemporaryScope temporaries(code);
        const Operand size = size_of(pile);
        Label larger;
        code.jump(Op::JumpIfFalse, span, {compute(code, Op::Less, span, {size, smallest})}, larger);
        code.emit(Op::Copy, span, {size}, smallest.index);
        code.place(larger);
    }
    return smallest;
}

void offer_split(FunctionContext& function, const Node& rule, const Node& split, Operand rest) {
    note_first(function.rules->game.split, function.span(split[0]));
    const Operand counts = lower_expression(function, split[0]);
    function.code.emit(Op::OfferSplit, function.span(rule), {rest, counts, lower_label(function, rule)}, ir::kNowhere,
                       split.find(Kind::Unequal) != nullptr);
}

void check_split(const FunctionContext& function, const Node& rule, const Node& split, const Place& pile) {
    if (coordinates_of(*function.game).size() != 1 || !pile.keys.empty()) {
        function.fail(split[0], "`split` is for games whose one coordinate is a pile",
                      "write the parts with `leave self(...) + self(...)`");
    }
    if (const Node* gain = rule.find(Kind::Gain)) {
        function.fail(gain->back(), "`gain` cannot stand beside `split`, because scored games do not add up as sums");
    }
}

// `piles` is one alternative of the `from`; empty for the first coordinate.
void lower_taking(FunctionContext& function, const Node& rule, std::span<const Node> piles) {
    const Span span = function.span(rule);
    Clauses clauses(function);
    std::vector<Place> places(piles.empty() ? 1 : 0);
    for (const Node& pile : piles) {
        const Place place = open_pile(function, pile, clauses);
        if (place.keys.empty() && std::any_of(places.begin(), places.end(), [&](const Place& other) {
                return other.coordinate == place.coordinate;
            })) {
            function.fail(pile, fmt::format("`{}` is taken from twice", pile.text));
        }
        places.push_back(place);
    }
    const Operand amount = open_amounts(function, rule, clauses, smallest_pile(function.code, places, span));
    NextPosition next(function, clauses.skip());
    for (const Place& place : places) {
        // `xs[i] and xs[j]` may be one element, which need not hold twice the amount.
        const auto shares_a_list = [&](const Place& other) { return other.coordinate == place.coordinate; };
        if (std::any_of(std::as_const(places).data(), &place, shares_a_list)) next.watch(place, span);
        next.change(place, Op::Subtract, amount, span);
    }
    const Node* then = rule.find(Kind::Then);
    if (then != nullptr) next.apply(*then);
    if (const Node* split = rule.find(Kind::Split)) {
        check_split(function, rule, *split, places[0]);
        offer_split(function, rule, *split, next.admit_rest(span));
    } else {
        offer_position(function, rule, next);
    }
    clauses.close(span);
}

}  // namespace

void lower_take(FunctionContext& function, const Node& rule) {
    check_amounts(function, rule);
    const Node* from = rule.find(Kind::From);
    if (from == nullptr) return lower_taking(function, rule, {});
    for (const Node& together : from->children) lower_taking(function, rule, together.children);
}

void lower_multiply(FunctionContext& function, const Node& rule) {
    check_amounts(function, rule);
    const Span span = function.span(rule);
    Clauses clauses(function);
    const Operand factor = open_amounts(function, rule, clauses, kAbsent);
    NextPosition next(function, clauses.skip());
    next.change({}, Op::Multiply, factor, span);
    if (const Node* then = rule.find(Kind::Then)) next.apply(*then);
    offer_position(function, rule, next);
    clauses.close(span);
}

}  // namespace grundy::lower
