
#include <vector>

#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "stdlib/bindings/board_rows.h"
#include "stdlib/bindings/form_arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/forms/notation.h"
#include "stdlib/forms/operators.h"
#include "stdlib/forms/thermography.h"

namespace grundy {

forms::Form form_argument(Context& context, const Value& value, ArgumentName name) {
    if (is_form_or_exact(value)) return to_form(context.solver->forms(), value);
    if (is_position(value) || value.is<Game>()) return context.solver->value(value);
    reject_argument(value, name, "a form, an exact number or a position",
                    value.kind() == Kind::String ? "`form(text)` reads a value" : "");
}

namespace {

/// The argument `g` of a function, which comes first, with the store that it is in.
struct GivenForm {
    GivenForm(Context& context, Arguments arguments, std::string_view function)
        : store(context.solver->forms()), g(form_argument(context, arguments[0], {function, "g"})) {}

    forms::Store& store;
    forms::Form g;
};

forms::Dyadic tax_argument(const Value& value, std::string_view function) {
    const ArgumentName name{function, "t"};
    const Value number = number_argument(value, name);
    const auto tax = number.kind() == Kind::Float ? std::nullopt : forms::Dyadic::of(number);
    if (!tax || *tax < 0) reject_argument(value, name, "a number from 0 up whose denominator is a power of two");
    return *tax;
}

template <Player kFirst>
Value with_first_player(Context& context, Arguments arguments) {
    return make_to_move(arguments[0].is<Game>() ? arguments[0] : context.solver->to_position(arguments[0]), kFirst);
}

template <int kUps, int kNimber>
Value closed_constant(Context& context, Arguments /*arguments*/) {
    forms::Store& store = context.solver->forms();
    return to_value(store, store.closed({0, kUps, kNimber}));
}

Value call_value_of(Context& context, Arguments arguments) {
    return to_value(context.solver->forms(), form_argument(context, arguments[0], {"value", "p"}));
}

Value call_nimber(Context& context, Arguments arguments) {
    forms::Store& store = context.solver->forms();
    return to_value(store, store.nimber(int_argument_from(arguments[0], {"nimber", "n"}, 0)));
}

Value call_form(Context& context, Arguments arguments) {
    forms::Store& store = context.solver->forms();
    if (arguments[1].is_unset()) {
        if (arguments[0].kind() == Kind::String) return to_value(store, read_form(store, string_text(arguments[0])));
        reject_argument(arguments[0], {"form", "lefts"}, "a string, if it stands alone",
                        "write `form(\"{1|0}\")`, or give the options of both sides: `form([1], [0])`");
    }
    const auto options = [&](const Value& given, ArgumentName name) {
        if (given.kind() == Kind::String || is_form_or_exact(given) || is_position(given)) {
            reject_argument(given, name, "a collection of options", "write `form([1], [0])` for {1|0}");
        }
        const Value items = list_argument(given, name);
        std::vector<forms::Form> found;
        for (const Value& item : items.as<List>().items()) {
            poll_budget();
            found.push_back(form_argument(context, item, name));
        }
        return found;
    };
    const std::vector<forms::Form> lefts = options(arguments[0], {"form", "lefts"});
    return to_value(store, store.make(lefts, options(arguments[1], {"form", "rights"})));
}

Value call_confused(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "confused");
    const forms::Form h = form_argument(context, arguments[1], {"confused", "h"});
    return Value::boolean(!store.is_at_most(g, h) && !store.is_at_most(h, g));
}

template <Player kPlayer>
Value call_options(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, kPlayer == Player::Left ? "left_options" : "right_options");
    Value options = make_set();
    for (const forms::Form option : store.options(kPlayer, g)) {
        poll_budget();
        set_insert(options, to_value(store, option));
    }
    return options;
}

Value call_birthday(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "birthday");
    return birthday(store, g).value();
}

Value call_stops(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "stops");
    return list_of({store.stop(Player::Left, g).value(), store.stop(Player::Right, g).value()});
}

Value call_mean_value(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "mean_value");
    return forms::Thermography(store).mean(g).value();
}

Value call_temperature(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "temperature");
    return forms::Thermography(store).temperature(g).value();
}

Value call_cool(Context& context, Arguments arguments) {
    const forms::Dyadic tax = tax_argument(arguments[1], "cool");
    const auto [store, g] = GivenForm(context, arguments, "cool");
    return to_value(store, forms::Thermography(store).cool(g, tax));
}

Value call_heat(Context& context, Arguments arguments) {
    const forms::Dyadic bonus = tax_argument(arguments[1], "heat");
    const auto [store, g] = GivenForm(context, arguments, "heat");
    return to_value(store, heat(store, g, bonus));
}

Value call_ordinal_sum(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "ordinal_sum");
    return to_value(store, store.ordinal_sum(g, form_argument(context, arguments[1], {"ordinal_sum", "h"})));
}

Value call_reduced(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "reduced");
    return to_value(store, reduced(store, g));
}

Value call_atomic_weight(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "atomic_weight");
    if (const std::optional<forms::Form> weight = atomic_weight(store, g)) return to_value(store, *weight);
    reject_argument(to_value(store, g), {"atomic_weight", "g"}, "all small",
                    "in an all-small game, wherever one side has a move, so has the other");
}

Value call_thermograph(Context& context, Arguments arguments) {
    const auto [store, g] = GivenForm(context, arguments, "thermograph");
    forms::Thermography thermography(store);
    Value walls = make_map();
    for (const Player player : kPlayers) {
        std::vector<Value> corners;
        for (const auto& [tax, stop] : thermography.wall(player, g))
            corners.push_back(list_of({tax.value(), stop.value()}));
        map_assign(walls, make_string(player == Player::Left ? "left" : "right"), make_list(corners));
    }
    return walls;
}

constexpr Builtin kSideBuiltins[] = {
    {"left_first", "p", Effect::Pure,
     "A position, a game or a family with Left to move. Every question about it is answered for Left.",
     "winning_moves(left_first(Cutcake(1, 2)))", "[Cutcake(1, 2) -> Cutcake(1, 1) + Cutcake(1, 1)]",
     with_first_player<Player::Left>},
    {"right_first", "p", Effect::Pure, "The same, with Right to move.", "wins(right_first(Cutcake(1, 2)))", "false",
     with_first_player<Player::Right>},
    {"value", "p", Effect::Question,
     "The canonical form of a position in normal play: an int or a rational if it is a number, and else a form.",
     "value(Domineering(2, 2) + Nim(1))", "{1*|-1*}", call_value_of},
    {"form", "lefts, rights?", Effect::Question,
     "The value with these options, which are forms, numbers or positions. Given one string, it reads CGSuite's "
     "notation.",
     R"([form([0], [1]), form("{3||2|1}")])", "[1/2, {3|{2|1}}]", call_form},
    {"star", "", Effect::Pure, "The value {0|0}, which the first player wins.", "star + star", "0",
     closed_constant<0, 1>, true},
    {"up", "", Effect::Pure, "The value {0|*}, which is positive but less than every positive number.", "2 * up + star",
     "^^*", closed_constant<1, 0>, true},
    {"down", "", Effect::Pure, "The negative of `up`.", "down < 0", "true", closed_constant<-1, 0>, true},
    {"nimber", "n", Effect::Pure, "The value of a Nim heap of n.", "nimber(5) + nimber(3)", "*6", call_nimber},
    {"confused", "g, h", Effect::Question, "Whether neither value is at most the other.", "confused(up, star)", "true",
     call_confused},
    {"left_options", "g", Effect::Question, "The set of Left's options in the canonical form of a value or a position.",
     "left_options(up + star)", "{0, *}", call_options<Player::Left>},
    {"right_options", "g", Effect::Question, "The same for Right.", "right_options(3/4)", "{1}",
     call_options<Player::Right>},
    {"birthday", "g", Effect::Question, "The most moves that can be made in the canonical form.", "birthday(25/16)",
     "6", call_birthday},
    {"stops", "g", Effect::Question, "The numbers that best play reaches if Left starts, and if Right does.",
     R"(stops(form("{5||2|-1}")))", "[5, 2]", call_stops},
    {"mean_value", "g", Effect::Question, "What each copy is worth in a long sum of copies.",
     R"(mean_value(form("{5||2|-1}")))", "11/4", call_mean_value},
    {"temperature", "g", Effect::Question,
     "The tax on moves above which neither side wants to move. That of a number is -1 divided by its denominator.",
     R"(temperature(form("{5||2|-1}")))", "9/4", call_temperature},
    {"cool", "g, t", Effect::Question, "The value when each move is taxed by t, for as long as it is worth making.",
     R"(cool(form("{4|0}"), 2))", "2*", call_cool},
    {"heat", "g, t", Effect::Question, "The value when each move that is not made in a number earns t.",
     "heat(star, 2)", "+-2", call_heat},
    {"thermograph", "g", Effect::Question,
     "The corners [t, x] of the left and the right wall, from t = 0 up to the foot of the mast. `plot(g)` draws them.",
     R"(thermograph(form("{4|0}")))", R"({"left": [[0, 4], [2, 2]], "right": [[0, 0], [2, 2]]})", call_thermograph},
    {"reduced", "g", Effect::Question, "The simplest value that differs from g by an infinitesimal.",
     R"(reduced(form("{4*|1^}")))", "{4|1}", call_reduced},
    {"atomic_weight", "g", Effect::Question, "About how many ups an all-small value is worth.",
     "atomic_weight(2 * down + star)", "-2", call_atomic_weight},
    {"ordinal_sum", "g, h", Effect::Question,
     "The value of h on top of the canonical form of g, where a move in g ends h.", "ordinal_sum(1, -1)", "1/2",
     call_ordinal_sum},
    {"board_rows", R"(rows, columns = none, fill = ".", others = "#")", Effect::Pure,
     "A board as a list of strings. From a size, the letters of `fill` alternate on it. From text, whose rows are a "
     "list or stand between `|` or line ends, every letter must be in `fill` or `others`, in either case.",
     R"([board_rows(2, 3, "xo"), board_rows(".#|..")])", R"([["xox", "oxo"], [".#", ".."]])", call_board_rows},
};

}  // namespace

Topic side_topic() { return {"Two sides and values", kSideBuiltins}; }

}  // namespace grundy
