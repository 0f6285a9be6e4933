#include "lang/lower/rules.h"

#include <fmt/core.h>

#include "lang/lower/bounds.h"
#include "lang/lower/expressions.h"
#include "lang/lower/games.h"
#include "lang/lower/loops.h"
#include "lang/lower/slips.h"
#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

constexpr std::string_view kVerdictOrder = "put every `win`, `lose` and `draw` first; to stop later, use `end`";

bool writes_a_position(FunctionContext& function, const Node& item) {
    if (item.is(Kind::Binary)) return writes_a_position(function, item[0]);
    if (!item.is(Kind::Postfix) || !item.back().is(Kind::Call)) return false;
    const std::optional<names::TopName> callee = find_top_name(function, item[0]);
    return item[0].is(Kind::Self) || (callee && callee->is_game());
}

// With one coordinate, `move (a, b)` goes to a list.
const Node& written_coordinates(const Node& destination, std::size_t count) {
    const bool is_wrapped = count != 1 && destination.size() == 1 && destination[0].ungrouped().is(Kind::Tuple);
    return is_wrapped ? destination[0].ungrouped() : destination;
}

void check_destination(FunctionContext& function, const Node& items, std::size_t count) {
    if (items.size() == 1 && writes_a_position(function, items[0])) {
        function.fail(items[0], "`move` takes coordinates, not a position",
                      "write `move n - 1`, or `leave` for a position or a sum");
    }
    if (items.size() == count || items.find(Kind::Spread) != nullptr) return;
    function.fail(items,
                  fmt::format("`{}` has {} coordinate{}, but this move gives {}", (*function.game)[0].text, count,
                              count == 1 ? "" : "s", items.size()),
                  items.size() == 1 ? "a move gives all of them, in order; `move *xs` takes them from a list"
                                    : "a move gives all of them, in order; each other move is a rule of its own");
}

void lower_move(FunctionContext& function, const Node& rule) {
    CodeBuilder& code = function.code;
    const std::size_t count = coordinates_of(*function.game).size();
    const Node& items = written_coordinates(rule[0], count);
    check_destination(function, items, count);
    for (const Node& item : items.children) check_alternatives(function, item);
    Clauses clauses(function);
    clauses.open(rule.children);
    NextPosition next(function, clauses.skip());
    if (items.find(Kind::Spread) != nullptr) {
        const Span span = function.span(items);
        const Operand list =
            items.size() == 1 ? lower_expression(function, items[0][0]) : lower_list(function, items.children, span);
        const int first = code.add_temporaries(static_cast<int>(count) + 1);
        code.emit(Op::Unpack, span, {list}, first, static_cast<int>(count));
        for (std::size_t at = 0; at < count; ++at) next.set(at, slot_operand(first + static_cast<int>(at)), items);
    } else {
        for (std::size_t at = 0; at < count; ++at) next.set(at, lower_expression(function, items[at]), items[at]);
    }
    offer_position(function, rule, next);
    clauses.close(function.span(rule));
}

/// As NextPosition does for a `move`.
Operand with_piles_checked(FunctionContext& function, const Node& source, Operand position, Span span) {
    if (!function.rules->items.lowers_an_item(source)) return position;
    const std::span<const Node> coordinates = coordinates_of(*function.game);
    for (std::size_t at = 0; at < coordinates.size(); ++at) {
        if (!bounds_of(coordinates[at]).leaves_items_open) continue;
        position =
            compute(function.code, Op::CheckPiles, span, {position, present_coordinate(at)}, static_cast<int>(at));
    }
    return position;
}

void lower_leave(FunctionContext& function, const Node& rule) {
    const Node& destination = rule[0];
    if (destination.size() != 1) {
        function.fail(destination, "`leave` takes one position or sum",
                      "write `leave self(a) + self(b)`; `move` takes coordinates");
    }
    check_alternatives(function, destination[0]);
    if (const Node* gain = rule.find(Kind::Gain))
        function.fail(gain->back(), "`gain` stands on `take`, `multiply` or `move`, not on `leave`");
    const Span span = function.span(rule);
    note_first(function.rules->game.leave, span);
    Clauses clauses(function);
    for (const Node& clause : rule.children) {
        function.out_of_bounds = &clauses.skip();
        clauses.open({&clause, 1});
    }
    function.out_of_bounds = &clauses.skip();
    const Operand written = lower_expression(function, destination[0]);
    function.out_of_bounds = nullptr;
    const Operand position = with_piles_checked(function, destination[0], written, span);
    function.code.emit(Op::OfferLeave, span, {position, lower_label(function, rule)});
    clauses.close(span);
}

void note_verdict(FunctionContext& function, const Node& verdict) {
    RulesContext& rules = *function.rules;
    if (rules.first_move != nullptr) {
        function.fail(verdict,
                      fmt::format("a verdict must stand before the first move, which is on line {}",
                                  line_number(function.span(*rules.first_move))),
                      kVerdictOrder);
    }
    note_first(rules.game.verdict, function.span(verdict));
    if (function.loops.empty()) return;
    rules.looped_verdict = &verdict;
    rules.verdict_loop = function.loops.front()->head;
}

void note_move(FunctionContext& function, const Node& move) {
    RulesContext& rules = *function.rules;
    if (!function.loops.empty() && function.loops.front()->head == rules.verdict_loop) {
        function.fail(*rules.looped_verdict, "a verdict cannot stand in a loop that also offers moves", kVerdictOrder);
    }
    if (rules.first_move == nullptr) rules.first_move = &move;
}

void lower_ending(FunctionContext& function, const Node& rule, ir::Verdict verdict) {
    Label goes_on;
    if (rule.size() > 0) lower_branch(function, rule[0][0], false, goes_on);
    if (verdict == ir::Verdict::None) {
        function.code.emit(Op::Return, function.span(rule), {function.code.none()});
    } else {
        note_verdict(function, rule);
        function.code.emit(Op::Verdict, function.span(rule), {}, ir::kNowhere, static_cast<int>(verdict));
    }
    function.code.place(goes_on);
}

}  // namespace

void lower_rule(FunctionContext& function, const Node& rule) {
    if (function.rules == nullptr)
        function.fail(rule, "a rule stands directly in its game, not in a function inside it");
    switch (rule.kind) {
        case Kind::End: return lower_ending(function, rule, ir::Verdict::None);
        case Kind::Win: return lower_ending(function, rule, ir::Verdict::Win);
        case Kind::Lose: return lower_ending(function, rule, ir::Verdict::Lose);
        case Kind::Draw: return lower_ending(function, rule, ir::Verdict::Draw);
        case Kind::Take: lower_take(function, rule); break;
        case Kind::Multiply: lower_multiply(function, rule); break;
        case Kind::Move: lower_move(function, rule); break;
        default: lower_leave(function, rule); break;
    }
    note_move(function, rule);
}

void offer_position(FunctionContext& function, const Node& rule, NextPosition& next) {
    const Span span = function.span(rule);
    std::vector<Operand> in = next.admit(span);
    const Node* gain = rule.find(Kind::Gain);
    if (gain != nullptr) note_first(function.rules->game.gain, function.span(gain->back()));
    in.push_back(gain != nullptr ? lower_expression(function, gain->back()) : kAbsent);
    in.push_back(lower_label(function, rule));
    Label offered;
    if (const Node* again = rule.find(Kind::Again)) {
        note_first(function.rules->game.again, function.span(again->back()));
        Label turn_passes;
        lower_branch(function, again->back(), false, turn_passes);
        function.code.emit(Op::Offer, span, in, ir::kNowhere, 1);
        function.code.jump(Op::Jump, span, {}, offered);
        function.code.place(turn_passes);
    }
    function.code.emit(Op::Offer, span, std::move(in));
    function.code.place(offered);
}

Operand lower_label(FunctionContext& function, const Node& rule) {
    const Node* label = rule.find(Kind::Label);
    if (label == nullptr) return kAbsent;
    const Span span = function.span(label->back());
    note_first(function.rules->game.label, span);
    const Operand value = compute(function.code, Op::Copy, span, {function.code.none()});
    Label unwanted;
    function.code.jump(Op::SkipLabel, span, {}, unwanted);
    lower_expression(function, label->back(), value.index);
    function.code.place(unwanted);
    return value;
}

}  // namespace grundy::lower
