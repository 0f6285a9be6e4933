#include "stdlib/explore/moves.h"

#include <algorithm>

#include "base/text.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/games/sides.h"
#include "stdlib/explore/survey.h"

namespace grundy::explore {

bool is_scored(const Value& position) {
    const Value& played = position.is<ToMove>() ? position.as<ToMove>().inner : position;
    return played.is<Position>() && has_gain(played.as<Position>().game());
}

bool has_more_moves_than(Solver& solver, const Value& position, std::size_t count) {
    std::size_t seen = 0;
    solver.for_each_move(position, [&](const Value& /*move*/, const Value& /*gain*/) { return ++seen <= count; });
    return seen > count;
}

Value gain_of(Solver& solver, const Value& move) {
    Value best;  // None, which sorts before every number.
    solver.for_each_move(move.as<Move>().whole, [&](const Value& other, const Value& gain) {
        if (equal(other, move)) best = std::max(best, gain, ValueOrder());
        return true;
    });
    return best;
}

std::string label_text(const Value& move) {
    constexpr std::size_t kLongestLabel = 60;
    const Value& label = move.as<Move>().label;
    if (label.is_none()) return {};
    const bool is_short_text = label.kind() == Kind::String && character_count(string_text(label)) <= kLongestLabel;
    return is_short_text ? printable(string_text(label)) : caption_of(label, kLongestLabel);
}

namespace {

template <class Test>
Value first_move_that(Solver& solver, const Value& position, Test passes) {
    Value found;
    solver.for_each_move(position, [&](const Value& move, const Value& /*gain*/) {
        if (passes(move.as<Move>())) found = move;
        return found.is_none();
    });
    return found;
}

}  // namespace

Value perfect_move(Solver& solver, const Value& position, const Value& seen) {
    constexpr std::int64_t kEffort = 300'000;
    if (is_scored(position)) return solver.best_moves(position).front();
    const Outcome outcome = solver.outcome(position);
    if (outcome == Outcome::D) {
        return first_move_that(solver, position,
                               [&](const Move& move) { return solver.outcome(move.result()) == Outcome::D; });
    }
    Value move;
    const auto follow_best_line = [&] { move = solver.best_line(position).front(); };
    if (!has_more_moves_than(solver, position, kEffort) && solver.within_effort(kEffort, follow_best_line)) return move;
    if (outcome == Outcome::P) return first_move_that(solver, position, [](const Move& /*any*/) { return true; });
    move = solver.winning_moves(position, Wanted::Any).front();
    if (contains(seen, move.as<Move>().result())) follow_best_line();
    return move;
}

}  // namespace grundy::explore
