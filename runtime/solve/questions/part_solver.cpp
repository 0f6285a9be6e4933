#include "runtime/solve/questions/part_solver.h"

#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/solve/assumption.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/games.h"

namespace grundy::solve {
namespace {

const Game& game_of(const Value& position) { return position.as<Position>().game(); }
Values coordinates_of(const Value& position) { return position.as<Position>().coordinates(); }

bool is_plainly_admitted(const ir::Coordinate& coordinate, const Value& value) {
    using Kind = ir::Coordinate::Kind;
    if (!value.is_small() || coordinate.kind == Kind::Member || coordinate.kind == Kind::Sorted) return false;
    return value.as_small() >= 0 || coordinate.kind != Kind::Pile;
}

}  // namespace

void PartSolver::require_within_bounds(const Value& position) {
    const Values coordinates = coordinates_of(position);
    const auto& declared = definition_of(game_of(position)).coordinates;
    if (coordinates.size() == declared.size()) {
        if (std::equal(declared.begin(), declared.end(), coordinates.begin(), is_plainly_admitted)) return;
        const std::optional<Value> again = shared.machine.try_position(game_of(position), coordinates);
        if (again && equal(*again, position)) return;
    }
    fail(fmt::format("{} is no longer a position of its game", brief(position)),
         "the game's coordinates or their bounds have changed since it was written; write it again");
}

std::int64_t PartSolver::from_view(const Value& position, AnswerView GameMemory::*view) const {
    if (explainer.is_collecting()) return kNotInView;
    return read_view(shared.machine, game_of(position), view, coordinates_of(position));
}

Integer PartSolver::sg(const Value& position) {
    if (const std::int64_t known = from_view(position, &GameMemory::sg); known != kNotInView) return known;
    require_sg(game_of(position));
    return race_for(position, {Question::Sg});
}

Outcome PartSolver::outcome(const Value& position, Play play) {
    if (play == Play::Normal) {
        if (const auto known = from_view(position, &GameMemory::outcome); known != kNotInView) return Outcome(known);
        if (const auto sg = from_view(position, &GameMemory::sg); sg != kNotInView) return outcome_if_losing(sg == 0);
    }
    require_outcome(game_of(position));
    return static_cast<Outcome>(race_for(position, {Question::Outcome, play}).as_small());
}

/// A claim takes no part in the race, where a slower day would give the other answer if it is false.
std::optional<Value> PartSolver::assumed_answer(Instance& instance, const Value& position, Question question) {
    Assumption* const assumption = vm::loaded(instance.game()).assumption.get();
    if (assumption == nullptr) return std::nullopt;
    std::optional<Value> answer = assumption->answer(position, question);
    if (answer) explainer.credit(instance, *assumption);
    return answer;
}

/// The SG value, or the Outcome as a number.
Integer PartSolver::race_for(const Value& position, Question question) {
    return visit(position, [&](Instance& instance) {
        if (std::optional<Value> assumed = assumed_answer(instance, position, question)) return Integer(*assumed);
        const auto by_method = [&](Method& method, int pass) {
            return instance.ask(method, pass, question, coordinates_of(position));
        };
        const auto by_search = [&]() -> Integer {
            if (question.kind == Question::Sg)
                return static_cast<std::int64_t>(sg_in(search(instance, position, question)));
            return static_cast<int>(outcome_by_search(instance, position, question.play));
        };
        const bool follows_from_sg = question == Question{Question::Outcome} && !has_verdict(instance.game());
        return race(instance, position, question, by_search, by_method, follows_from_sg ? 2 : 1);
    });
}

Outcome PartSolver::outcome_by_search(Instance& instance, const Value& position, Play play) {
    if (!is_compound(instance.game())) return ending_in(search(instance, position, {Question::Outcome, play})).outcome;
    if (play == Play::Normal && !has_verdict(instance.game()) && !instance.lacks_sg_values) {
        try {
            return outcome_if_losing(sg_in(search(instance, position, {Question::Sg})) == 0);
        } catch (const NoSgValue&) {
            instance.lacks_sg_values = true;
        }
    }
    return search_as_sum(instance, position, {Question::Outcome, play}).outcome;
}

Ending PartSolver::remoteness(const Value& position, Play play) {
    require_outcome(game_of(position));
    return visit(position, [&](Instance& instance) {
        const Question question{Question::Remoteness, play};
        const auto by_search = [&] {
            return is_compound(instance.game()) ? search_as_sum(instance, position, question)
                                                : ending_in(search(instance, position, question));
        };
        const auto by_no_method = [](Method&, int) { return std::nullopt; };
        return race(instance, position, question, by_search, by_no_method, 0);
    });
}

Value PartSolver::score(const Value& position) {
    require_score(game_of(position));
    return visit(position, [&](Instance& instance) {
        const Question question{Question::Score};
        if (std::optional<Value> assumed = assumed_answer(instance, position, question)) return *std::move(assumed);
        const auto by_method = [&](Method& method, int) { return method.score(coordinates_of(position)); };
        const auto by_search = [&] {
            const Cell cell = search(instance, position, question);
            return dynamic_cast<const ScorePolicy&>(instance.search(question).policy()).score_of(cell);
        };
        return race(instance, position, question, by_search, by_method);
    });
}

PartSolver::NimValue PartSolver::nim_value(const Value& position) {
    if (const auto known = from_view(position, &GameMemory::sg); known != kNotInView)
        return {NimValue::Kind::Heap, known};
    const Game& game = game_of(position);
    if (!instances.of(game).lacks_sg_values || is_compound(game)) {
        try {
            return {NimValue::Kind::Heap, sg(position)};
        } catch (const NoSgValue&) {
            if (is_compound(game) || has_verdict(game) || has_gain(game)) return {NimValue::Kind::Unknown};
        }
    }
    return visit(position, [&](Instance& instance) -> NimValue {
        instance.lacks_sg_values = true;
        const auto ask = [&](Method& method) {
            return instance.ask(method, 0, {Question::Sg}, coordinates_of(position));
        };
        if (auto sg = ask_methods(instance, ask)) return {NimValue::Kind::Heap, *sg};
        const auto value = instance.loopy_values().value_of(PositionKey(instance.graph(), position).words());
        explainer.credit(instance, instance.loopy_values());
        return value ? NimValue{NimValue::Kind::Heap, static_cast<std::int64_t>(*value)}
                     : NimValue{NimValue::Kind::Endless};
    });
}

Cell PartSolver::search(Instance& instance, const Value& position, Question question) {
    Search& search = instance.search(question);
    const Progress progress(
        [&] { return fmt::format("solving {}: {} positions so far", brief(position, 40), shared.effort.positions()); });
    const Cell cell = search.solve(PositionKey(instance.graph(), position).words());
    instance.note_answer(question, nullptr);
    explainer.credit(instance, search, position);
    return cell;
}

Ending PartSolver::search_as_sum(Instance& instance, const Value& position, Question question) {
    const Ending ending = sum_search.solve(position, question);
    explainer.credit(instance, sum_search, position);
    return ending;
}

}  // namespace grundy::solve
