#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/closure.h"
#include "runtime/vm/machine.h"
#include "stdlib/explore/survey.h"

namespace grundy::explore {
namespace {

constexpr std::size_t kLongestSubject = 60;

std::string names_in(std::span<const Dimension> dimensions) {
    std::string names;
    for (const Dimension& dimension : dimensions) names += (names.empty() ? "" : ", ") + dimension.name;
    return names;
}

/// A short lambda stands for itself.
std::string subject_of_function(const Value& function, std::span<const Dimension> dimensions) {
    const std::optional<ClosureCode> code = closure_code(function);
    const Builtin* const builtin = builtin_of(function);
    std::string name = code ? code->function->name : builtin != nullptr ? std::string(builtin->name) : "f";
    if (name == "lambda") {
        const std::string_view source = text_of(code->function->span);
        if (source.size() <= kLongestSubject && source.find('\n') == std::string_view::npos) return printable(source);
        name = "f";
    }
    return fmt::format("{}({})", name, names_in(dimensions));
}

/// If every cell is a letter that `outcome` gives, the survey becomes one of outcomes.
void recognise_outcomes(Survey& survey) {
    std::vector<Value> outcomes;
    for (const Value& cell : survey.cells) {
        poll_budget();
        const bool is_letter = cell.kind() == Kind::String && string_text(cell).size() == 1;
        outcomes.push_back(is_letter ? outcome_cell(string_text(cell)[0]) : Value::none());
        if (outcomes.back().is_none() != cell.is_none()) return;
    }
    survey.cells = std::move(outcomes);
    survey.quantity = Quantity::Outcome;
}

Dimension places_of(std::string name, std::size_t count) {
    return dimension_of(std::move(name), make_range(Value::small(0), Value::integer(static_cast<std::int64_t>(count)),
                                                    Value::small(1), true));
}

/// The items of a list, or the coordinates of a position; none for anything else.
Values row_in(const Value& item) {
    const Value& bare = bare_position(item);
    return bare.is<List>()       ? bare.as<List>().items()
           : bare.is<Position>() ? bare.as<Position>().coordinates()
                                 : Values();
}

void add_points(Survey& survey, Values points) {
    Value across = make_empty_list(points.size());
    for (const Value& point : points) {
        poll_budget();
        append(across, row_in(point)[0]);
        survey.cells.push_back(row_in(point)[1]);
    }
    const Value& first = bare_position(points[0]);
    const std::vector<std::string> names =
        first.is<Position>() ? first.as<Position>().game().signature->coordinates : std::vector<std::string>{"x", "y"};
    survey.dimensions.push_back({names[0], std::move(across), std::nullopt, true});
    survey.value_name = names[1];
}

}  // namespace

Survey survey_family(Context& context, const Value& family, Values ranges, std::size_t parameters,
                     std::optional<Quantity> wanted) {
    const Game& games = family.as<Game>();
    const GameSignature& names = *games.signature;
    Survey survey;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        survey.dimensions.push_back(
            dimension_of(i < parameters ? names.parameters[i] : names.coordinates[i - parameters], ranges[i]));
    }
    const std::span<const Dimension> dimensions = survey.dimensions;
    survey.subject = fmt::format("{}({})", names.name, names_in(dimensions.first(parameters)));
    if (parameters < ranges.size()) survey.subject += fmt::format("({})", names_in(dimensions.subspan(parameters)));
    survey.subject = wrapped_as(games, survey.subject);
    fill_cells(survey, [&](Values at) {
        const Value game = context.machine->call(family, at.first(parameters));
        return position_in(context, game.as<Game>(), at.subspan(parameters));
    });
    answer_cells(*context.solver, survey, wanted);
    return survey;
}

Survey survey_function(Context& context, const Value& function, Values ranges, std::optional<Quantity> wanted) {
    const std::optional<ClosureCode> code = closure_code(function);
    Survey survey;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        const bool is_named = code && i < code->function->parameters.size();
        survey.dimensions.push_back(dimension_of(is_named ? code->function->parameters[i].name
                                                 : i == 0 ? "x"
                                                          : "y",
                                                 ranges[i]));
    }
    survey.subject = subject_of_function(function, survey.dimensions);
    survey.quantity = Quantity::Other;
    fill_cells(survey, [&](Values at) { return context.machine->call(function, at); });
    if (wanted ||
        std::ranges::all_of(survey.cells, [](const Value& cell) { return cell.is_none() || is_position(cell); })) {
        answer_cells(*context.solver, survey, wanted);
    } else {
        recognise_outcomes(survey);
    }
    return survey;
}

Survey survey_data(const Value& collection) {
    const bool is_map = collection.kind() == Kind::Map;
    Value list = to_list(collection);
    for (std::size_t i = 0; is_map && i < list.as<List>().size; ++i) {
        poll_budget();
        Value& key = mutable_items(list)[i];
        key = make_list({{key, index(collection, key)}});
    }
    const Values items = list.as<List>().items();
    if (items.empty()) fail("there is nothing to show, as the collection is empty");
    const std::size_t width = row_in(items[0]).size();
    for (const Value& item : items) {
        poll_budget();
        if (row_in(item).size() == width) continue;
        fail(fmt::format("the items must be all numbers, all points or all rows of one length, but {} follows {}",
                         brief(item), brief(items[0])));
    }
    reserve_memory(items.size(), (width + 2) * sizeof(Value));
    Survey survey;
    survey.quantity = Quantity::Other;
    if (width == 2) {
        add_points(survey, items);
        return survey;
    }
    survey.subject = width == 0 ? "xs[i]" : "xs[i][j]";
    survey.dimensions.push_back(places_of("i", items.size()));
    if (width > 0) survey.dimensions.push_back(places_of("j", width));
    for (const Value& item : items) {
        poll_budget();
        const Values row = width == 0 ? Values(&item, 1) : row_in(item);
        survey.cells.insert(survey.cells.end(), row.begin(), row.end());
    }
    return survey;
}

}  // namespace grundy::explore
