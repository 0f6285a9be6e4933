#include "runtime/proof/check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/fail.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/games.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {

Report ClaimTester::test(const Value& position) const {
    const std::vector<Value> arguments = arena_.arguments_at(position);
    const Value truth = arena_.truth_at(position);
    Value claimed;
    try {
        claimed = arena_.machine.call(function_, arguments);
    } catch (Error& error) {
        if (error.failure == Failure::Runtime) {
            error.diagnostic.notes.push_back("the claim was being tested at " + brief(position));
        }
        throw;
    }
    const Question::Kind kind = arena_.question().kind;
    const std::string_view word = claim_word(kind);
    if (!is_number(claimed)) {
        fail(fmt::format("the claim gives {} at {}", described(claimed), brief(position)),
             kind == Question::Outcome ? "`losing` must give true for a P position, and false for any other"
                                       : fmt::format("`{}` must give the position's value, a number", word));
    }
    const bool is_losing = is_true(truth);
    if (kind == Question::Outcome ? is_true(claimed) == is_losing : equal(claimed, truth)) return {Status::Checked};
    const std::string reason =
        kind == Question::Outcome
            ? fmt::format("{} is {}a P position, but the claim says that it is{}", brief(position),
                          is_losing ? "" : "not ", is_losing ? " not" : "")
            : fmt::format("{}({}) is {}, but the claim gives {}", word, brief(position), brief(truth), brief(claimed));
    return {Status::Refuted, {reason}, position};
}

Report ClaimTester::test_points(const Box& box, std::size_t& count) const {
    const Progress progress([&] { return fmt::format("checking a claim: {} positions so far", count); });
    Numbers point = low_corner(box);
    for (bool goes_on = std::all_of(box.begin(), box.end(), [](const Side& side) { return side.length() > 0; });
         goes_on; goes_on = next_point(box, point)) {
        poll_budget();
        const std::optional<Value> position = arena_.position_at({point.begin(), point.end()});
        if (!position) continue;
        if (Report report = test(*position); report.status == Status::Refuted) return report;
        ++count;
    }
    return {};
}

Report ClaimTester::test_box(const Box& box) const {
    std::size_t count = 0, at_defaults = 0;
    // No point stands for a default that could not be followed, so such positions are written without it.
    const std::size_t first = std::max(arena_.sentinels().uncovered().value_or(box.size()),
                                       arena_.parameter_count() + arena_.required_coordinates());
    for (std::size_t given = first; given < box.size(); ++given) {
        const Box shorter(box.begin(), box.begin() + static_cast<std::ptrdiff_t>(given));
        if (Report report = test_points(shorter, at_defaults); report.status == Status::Refuted) return report;
    }
    Report report = test_points(box, count);
    if (report.status == Status::Refuted || count == 0) return report;
    const std::string more = at_defaults == 0 ? "" : fmt::format(", and of {} that take defaults", at_defaults);
    return {Status::Checked, {"true of " + arena_.describe(box, count) + more}};
}

Value given_position(const Arena& arena, const Value& item) {
    const Game& game = arena.game();
    const bool is_coordinate = (item.kind() == Kind::List || item.kind() == Kind::String) && !game.is_family &&
                               arena.required_coordinates() == 1;
    const Value position = is_coordinate ? arena.machine.call(Value::share(&game), {&item, 1})
                                         : as_played_in(game, arena.solver.to_position(item));
    const Value& inner = position.is<Misere>() ? position.as<Misere>().inner : position;
    const Value own = !inner.is<Position>() ? Value::none()
                      : game.has_turn()     ? Value::share(&inner.as<Position>().game())
                                            : vm::original_of(inner.as<Position>().game());
    const bool belongs = !own.is_none() && (game.is_family ? own.as<Game>().signature == game.signature
                                                           : equal(own, Value::share(&game)));
    const bool is_misere = arena.question().play == Play::Misere;
    if (!belongs || (position.is<Misere>() && !is_misere)) {
        fail(fmt::format("{} is not a position of {}", brief(as_written(position)), brief(Value::share(&game))),
             "`positions` must hold positions of the game that the claim is about");
    }
    const Value bare = make_position(own.as<Game>(), inner.as<Position>().coordinates());
    return is_misere ? make_misere(bare) : bare;
}

Report ClaimTester::test_positions(const Value& positions) const {
    std::size_t count = 0;
    Report least_failure;
    for_each_item(positions, [&](const Value& item) {
        const Value position = given_position(arena_, item);
        ++count;
        if (least_failure.status == Status::Refuted && compare(position, least_failure.counterexample) >= 0)
            return true;
        if (Report report = test(position); report.status == Status::Refuted) least_failure = std::move(report);
        return true;
    });
    if (count == 0 || least_failure.status == Status::Refuted) return least_failure;
    return {Status::Checked,
            {count == 1 ? "true of the position given" : fmt::format("true of all {} positions given", count)}};
}

}  // namespace grundy::proof
