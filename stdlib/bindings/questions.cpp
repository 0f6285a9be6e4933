#include "runtime/interpreter/context.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/vm/machine.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"

namespace grundy {
namespace {

Value ask_outcome(Context& context, Arguments arguments) {
    const char letter = context.solver->outcome_class(arguments[0]);
    return make_string(std::string_view(&letter, 1));
}

Value ask_winning_move(Context& context, Arguments arguments) {
    const std::vector<Value> moves = context.solver->winning_moves(arguments[0], Wanted::Any);
    return moves.empty() ? Value::none() : moves[0];
}

Value ask_remoteness(Context& context, Arguments arguments) {
    const std::optional<std::int64_t> moves = context.solver->remoteness(arguments[0]);
    return moves ? Value::integer(*moves) : Value::none();
}

Value list_parts(Context& context, Arguments arguments) {
    const Value position = context.solver->to_position(arguments[0]);
    return make_list(parts_of(bare_position(position)));
}

Value sum_of_piles(Context& context, Arguments arguments) {
    const Value& game = function_argument(arguments[0], {"piles", "G"});
    const Value maker = game.is<Game>() ? Value::share(&game.as<Game>().in_normal_play()) : game;
    SumBuilder parts;
    for_each_item(finite_argument(arguments[1], {"piles", "xs"}), [&](const Value& pile) {
        const Value position = context.solver->to_position(context.machine->call(maker, {&pile, 1}));
        if (position.is<Misere>()) {
            reject_argument(game, {"piles", "G"}, "a game of normal play", "write misere(piles(G, xs))");
        }
        if (position.is<ToMove>()) {
            reject_argument(game, {"piles", "G"}, "a game with no side to move", "write left_first(piles(G, xs))");
        }
        parts.add(position);
    });
    const Value sum = std::move(parts).finish();
    return game.is<Game>() ? played_as(game.as<Game>(), sum) : sum;
}

Value in_misere_play(Context& context, Arguments arguments) {
    return make_misere(arguments[0].is<Game>() ? arguments[0] : context.solver->to_position(arguments[0]));
}

constexpr Builtin kQuestionBuiltins[] = {
    {.name = "sg",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "The Sprague-Grundy value of a position: the size of the Nim heap that it acts as in any sum.",
     .example = "sg(Bash(3)(23) + Nim(1))",
     .example_output = "2",
     .call = [](Context& context, Arguments arguments) { return Value(context.solver->sg(arguments[0]).value()); }},
    {.name = "outcome",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "\"N\" if the player to move wins, \"P\" if that player loses, and \"D\" if neither can force a win. "
                "With two sides and no side to move, it is \"L\" or \"R\" if Left or Right wins whoever starts.",
     .example = "print(outcome(Wythoff(3, 5)))",
     .example_output = "P",
     .call = ask_outcome},
    {.name = "wins",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "Whether the player to move can force a win.",
     .example = "wins(Bash(3)(23))",
     .example_output = "true",
     .call = [](Context& context,
                Arguments arguments) { return Value::boolean(context.solver->outcome(arguments[0]) == Outcome::N); }},
    {.name = "loses",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "Whether the player to move loses against best play.",
     .example = "[n for n in 0..12 if loses(Bash(3)(n))]",
     .example_output = "[0, 4, 8, 12]",
     .call = [](Context& context,
                Arguments arguments) { return Value::boolean(context.solver->outcome(arguments[0]) == Outcome::P); }},
    {.name = "moves",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "Every move from a position. A move `m` has `m.part`, `m.before`, `m.after`, `m.result` and `m.label`.",
     .example = "moves(Nim(2))",
     .example_output = "[Nim(2) -> Nim(0), Nim(2) -> Nim(1)]",
     .call = [](Context& context, Arguments arguments) { return make_list(context.solver->moves(arguments[0])); }},
    {.name = "winning_moves",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "The moves that lead to a P position.",
     .example = "winning_moves(Nim(5) + Nim(7) + Nim(9))",
     .example_output = "[Nim(9) -> Nim(2)]",
     .call = [](Context& context,
                Arguments arguments) { return make_list(context.solver->winning_moves(arguments[0])); }},
    {.name = "winning_move",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "Any one winning move, or none; quick even where they are too many to list.",
     .example = "winning_move(Bash(3)(23))",
     .example_output = "Bash(3)(23) -> Bash(3)(20)",
     .call = ask_winning_move},
    {.name = "remoteness",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "How many moves the game lasts when the winner hurries and the loser delays; none for a draw.",
     .example = "remoteness(Bash(3)(9))",
     .example_output = "5",
     .call = ask_remoteness},
    {.name = "score",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "In a game with `gain`: the total of the player to move less the opponent's, under best play.",
     .example = "game G(n) { take t in 1..2 gain t }; score(G(4))",
     .example_output = "0",
     .call = [](Context& context, Arguments arguments) { return context.solver->score(arguments[0]); }},
    {.name = "best_moves",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "In a game with `gain`: the moves that reach the score.",
     .example = "game G(n) { take t in 1..2 gain t }; best_moves(G(2))",
     .example_output = "[G(2) -> G(0)]",
     .call = [](Context& context, Arguments arguments) { return make_list(context.solver->best_moves(arguments[0])); }},
    {.name = "best_line",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "The moves of one whole game under best play, by remoteness or by score.",
     .example = "[m.after.n for m in best_line(Bash(3)(9))]",
     .example_output = "[8, 5, 4, 1, 0]",
     .call = [](Context& context, Arguments arguments) { return make_list(context.solver->best_line(arguments[0])); }},
    {.name = "sg_values",
     .parameters = "G, *ranges",
     .effect = Effect::Question,
     .summary = "The SG values of a game over a range for each coordinate, as nested lists; none where out of bounds.",
     .example = "sg_values(Wythoff, 0..1, 0..2)",
     .example_output = "[[0, 1, 2], [1, 2, 0]]",
     .call =
         [](Context& context, Arguments arguments) {
             return context.solver->sg_values(arguments[0], arguments[1].as<List>().items());
         }},
    {.name = "losing_positions",
     .parameters = "G, *ranges",
     .effect = Effect::Question,
     .summary = "The P positions of a game over a range for each coordinate, in ascending order.",
     .example = "losing_positions(Wythoff, 0..2, 0..2)",
     .example_output = "[Wythoff(0, 0), Wythoff(1, 2), Wythoff(2, 1)]",
     .call =
         [](Context& context, Arguments arguments) {
             return context.solver->losing_positions(arguments[0], arguments[1].as<List>().items());
         }},
    {.name = "explain",
     .parameters = "p",
     .effect = Effect::Question,
     .summary = "A few lines on the method that answers a position, and why it is valid.",
     .example = "\"Sprague-Grundy\" in explain(Nim(1) + Nim(2))",
     .example_output = "true",
     .call = [](Context& context, Arguments arguments) { return make_string(context.solver->explain(arguments[0])); }},
    {.name = "piles",
     .parameters = "G, xs",
     .summary = "The sum of the positions G(x) for each x in `xs`.",
     .example = "piles(Nim, [5, 7, 9])",
     .example_output = "Nim(5) + Nim(7) + Nim(9)",
     .call = sum_of_piles},
    {.name = "parts",
     .parameters = "p",
     .summary = "The list of the positions in a sum.",
     .example = "parts(Nim(2) + Nim(1))",
     .example_output = "[Nim(2), Nim(1)]",
     .call = list_parts},
    {.name = "misere",
     .parameters = "p",
     .summary = "A position or a game, played so that a player with no move wins.",
     .example = "wins(misere(Nim(1)))",
     .example_output = "false",
     .call = in_misere_play},
    {.name = "zero",
     .parameters = "",
     .summary = "The empty sum, in which there is no move.",
     .example = "zero + Nim(1)",
     .example_output = "Nim(1)",
     .call = [](Context&, Arguments) { return make_sum({}); },
     .is_constant = true},
};

}  // namespace

Topic question_topic() { return {"Questions", kQuestionBuiltins}; }

}  // namespace grundy
