#include "runtime/solve/solver.h"

#include <fmt/format.h>

#include "base/allowance.h"
#include "base/fail.h"
#include "runtime/solve/questions/bulk.h"
#include "runtime/solve/questions/move_finder.h"
#include "runtime/solve/questions/sided_solver.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/forms/store.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"

namespace grundy {

using namespace solve;

namespace {

/// As in "Bash(m)(n)".
std::string heading_of(const Game& game) {
    const GameSignature& names = *game.signature;
    const std::string coordinates = fmt::format("({})", fmt::join(names.coordinates, ", "));
    if (game.is_family) return fmt::format("{}({}){}", names.name, fmt::join(names.parameters, ", "), coordinates);
    return brief(Value::share(&game.in_normal_play())) + coordinates;
}

/// Checks that the value is one game, in normal or misère play.
const Game& one_game(const Value& value) {
    if (!value.is<Game>()) {
        const bool has_coordinates = value.is<Position>() || value.is<Misere>() || value.is<ToMove>();
        fail(fmt::format("this needs a game, but got {}: {}", type_phrase(value), brief(value)),
             has_coordinates ? "leave out the coordinates: `Bash(3)` is a game, and `Bash(3)(23)` a position in it"
                             : "");
    }
    const Game& game = value.as<Game>();
    if (game.is_family) {
        fail(fmt::format("{} is a family of games", brief(value)),
             fmt::format("choose one by giving its parameters: {}({})", game.signature->name,
                         fmt::join(game.signature->parameters, ", ")));
    }
    return game;
}

void require_one_pile(const Game& game, std::string_view function) {
    if (takes_coordinates(game, 1)) return;
    fail(fmt::format("`{}` needs a game with one pile, but this is {}", function, heading_of(game)));
}

const Game& game_with_sg(const Value& value) {
    require_no_sides(one_game(value));
    return value.as<Game>();
}

[[noreturn]] void refuse_as_partizan(const Value& subject, std::string_view function) {
    fail(fmt::format("`{}` is about impartial games, but {} has two sides", function, brief(subject)));
}

/// The position inside, for the theory of misère play.
const Value& impartial_position(const Value& position, std::string_view function) {
    if (is_partizan(position)) refuse_as_partizan(position, function);
    return bare_position(position);
}

}  // namespace

struct Solver::State {
    State(Machine& machine, Solver& solver, SolverOptions options) : shared{machine, solver, std::move(options)} {}

    /// After a Memory error the tables go, so that the next question has room.
    template <class Ask>
    auto answer(Ask ask) {
        try {
            return ask();
        } catch (const Error& error) {
            if (error.failure == Failure::Memory && !shared.machine.is_pure()) {
                parts.instances.drop_idle();
                parts.sum_search.drop_if_idle();
                sums.misere.drop_theories();
                if (forms) try_within({}, OnError::GiveUp, [&] { forms->forget_unused(); });
            }
            throw;
        }
    }

    /// The position as a ToMove, or else as one that the impartial solver can take.
    Value with_mover(const Value& given) {
        Value position = shared.solver.to_position(given);
        if (position.is<ToMove>()) return position;
        if (is_partizan(position)) refuse_without_turn(position);
        const Value& bare = bare_position(position);
        // The sums that such moves leave have no turn.
        return bare.is<Position>() && is_compound(bare.as<Position>().game()) ? as_written(position) : position;
    }

    /// Puts a question to whichever solver can take the position.
    template <class Impartial, class Question>
    auto dispatch(Impartial& impartial, const Value& given, Question question) {
        return answer([&] {
            const Value position = with_mover(given);
            return position.is<ToMove>() ? question(sided, position) : question(impartial, position);
        });
    }

    std::shared_ptr<forms::Store> forms;  // Made when it is first needed.
    Shared shared;
    PartSolver parts{shared};
    SumSolver sums{parts};
    MoveFinder finder{parts, sums};
    SidedSolver sided{parts, sums, finder};
};

Solver::Solver(Machine& machine, SolverOptions options)
    : state_(std::make_unique<State>(machine, *this, std::move(options))) {}

Solver::~Solver() = default;

Value Solver::to_position(const Value& position) {
    if (is_position(position)) return position;
    if (position.is_small() && position.as_small() == 0) return make_sum({});
    if (!position.is<Game>()) {
        const char* const help = position.is<Move>() ? "the position after a move `m` is `m.result`"
                                 : position.is<FormValue>()
                                     ? "`Form(g)` is the position whose moves lead to the options of g"
                                 : position.is<List>() ? "`piles(Nim, xs)` or `sum(positions)` makes a sum of a list"
                                                       : "a position is a game with its coordinates, such as `Nim(5)`";
        fail(fmt::format("this needs a position, but got {}: {}", type_phrase(position), brief(position)), help);
    }
    const Game& game = position.as<Game>();
    if (game.is_family || !takes_coordinates(game, 0)) {
        fail(fmt::format("this needs a position, but {} is a {}", brief(position),
                         game.is_family ? "family of games" : "game"),
             fmt::format("a position of it is written {}", heading_of(game)));
    }
    return state_->shared.machine.call(position, {});
}

Integer Solver::sg(const Value& position) {
    const Value whole = to_position(position);
    if (has_sides(whole)) refuse_sg_with_sides(whole);
    return state_->answer([&] { return state_->sums.sg(whole); });
}

Outcome Solver::outcome(const Value& position) {
    return state_->dispatch(state_->sums, position, [](auto& solver, const Value& p) { return solver.outcome(p); });
}

std::optional<std::int64_t> Solver::remoteness(const Value& position) {
    const Ending ending =
        state_->dispatch(state_->sums, position, [](auto& solver, const Value& p) { return solver.remoteness(p); });
    return ending.outcome == Outcome::D ? std::nullopt : std::optional<std::int64_t>(ending.moves);
}

Value Solver::score(const Value& position) {
    return state_->dispatch(state_->sums, position, [](auto& solver, const Value& p) { return solver.score(p); });
}

forms::Form Solver::value(const Value& position) {
    return state_->answer([&] { return state_->sided.value(to_position(position)); });
}

forms::Store& Solver::forms() {
    if (!state_->forms) state_->forms = std::make_shared<forms::Store>();
    return *state_->forms;
}

char Solver::outcome_class(const Value& position) {
    if (is_form_or_exact(position) && position.kind() != Kind::Bool) {
        const forms::Form g = to_form(forms(), position);
        return class_letter(forms().wins_moving_first(Player::Left, g), forms().wins_moving_first(Player::Right, g));
    }
    const Value whole = to_position(position);
    if (whole.is<ToMove>() || !is_partizan(whole)) return "PND"[static_cast<int>(outcome(whole))];
    return state_->answer([&] { return state_->sided.outcome_class(whole); });
}

std::vector<Value> Solver::moves(const Value& position) {
    return state_->dispatch(state_->finder, position, [](auto& solver, const Value& p) { return solver.moves(p); });
}

std::vector<Value> Solver::winning_moves(const Value& position, Wanted wanted) {
    return state_->dispatch(state_->finder, position,
                            [&](auto& solver, const Value& p) { return solver.winning_moves(p, wanted); });
}

std::vector<Value> Solver::best_moves(const Value& position) {
    return state_->dispatch(state_->finder, position,
                            [](auto& solver, const Value& p) { return solver.best_moves(p); });
}

std::vector<Value> Solver::best_line(const Value& position) {
    return state_->dispatch(state_->finder, position, [](auto& solver, const Value& p) { return solver.best_line(p); });
}

void Solver::for_each_move(const Value& position, const std::function<bool(const Value&, const Value&)>& visit) {
    const Value asked = state_->with_mover(position);
    const Value whole = asked.is<ToMove>() ? with_left_to_move(asked) : asked;
    const Values parts = Whole(whole).parts();
    require_addable(parts);
    bool goes_on = true;
    for (std::size_t part = 0; goes_on && part < parts.size(); ++part) {
        state_->parts.visit(parts[part], [&](Instance&) {
            return for_each_option(state_->shared, parts[part], Labels::Compute, [&](const Option& option) {
                const Value move = move_for(whole, part, option);
                goes_on = visit(asked.is<ToMove>() ? as_move_in(asked, move) : move, option.gain);
                return goes_on;
            });
        });
    }
}

Value Solver::sg_values(const Value& game, Values ranges) {
    return state_->answer([&] { return sg_values_in(state_->parts, game_with_sg(game), ranges); });
}

Value Solver::losing_positions(const Value& game, Values ranges) {
    return state_->answer([&] { return losing_positions_in(state_->parts, one_game(game), ranges); });
}

SgCounts Solver::sg_counts(const Value& game, const Value& sizes) {
    return state_->answer([&] { return sg_counts_in(state_->parts, game_with_sg(game), sizes); });
}

Integer Solver::count_losing(const Value& game, const Value& sizes) {
    return state_->answer([&] { return count_losing_in(state_->parts, one_game(game), sizes); });
}

std::optional<Period> Solver::period(const Value& game_value, const Integer& limit) {
    const Game& game = game_with_sg(game_value);
    if (game.is_misere()) refuse_sg_of_misere(game_value);
    require_sg(game);
    require_one_pile(game, "period");
    Instance& instance = state_->parts.instances.of(game);
    const Instance::Visit visit(instance);
    // A period exists only as a theorem's conclusion, so even --plain asks the shortcuts.
    for (const auto& method : instance.methods()) {
        if (std::optional<Period> period = method->period(limit)) {
            state_->parts.explainer.credit(instance, *method);
            return period;
        }
    }
    // No theorem applies to rules that cannot run at all, and their error says more than `none`.
    const Value empty_pile = Value::small(0);
    if (const std::optional<Value> start = state_->shared.machine.try_position(game, {&empty_pile, 1})) {
        for_each_move(*start, [](const Value& /*move*/, const Value& /*gain*/) { return false; });
    }
    return std::nullopt;
}

std::string Solver::explain(const Value& position) {
    const Value whole = to_position(position);
    const Value& played = whole.is<ToMove>() ? whole.as<ToMove>().inner : whole;
    const bool is_scored = played.is<Position>() && has_gain(played.as<Position>().game());
    return state_->parts.explainer.collect([&] {
        if (is_scored) {
            score(whole);
        } else {
            outcome_class(whole);
        }
    });
}

bool Solver::is_explaining() const { return state_->parts.explainer.is_collecting(); }

std::string Solver::genus(const Value& position) {
    return state_->answer(
        [&] { return state_->sums.misere.genus(impartial_position(to_position(position), "genus")); });
}

bool Solver::is_tame(const Value& position) {
    return state_->answer(
        [&] { return state_->sums.misere.is_tame(impartial_position(to_position(position), "is_tame")); });
}

Value Solver::misere_quotient(const Value& game_value, std::int64_t last_pile) {
    const Game& game = one_game(game_value).in_normal_play();
    if (game.signature->is_partizan()) refuse_as_partizan(game_value, "misere_quotient");
    require_one_pile(game, "misere_quotient");
    return state_->answer([&] { return state_->sums.misere.quotient(game, last_pile); });
}

bool Solver::within_effort(std::int64_t moves, const std::function<void()>& work) {
    // Rules can also be slow without offering moves, so time is limited too, but generously.
    Allowance allowance{.seconds = 0.2 + static_cast<double>(moves) / 2e6};
    const Setting frugal(state_->shared.is_frugal, true);
    return state_->shared.effort.try_within(moves, allowance, work);
}

std::int64_t Solver::positions_searched() const { return state_->shared.effort.positions(); }

}  // namespace grundy
