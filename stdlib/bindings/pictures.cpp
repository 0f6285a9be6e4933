#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "base/fail.h"
#include "base/text.h"
#include "runtime/interpreter/console.h"
#include "runtime/interpreter/front_end.h"
#include "runtime/interpreter/host.h"
#include "runtime/interpreter/text.h"
#include "runtime/proof/check.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/rules.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/claims.h"
#include "stdlib/bindings/form_arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/explore/play.h"
#include "stdlib/explore/survey.h"
#include "stdlib/explore/table.h"
#include "stdlib/explore/tree.h"
#include "stdlib/pictures/plot.h"
#include "stdlib/pictures/thermograph.h"

namespace grundy {
namespace {

using explore::Quantity;

Values surveyed_ranges(const Value& gathered, std::string_view function) {
    const Values ranges = gathered.as<List>().items();
    for (const Value& range : ranges) {
        if (is_number(range) || range.kind() == Kind::String) {
            reject_argument(range, {function, "ranges"}, "ranges",
                            is_number(range)
                                ? "write one as 0..20"
                                : "other arguments need their names, as in `of = \"outcome\"` or `file = \"g.svg\"`");
        }
        finite_argument(range, {function, "ranges"});
    }
    return ranges;
}

/// How many of a game's parameters or coordinates must be given.
template <class Declared>
std::size_t count_needed(const std::vector<Declared>& all) {
    return all.rend() - std::find_if_not(all.rbegin(), all.rend(), std::mem_fn(&Declared::has_default));
}

/// How many of the ranges are for the family's parameters.
std::size_t swept_parameters(const Game& family, std::size_t ranges, std::string_view function) {
    const ir::Game& definition = definition_of(family);
    const std::size_t coordinates = count_needed(definition.coordinates);
    const std::size_t parameters = std::min(definition.parameters.size(), ranges - std::min(ranges, coordinates));
    if (ranges > 2 || parameters < std::max<std::size_t>(1, count_needed(definition.parameters)) ||
        ranges > parameters + definition.coordinates.size()) {
        fail(fmt::format("{}: {} is a family, which needs a range for each parameter and coordinate, and two at most",
                         function, definition.name),
             "choose one game, as in `Bash(3)`; sweep its parameter too, as in `(Bash, 1..5, 0..20)`; or give a "
             "function, as in `m => Bash(m)(100)`");
    }
    return parameters;
}

void check_count_of_ranges(const Game& game, Values ranges, std::string_view function) {
    const auto& coordinates = definition_of(game).coordinates;
    const std::size_t fewest = std::max<std::size_t>(1, count_needed(coordinates));
    const std::size_t most = std::min<std::size_t>(2, coordinates.size());
    if (fewest > most) {
        fail(fmt::format("{}: this shows one or two coordinates, but {} has {}", function, game.signature->name,
                         coordinates.size()),
             "a function picks a slice, as in `(a, b) => G(a, b, 5)`; `losing_positions` and `sg_values` take any "
             "number");
    }
    if (ranges.size() < fewest || ranges.size() > most) {
        fail(fmt::format("{}: {} needs {}, but got {}", function, game.signature->name,
                         most == 1     ? "one range"
                         : fewest == 2 ? "two ranges"
                                       : "one range or two",
                         ranges.size()),
             "give a range such as 0..20 for each coordinate; those with defaults may be left out");
    }
}

std::optional<Quantity> wanted_quantity(const Value& value, std::string_view function) {
    if (value.is_none()) return std::nullopt;
    const std::string_view name = string_argument(value, {function, "of"});
    if (name == "sg") return Quantity::Sg;
    if (name == "outcome") return Quantity::Outcome;
    if (name == "score") return Quantity::Score;
    if (name == "remoteness") return Quantity::Remoteness;
    if (name == "value") return Quantity::Form;
    reject_argument(value, {function, "of"}, R"("sg", "outcome", "score", "remoteness" or "value")");
}

/// Of the arguments `G, *ranges, of`.
explore::Survey survey_for(Context& context, Arguments arguments, std::string_view function) {
    const Value& subject = arguments[0];
    const Values ranges = surveyed_ranges(arguments[1], function);
    const std::optional<Quantity> wanted = wanted_quantity(arguments[2], function);
    if (subject.is<Game>() && subject.as<Game>().is_family) {
        return explore::survey_family(context, subject, ranges,
                                      swept_parameters(subject.as<Game>(), ranges.size(), function), wanted);
    }
    if (subject.is<Game>()) {
        check_count_of_ranges(subject.as<Game>(), ranges, function);
        return explore::survey_game(context, subject, ranges, wanted);
    }
    if (subject.kind() == Kind::Function) {
        if (ranges.empty() || ranges.size() > 2) {
            fail(fmt::format("{}: a function needs one range or two, but got {}", function, ranges.size()),
                 "give one for each of its arguments, as in `(n => n * n, 0..20)`");
        }
        return explore::survey_function(context, subject, ranges, wanted);
    }
    const Kind kind = subject.kind();
    if (kind != Kind::List && kind != Kind::Set && kind != Kind::Map && kind != Kind::Range &&
        kind != Kind::Generator) {
        reject_argument(subject, {function, "G"}, "a game, a function or a collection",
                        is_position(subject)
                            ? "leave out the coordinates: `Nim` is a game, and `Nim(5)` a position in it"
                            : "give a game and a range for each pile, as in `(Kayles, 0..100)`");
    }
    if (!ranges.empty() || wanted) {
        fail(fmt::format("{}: a collection is shown as it is, with no range and no `of`", function),
             "`zip(xs, ys)` makes points of two lists");
    }
    return explore::survey_data(finite_argument(subject, {function, "G"}));
}

/// The smallest lists, as many as make a page or two.
std::vector<Value> small_list_positions(const proof::Arena& arena) {
    constexpr std::size_t kMostRows = 100;
    std::vector<Value> positions;
    for (std::int64_t up_to = 1; up_to <= 5; ++up_to) {
        const std::vector<proof::Solved> drawn = proof::ListSampler(arena, up_to).draw();
        if (drawn.size() > kMostRows && !positions.empty()) break;
        positions.clear();
        for (const proof::Solved& one : drawn) positions.push_back(one.position);
    }
    return positions;
}

/// A row for each of the `positions`, or for each small list. Nothing if the arguments ask for another kind of table.
std::optional<explore::Survey> survey_of_positions(Context& context, Arguments arguments) {
    constexpr std::size_t kLongestName = 48;
    const Value &game = arguments[0], &given = arguments[4];
    const bool has_ranges = is_true(arguments[1]);
    if (given.is_none() && (has_ranges || !game.is<Game>())) return std::nullopt;
    if (has_ranges) fail("table: give either ranges or `positions`, and not both");
    const bool is_scored = game.is<Game>() && has_gain(game.as<Game>());
    // Positions are named alike whoever moves first.
    const bool lacks_turn = game.is<Game>() && game.as<Game>().signature->is_partizan() && !game.as<Game>().first;
    const proof::Arena whole = arena_argument(context, lacks_turn ? make_to_move(game, Player::Left) : game,
                                              is_scored ? Question::Score : Question::Outcome, "table");
    if (given.is_none() && proof::declared_lists(with_lists_named(whole)).empty()) return std::nullopt;
    std::vector<Value> positions =
        given.is_none() ? small_list_positions(with_lists_named(whole)) : std::vector<Value>();
    for_each_item(given.is_none() ? make_empty_list() : finite_argument(given, {"table", "positions"}),
                  [&](const Value& item) { positions.push_back(given_position(whole, item)); });
    if (positions.empty()) fail("table: there is no position to show", "give some as `positions`");
    const proof::Arena shown = arena_for_positions(whole, make_list(positions));
    Value labels = make_empty_list();
    for (const Value& position : positions) {
        const std::vector<Value> values = shown.arguments_at(position);
        append(labels, values.size() == 1 ? values[0] : make_list(values));
    }
    std::string names;
    for (const std::string& name : shown.names()) names += (names.empty() ? "" : ", ") + name;
    explore::Survey survey;
    survey.subject = explore::caption_of(game, kLongestName);
    for (const Value& position : positions) {
        const Value written = as_written(position);
        survey.cells.push_back(lacks_turn ? written.as<ToMove>().inner : written);
    }
    survey.dimensions.push_back({names, std::move(labels), std::nullopt});
    explore::answer_cells(*context.solver, survey, wanted_quantity(arguments[2], "table"));
    return survey;
}

explore::Terminal terminal_of(const Console& console) {
    return {static_cast<std::size_t>(console.out.width()), console.out.color};
}

std::string file_extension(const Value& file, std::string_view function) {
    return extension_of(std::string(string_argument(file, {function, "file"})));
}

pictures::CanvasMaker canvas_for(const Value& file) {
    const std::string extension = file_extension(file, "plot");
    if (extension == "svg") return pictures::make_svg_canvas;
    if (extension == "png") return pictures::make_png_canvas;
    reject_argument(file, {"plot", "file"}, "a name that ends in .svg or .png",
                    "`rsvg-convert -f pdf` makes a PDF of an SVG file");
}

using TableWriter = std::string (*)(const explore::Survey&);

TableWriter table_writer_for(const Value& file) {
    const std::string extension = file_extension(file, "table");
    if (extension == "csv") return explore::table_csv;
    if (extension == "md") return explore::table_markdown;
    if (extension == "tex") return explore::table_latex;
    if (extension == "txt") return explore::table_b_file;
    reject_argument(file, {"table", "file"}, "a name that ends in .csv, .md, .tex or .txt",
                    "a .txt file is a b-file for the OEIS");
}

/// A PNG file would show a box for each letter that no font has.
void require_letters(std::string_view text) {
    if (pictures::fonts_cover(text)) return;
    fail(fmt::format("plot: no font on this machine has all the letters of {}", in_backquotes(text)),
         "write an .svg file, which uses the fonts of its viewer, or install a font such as fonts-noto-cjk");
}

/// Prints `plain`; but a front end, such as a notebook, gets the richer form too.
void show_piece(Console& console, const std::string& plain, FrontEnd::Piece kind,
                const std::function<std::string()>& richer) {
    console.front_end == nullptr ? console.print(plain) : console.front_end->show(kind, richer(), plain);
}

Value call_table(Context& context, Arguments arguments) {
    const Value& file = arguments[3];
    const TableWriter write = file.is_none() ? nullptr : table_writer_for(file);
    std::optional<explore::Survey> of_positions = survey_of_positions(context, arguments);
    const explore::Survey survey = of_positions ? *std::move(of_positions) : survey_for(context, arguments, "table");
    if (write != nullptr) {
        context.host->write_file(std::string(string_text(file)), write(survey));
        return Value::none();
    }
    const std::optional<Period> period = explore::proved_period(context, arguments[0], survey);
    const std::string text = explore::table_text(survey, period, terminal_of(*context.console));
    constexpr std::size_t kMostHtmlCells = 20'000;  // A browser takes seconds to lay out more.
    if (survey.cells.size() > kMostHtmlCells) {
        context.console->print(text);
    } else {
        show_piece(*context.console, text, FrontEnd::Piece::Html, [&] { return explore::table_html(survey, period); });
    }
    return Value::none();
}

bool may_have_value(const Value& subject) {
    if (!subject.is<Game>()) return is_form_or_exact(subject) || is_position(subject);
    const Game& game = subject.as<Game>();
    return game.signature->is_partizan() && !game.is_family && count_needed(definition_of(game).coordinates) == 0;
}

/// Of the arguments of `plot`.
void plot_thermograph(Context& context, Arguments arguments, pictures::CanvasMaker make_canvas) {
    const Value &file = arguments[3], &title = arguments[4];
    const pictures::ThermographPlot plot(context.solver->forms(), form_argument(context, arguments[0], {"plot", "G"}),
                                         title.is_none() ? std::nullopt : std::optional(printable(string_text(title))));
    if (make_canvas != nullptr) return context.host->write_file(std::string(string_text(file)), plot.file(make_canvas));
    show_piece(*context.console, plot.text(terminal_of(*context.console)), FrontEnd::Piece::Svg,
               [&] { return plot.file(pictures::make_svg_canvas); });
}

Value call_plot(Context& context, Arguments arguments) {
    const Value& file = arguments[3];
    const Value& title = arguments[4];
    // A long solve must not end in a complaint about these.
    const pictures::CanvasMaker make_canvas = file.is_none() ? nullptr : canvas_for(file);
    if (!title.is_none()) string_argument(title, {"plot", "title"});
    if (make_canvas != nullptr) pictures::require_drawing_libraries();
    const bool is_png = make_canvas == pictures::make_png_canvas;
    if (is_png && !title.is_none()) require_letters(printable(string_text(title)));

    if (!is_true(arguments[1]) && arguments[2].is_none() && may_have_value(arguments[0])) {
        plot_thermograph(context, arguments, make_canvas);
        return Value::none();
    }
    const explore::Survey survey = pictures::with_only_numbers(survey_for(context, arguments, "plot"));
    const pictures::Chart chart(survey, title.is_none() ? survey.title() : printable(string_text(title)));
    const auto draw = chart.is_heat_map() ? pictures::heat_map_file : pictures::scatter_file;
    if (make_canvas == nullptr) {
        show_piece(*context.console, pictures::plot_text(chart, terminal_of(*context.console)), FrontEnd::Piece::Svg,
                   [&] { return draw(chart, pictures::make_svg_canvas); });
    } else {
        if (is_png) {
            require_letters(chart.title);
            for (const explore::Dimension& dimension : survey.dimensions) require_letters(dimension.name);
        }
        context.host->write_file(std::string(string_text(file)), draw(chart, make_canvas));
    }
    return Value::none();
}

Value call_draw_tree(Context& context, Arguments arguments) {
    const std::int64_t depth = count_argument(arguments[1], {"draw_tree", "depth"});
    const Value& file = arguments[2];
    const std::string extension = file.is_none() ? "" : file_extension(file, "draw_tree");
    if (!file.is_none() && extension != "dot" && extension != "gv") {
        reject_argument(file, {"draw_tree", "file"}, "a name that ends in .dot or .gv",
                        "Graphviz makes the picture: `dot -Tsvg t.dot -o t.svg`");
    }
    const std::string graph = explore::game_graph(*context.solver, arguments[0], depth);
    file.is_none() ? show_piece(*context.console, graph, FrontEnd::Piece::Dot, [&] { return std::string(graph); })
                   : context.host->write_file(std::string(string_text(file)), graph);
    return Value::none();
}

Value call_play(Context& context, Arguments arguments) {
    explore::play(context, arguments[0], small_argument(arguments[1], {"play", "first"}, 0, 1) == 1);
    return Value::none();
}

constexpr Builtin kPictureBuiltins[] = {
    {"table", "G, *ranges, of = none, file = none, positions = none", Effect::Impure,
     R"(Prints a table of a game, a family or a function over one or two ranges, or writes a .csv, .md, .tex or .txt )"
     R"(file. `of` is "sg", "outcome", "score", "remoteness" or "value".)",
     "table(Wythoff, 0..1, 0..3)",
     "SG values of Wythoff(a, b), with P positions in brackets\n"
     "a\\b |  0   1   2   3\n"
     "----+----------------\n"
     "  0 | [0]  1   2   3\n"
     "  1 |  1   2  [0]  4",
     call_table},
    {"plot", "G, *ranges, of = none, file = none, title = none", Effect::Impure,
     "Draws a scatter plot over one range or a heat map over two, in the terminal or in an SVG or PNG file. G is a "
     "game, a family, a function, or a list of numbers or of points. Of a value or a position alone, it draws the "
     "thermograph.",
     "plot(Bash(2), 0..8)",
     "SG values of Bash(2)(n)\n"
     "SG value\n"
     "2 ┤       ·        ·        ·\n"
     "1 ┤    ·        ·        ·\n"
     "0 ┤ ●        ●        ●\n"
     "  └─┬──┬──┬──┬──┬──┬──┬──┬──┬─\n"
     "    0  1  2  3  4  5  6  7  8\n"
     "                n\n"
     "● P: the mover loses\n"
     "· N: the mover wins",
     call_plot},
    {"draw_tree", "p, depth = 3, file = none", Effect::Impure,
     "Writes the game graph within `depth` moves of p in Graphviz's DOT language, with winning moves marked.",
     "draw_tree(Nim(1))",
     "digraph game {\n"
     "    graph [fontname=\"Helvetica\", fontsize=10, label=\"\\nShaded positions are P; bold arrows are winning "
     "moves.\"];\n"
     "    node [fontname=\"Helvetica\", fontsize=11, shape=box, style=rounded];\n"
     "    edge [fontname=\"Helvetica\", fontsize=10, color=\"#999999\", arrowsize=0.7];\n"
     "    p0 [label=\"Nim(1)\\nN, sg 1\"];\n"
     "    p1 [label=\"Nim(0)\\nP, sg 0\", style=\"rounded,filled\", fillcolor=\"#fbcfa8\"];\n"
     "    p0 -> p1 [color=\"#005496\", penwidth=2.2];\n"
     "}",
     call_draw_tree},
    {"play", "p, first = true", Effect::Impure,
     "Plays a game against you, perfectly, with hints and undo. With `first = false` you move second.", "play(Nim(1))",
     "Type a move, or `hint`, `undo` or `quit`.\n"
     "\n"
     "Position: Nim(1)\n"
     "   1. Nim(1) -> Nim(0)\n"
     "Your move: \n"
     "You play Nim(1) -> Nim(0)\n"
     "\n"
     "Final position: Nim(0)\n"
     "You win!",
     call_play, false, "1"},
};

}  // namespace

Topic picture_topic() { return {"Tables, pictures and play", kPictureBuiltins}; }

}  // namespace grundy
