#include "stdlib/explore/survey.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/allowance.h"
#include "base/fail.h"
#include "base/text.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"
#include "stdlib/explore/moves.h"

namespace grundy::explore {
namespace {

static_assert(static_cast<int>(Outcome::P) == 0, "a P position is 0 both as an outcome and as an SG value");

std::optional<Integer> common_step(Values items) {
    if (!std::all_of(items.begin(), items.end(), std::mem_fn(&Value::is_int))) return std::nullopt;
    const Integer step = items.size() > 1 ? Integer(items[1]) - Integer(items[0]) : 1;
    for (std::size_t i = 2; i < items.size(); ++i) {
        poll_budget();
        if (Integer(items[i]) - Integer(items[i - 1]) != step) return std::nullopt;
    }
    return step != 0 ? std::optional(step) : std::nullopt;
}

std::string subject_of(const Game& game, const std::vector<Dimension>& dimensions) {
    constexpr std::size_t kLongestName = 48;
    std::string names = dimensions.front().name;
    if (dimensions.size() == 2) names += ", " + dimensions.back().name;
    const std::string position =
        fmt::format("{}({})", caption_of(Value::share(&game.in_normal_play()), kLongestName), names);
    return wrapped_as(game, position);
}

std::vector<Value> sg_cells(Solver& solver, const Value& game, const std::vector<Dimension>& dimensions,
                            Values ranges) {
    // A range lets the solver size its table at once; anything else may be too costly to read twice.
    std::vector<Value> sources;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        sources.push_back(ranges[i].kind() == Kind::Range ? ranges[i] : dimensions[i].list);
    }
    const Value values = solver.sg_values(game, sources);
    const Values rows = dimensions.size() == 1 ? Values(&values, 1) : values.as<List>().items();
    std::vector<Value> cells;
    cells.reserve(rows.size() * dimensions.back().size());
    for (const Value& row : rows)
        cells.insert(cells.end(), row.as<List>().items().begin(), row.as<List>().items().end());
    return cells;
}

Value answer_at(Solver& solver, const Value& position, Quantity quantity) {
    poll_budget();
    if (position.is_none()) return position;
    if (quantity == Quantity::Sg) return solver.sg(position).value();
    if (quantity == Quantity::Score) return solver.score(position);
    if (quantity == Quantity::Outcome) return outcome_cell(solver.outcome_class(position));
    if (quantity == Quantity::Form) return to_value(solver.forms(), solver.value(position));
    const std::optional<std::int64_t> moves = solver.remoteness(position);
    return moves ? Value::integer(*moves) : make_string("D");
}

void reserve_cells(const Survey& survey) {
    const std::size_t rows = survey.dimensions.size() == 2 ? survey.dimensions.front().size() : 1;
    reserve_memory(rows * survey.dimensions.back().size(), 2 * sizeof(Value));
}

void require_some_cell(const Survey& survey) {
    if (!std::all_of(survey.cells.begin(), survey.cells.end(), std::mem_fn(&Value::is_none))) return;
    fail(survey.quantity == Quantity::Other
             ? fmt::format("there is nothing to show, as {} gives none everywhere", survey.subject)
             : fmt::format("there is nothing to show, as all these positions are outside the bounds of {}",
                           survey.subject));
}

Quantity natural_quantity(const Game& game) {
    if (has_gain(game)) return Quantity::Score;
    return game.is_wrapped() || has_verdict(game) || game.signature->is_partizan() ? Quantity::Outcome : Quantity::Sg;
}

Quantity natural_quantity(const Value& position) {
    if (is_scored(position)) return Quantity::Score;
    if (position.is<Position>()) return has_verdict(position.as<Position>().game()) ? Quantity::Outcome : Quantity::Sg;
    return position.is<Sum>() ? Quantity::Sg : Quantity::Outcome;
}

}  // namespace

Dimension dimension_of(std::string name, const Value& range) {
    Dimension dimension{std::move(name), to_list(range), std::nullopt};
    if (dimension.size() == 0) fail(fmt::format("there is nothing to show, as {} is empty", brief(range)));
    dimension.step = common_step(dimension.items());
    return dimension;
}

void fill_cells(Survey& survey, const std::function<Value(Values)>& cell_at) {
    reserve_cells(survey);
    for (const Value& first : survey.dimensions.front().items()) {
        poll_budget();
        if (survey.dimensions.size() == 1) {
            survey.cells.push_back(cell_at({&first, 1}));
            continue;
        }
        for (const Value& second : survey.dimensions.back().items()) {
            poll_budget();
            survey.cells.push_back(cell_at({{first, second}}));
        }
    }
    require_some_cell(survey);
}

Value position_in(Context& context, const Game& game, Values coordinates) {
    const std::optional<Value> found = context.machine->try_position(game.in_normal_play(), coordinates);
    return found ? played_as(game, *found) : Value::none();
}

void answer_cells(Solver& solver, Survey& survey, std::optional<Quantity> wanted) {
    const std::vector<Value> positions = survey.cells;
    const auto answer_all = [&](Quantity quantity) {
        survey.quantity = quantity;
        for (std::size_t i = 0; i < positions.size(); ++i) survey.cells[i] = answer_at(solver, positions[i], quantity);
    };
    try {
        answer_all(wanted.value_or(natural_quantity(*std::ranges::find_if_not(positions, &Value::is_none))));
    } catch (const NoSgValue&) {
        if (wanted) throw;
        answer_all(Quantity::Outcome);
    }
}

std::string Survey::text_of(const Value& cell) const {
    if (cell.is_none()) return {};
    if (quantity == Quantity::Outcome) return {letter_in(cell)};
    return is_number(cell) ? to_text(cell) : printable(to_text(cell));
}

std::string Survey::quantity_name() const {
    constexpr const char* kNames[] = {"SG value", "Outcome", "Score", "Remoteness", "Value"};
    return quantity == Quantity::Other ? value_name : kNames[static_cast<int>(quantity)];
}

std::string Survey::title() const {
    if (dimensions.front().is_measured) return fmt::format("Points ({}, {})", dimensions.front().name, value_name);
    return fmt::format("{}{} of {}", quantity_name(), quantity == Quantity::Remoteness ? "" : "s", subject);
}

Survey survey_game(Context& context, const Value& game_value, Values ranges, std::optional<Quantity> wanted) {
    const Game& game = game_value.as<Game>();
    Survey survey;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        survey.dimensions.push_back(dimension_of(game.signature->coordinates[i], ranges[i]));
    }
    reserve_cells(survey);
    survey.subject = subject_of(game, survey.dimensions);
    survey.quantity = wanted.value_or(natural_quantity(game));
    if (survey.quantity == Quantity::Sg) {
        try {
            survey.cells = sg_cells(*context.solver, game_value, survey.dimensions, ranges);
        } catch (const NoSgValue&) {
            if (wanted) throw;
            survey.quantity = Quantity::Outcome;
        }
    }
    if (survey.quantity != Quantity::Sg) {
        fill_cells(survey, [&](Values at) {
            return answer_at(*context.solver, position_in(context, game, at), survey.quantity);
        });
    }
    require_some_cell(survey);
    return survey;
}

std::optional<Period> proved_period(Context& context, const Value& game, const Survey& survey) {
    constexpr std::int64_t kEffort = 10'000'000;
    constexpr std::int64_t kSparePiles = 1000;
    constexpr std::int64_t kMostPiles = 20'000;
    const Dimension& piles = survey.dimensions.front();
    const bool is_one_game = game.is<Game>() && !game.as<Game>().is_family;
    if (!is_one_game || survey.quantity != Quantity::Sg || survey.dimensions.size() != 1 || piles.step != Integer(1))
        return std::nullopt;
    // A proof needs about twice as many piles as the pattern takes to appear.
    const Integer limit = std::clamp<Integer>(2 * Integer(piles.items().back()) + kSparePiles, kSparePiles, kMostPiles);
    std::optional<Period> period;
    // The piles that only a proof needs have no say in whether the table is shown.
    try_within({}, OnError::GiveUp,
               [&] { context.solver->within_effort(kEffort, [&] { period = context.solver->period(game, limit); }); });
    return period;
}

Value outcome_cell(char letter) {
    const std::size_t place = kOutcomeCells.find(letter);
    return place == std::string_view::npos ? Value::none() : Value::small(static_cast<int>(place) + kFirstOutcome);
}

char letter_in(const Value& outcome_cell) { return kOutcomeCells[outcome_cell.as_small() - kFirstOutcome]; }

char letter_of(Outcome outcome) { return letter_in(Value::small(static_cast<int>(outcome))); }

std::string wrapped_as(const Game& game, std::string position) {
    if (game.is_misere()) position = fmt::format("misere({})", position);
    return game.first ? fmt::format("{}_first({})", game.first == Player::Left ? "left" : "right", position) : position;
}

std::string caption_of(const Value& value, std::size_t width) { return printable(brief(value, width)); }

}  // namespace grundy::explore
