#include "runtime/solve/questions/sided_solver.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/allowance.h"
#include "base/fail.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/search/form_policy.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/forms/store.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

using forms::Form;

Evidence conway_sums() {
    return {"the values of the parts",
            {"No part has a cycle, a verdict or a gain."},
            {"So the sum is worth the sum of their canonical forms, and comparing that with 0 says who wins."}};
}

/// The position with no sides that has the answers of this ToMove, if there is one.
std::optional<Value> ordinary_position(const Value& position) {
    const auto& asked = position.as<ToMove>();
    const Value& bare = bare_position(position);
    if (!is_partizan(bare)) return asked.inner;
    if (!bare.is<Position>() || is_compound(bare.as<Position>().game())) return std::nullopt;
    const Value with_turn = position_with_turn(bare.as<Position>(), asked.first);
    return asked.inner.is<Misere>() ? make_misere(with_turn) : with_turn;
}

Value move_like(const Value& model, const Value& position, std::size_t part, Value after) {
    const auto& move = model.as<Move>();
    return make_move(position, part, std::move(after), move.label, move.copy, move.again);
}

/// Turns moves in ordinary_position(position) into moves in the position itself. In a line, each follows the last.
std::vector<Value> as_written_moves(Value position, std::vector<Value> moves, bool is_line = false) {
    for (Value& move : moves) {
        poll_budget();
        Value after = move.as<Move>().after;
        if (after.is<Position>() && after.as<Position>().game().has_turn()) {
            const Values coordinates = after.as<Position>().coordinates();
            after =
                make_position(bare_position(position).as<Position>().game(), coordinates.first(coordinates.size() - 1));
        }
        move = move_like(move, position, move.as<Move>().part, std::move(after));
        if (is_line) position = move.as<Move>().result();
    }
    return moves;
}

}  // namespace

Value with_left_to_move(const Value& position) {
    const auto& asked = position.as<ToMove>();
    return asked.first == Player::Left ? asked.inner : negate_position(asked.inner);
}

Value as_move_in(const Value& position, const Value& move) {
    const Value& after = move.as<Move>().after;
    const bool is_lefts = position.as<ToMove>().first == Player::Left;
    return move_like(move, position, move.as<Move>().part,
                     is_lefts ? after : in_ascending_order(negate_position(after)));
}

Form SidedSolver::value_of_part(const Value& part) {
    const auto& position = part.as<Position>();
    require_value(position.game());
    if (!is_partizan(position)) return store().nimber(parts_.sg(part));
    if (position.game().is_negative()) return store().negate(value_of_part(negate_position(part)));
    return parts_.visit(part, [&](Instance& instance) {
        const Question question{Question::Form};
        const auto by_method = [&](Method& method, int) { return method.value(position.coordinates()); };
        const auto by_search = [&] {
            const Progress progress([&] {
                return fmt::format("valuing {}: {} positions so far", brief(part, 40),
                                   parts_.shared.effort.positions() / 2);
            });
            Search& search = instance.search(question);
            const Form form = FormPolicy::form_in(search.solve(PositionKey(instance.graph(), part).words()));
            parts_.explainer.credit(instance, search);
            return form;
        };
        return parts_.race(instance, part, question, by_search, by_method);
    });
}

std::vector<Form> SidedSolver::terms_of(const Value& position) {
    require_addable(entries_of(position));
    std::map<Form, Integer> counts;
    for (const auto& [part, count] : multiples_in(position)) {
        poll_budget();
        const Form value = value_of_part(part);
        const Form negative = counts.empty() ? value : store().negate(value);
        if (negative != value && counts.contains(negative)) {
            counts[negative] -= count;
        } else {
            counts[value] += count;
        }
    }
    // Closed forms add at no cost, so they are gathered first.
    std::vector<Form> terms{Form::Zero};
    Form closed = Form::Zero;
    for (const auto& [value, count] : counts) {
        const Form term = count == 1 ? value : store().times(count, value);
        store().as_closed(term) != nullptr ? void(closed = store().add(closed, term)) : terms.push_back(term);
    }
    // A large nimber is slow to add but quick to compare with, so it stands last. A number is quick to add.
    terms.insert(store().is_number(closed) ? terms.begin() : terms.end(), closed);
    return terms;
}

Form SidedSolver::value(const Value& position) {
    if (position.is<ToMove>() || position.is<Misere>()) {
        fail(fmt::format("{} has no value, as {}", brief(position),
                         position.is<Misere>() ? "values are those of normal play" : "it says who moves first"),
             "`value` takes the position alone; `outcome` says who wins this one");
    }
    if (position.is<Position>()) return value_of_part(position);
    const std::vector<Form> terms = terms_of(position);
    return std::accumulate(terms.begin(), terms.end(), Form::Zero, [&](Form g, Form h) { return store().add(g, h); });
}

Outcome SidedSolver::outcome_by_values(const Value& position, Player first) {
    const std::vector<Form> terms = terms_of(position);
    // A comparison takes the place of the last sum, which would be the largest.
    const Form rest =
        std::accumulate(terms.begin(), terms.end() - 1, Form::Zero, [&](Form g, Form h) { return store().add(g, h); });
    const bool loses = store().is_no_better(first, rest, store().negate(terms.back()));
    if (position.is<Sum>()) parts_.explainer.credit_sum(conway_sums);
    return outcome_if_losing(loses);
}

Outcome SidedSolver::outcome(const Value& position) {
    if (const std::optional<Value> ordinary = ordinary_position(position)) return sums_.outcome(*ordinary);
    const auto& asked = position.as<ToMove>();
    require_addable(entries_of(bare_position(position)));
    if (asked.inner.is<Misere>()) return search(position, Question::Outcome).outcome;

    // Values are nearly always the better way. But they need every position that one side can reach by moving again and
    // again, and they may grow large, where search needs only one winning line. So the two take turns.
    Outcome answer{};
    const auto by_values = [&] {
        try {
            answer = outcome_by_values(asked.inner, asked.first);
            return true;
        } catch (const Error& error) {
            if (error.failure != Failure::Runtime) throw;
            return false;
        }
    };
    const auto by_search = [&] {
        return try_within({}, OnError::GiveUp, [&] { answer = search(position, Question::Outcome).outcome; });
    };
    const Tuning& tuning = parts_.shared.options.tuning;
    const Pace of_values{1, tuning.first_turn_seconds / tuning.far_search_share};
    const Pace of_search{tuning.far_search_share, tuning.first_turn_seconds,
                         parts_.shared.options.plain ? Allowance::kUnlimited : 0};
    const bool has_answer = run_contest(parts_.shared, {std::ref(by_values), of_values, Allowance::kUnlimited},
                                        {std::ref(by_search), of_search, tuning.grace_seconds});
    return has_answer ? answer : search(position, Question::Outcome).outcome;
}

char SidedSolver::outcome_class(const Value& position) {
    const Outcome of_left = outcome(make_to_move(position, Player::Left));
    const Outcome of_right = outcome(make_to_move(position, Player::Right));
    if (of_left == Outcome::D || of_right == Outcome::D) {
        fail(fmt::format("{} is not L, R, N or P: it is a draw {}", brief(position),
                         of_left == of_right     ? "whoever moves first"
                         : of_left == Outcome::D ? "if Left moves first"
                                                 : "if Right moves first"),
             "ask about `left_first(p)` and `right_first(p)`, whose outcomes may be \"D\"");
    }
    return class_letter(of_left == Outcome::N, of_right == Outcome::N);
}

Ending SidedSolver::remoteness(const Value& position) {
    const std::optional<Value> ordinary = ordinary_position(position);
    return ordinary ? sums_.remoteness(*ordinary) : search(position, Question::Remoteness);
}

// Where there is no ordinary position, the impartial solver says why there is no score.

Value SidedSolver::score(const Value& position) {
    return sums_.score(ordinary_position(position).value_or(position.as<ToMove>().inner));
}

std::vector<Value> SidedSolver::best_moves(const Value& position) {
    return as_written_moves(position,
                            finder_.best_moves(ordinary_position(position).value_or(position.as<ToMove>().inner)));
}

std::vector<Value> SidedSolver::moves(const Value& position) {
    std::vector<Value> moves = finder_.moves(with_left_to_move(position));
    for (Value& move : moves) {
        poll_budget();
        move = as_move_in(position, move);
    }
    sort_values(moves);
    return moves;
}

/// Impartial parts come last, as they may have too many moves to go through in vain.
std::optional<Value> SidedSolver::any_winning_move(const Value& position) {
    const Values parts = entries_of(bare_position(position));
    std::optional<Value> found;
    for (const bool wants_partizan : {true, false}) {
        for (std::size_t part = 0; part < parts.size() && !found; ++part) {
            if (is_partizan(parts[part]) != wants_partizan) continue;
            const Value alone = make_to_move(parts[part], position.as<ToMove>().first);
            parts_.shared.solver.for_each_move(alone, [&](const Value& offered, const Value& /*gain*/) {
                const Value move = move_like(offered, position, part, offered.as<Move>().after);
                if (outcome(move.as<Move>().result()) == Outcome::P) found = move;
                return !found;
            });
        }
    }
    return found;
}

std::vector<Value> SidedSolver::winning_moves(const Value& position, Wanted wanted) {
    if (const std::optional<Value> ordinary = ordinary_position(position)) {
        return as_written_moves(position, finder_.winning_moves(*ordinary, wanted));
    }
    if (outcome(position) != Outcome::N) return {};
    if (wanted == Wanted::Any) {
        const std::optional<Value> move = any_winning_move(position);
        return move ? std::vector{*move} : std::vector<Value>();
    }
    std::vector<Value> all = moves(position);
    std::erase_if(all, [&](const Value& move) { return outcome(move.as<Move>().result()) != Outcome::P; });
    return all;
}

std::vector<Value> SidedSolver::best_line(const Value& position) {
    if (const std::optional<Value> ordinary = ordinary_position(position)) {
        return as_written_moves(position, finder_.best_line(*ordinary), true);
    }
    return line_by_remoteness(position, std::bind_front(&SidedSolver::remoteness, this),
                              std::bind_front(&SidedSolver::moves, this));
}

}  // namespace grundy::solve
