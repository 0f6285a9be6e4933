#pragma once

// What tables and plots show: a game's answers, or any other values, over one or two dimensions.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/interpreter/context.h"
#include "runtime/solve/method.h"
#include "runtime/value/collections/list.h"

namespace grundy::explore {

enum class Quantity : std::uint8_t { Sg, Outcome, Score, Remoteness, Form, Other };

/// A cell holds an outcome as its place here, less kFirstOutcome. So it is an Outcome, unless one side always wins.
inline constexpr std::string_view kOutcomeCells = "RLPND";
inline constexpr int kFirstOutcome = -2;

/// The values that one coordinate runs through.
struct Dimension {
    [[nodiscard]] Values items() const { return list.as<List>().items(); }
    [[nodiscard]] std::size_t size() const { return items().size(); }

    std::string name;
    Value list;
    std::optional<Integer> step;  // If they are ints, evenly spaced.
    bool is_measured = false;     // They are the first coordinates of points, and a plot puts each where it belongs.
};

struct Survey {
    [[nodiscard]] bool tells_losing() const { return quantity == Quantity::Sg || quantity == Quantity::Outcome; }
    [[nodiscard]] bool is_losing(const Value& cell) const {
        return tells_losing() && cell.bits() == Value::small(0).bits();
    }
    [[nodiscard]] std::string text_of(const Value& cell) const;
    /// As "SG values of Nim(n)".
    [[nodiscard]] std::string title() const;
    /// As "SG value".
    [[nodiscard]] std::string quantity_name() const;
    [[nodiscard]] const Value& at(std::size_t first, std::size_t second) const {
        return cells[first * dimensions.back().size() + second];
    }

    std::string subject;
    Quantity quantity = Quantity::Sg;
    std::string value_name = "Value";  // Of Quantity::Other.
    std::vector<Dimension> dimensions;
    /// None where there is no such position. An outcome is an int, and the remoteness of a draw is "D". The last
    /// dimension runs fastest.
    std::vector<Value> cells;
};

/// Of a game, over a finite collection for each of its first one or two coordinates. Unless a quantity is wanted, it
/// takes SG values where the game has them, and else outcomes or scores.
Survey survey_game(Context& context, const Value& game, Values ranges, std::optional<Quantity> wanted);

// The steps of any survey.

Dimension dimension_of(std::string name, const Value& range);
/// Sets each cell to what `cell_at` gives for its items of the dimensions. Not all may be none.
void fill_cells(Survey& survey, const std::function<Value(Values)>& cell_at);
/// None if it is out of bounds. The game may be misère, or say who moves first.
Value position_in(Context& context, const Game& game, Values coordinates);
/// Replaces the position in each cell by its answer, and chooses the quantity as survey_game() does.
void answer_cells(Solver& solver, Survey& survey, std::optional<Quantity> wanted);

/// The period of a survey of SG values over consecutive piles, if it is proved with little more work.
std::optional<Period> proved_period(Context& context, const Value& game, const Survey& survey);

/// None unless it is a letter that `outcome` gives.
Value outcome_cell(char letter);
char letter_in(const Value& outcome_cell);
char letter_of(Outcome outcome);
/// The text of a position, wrapped in `misere` and `left_first` or `right_first` as its game is.
std::string wrapped_as(const Game& game, std::string position);
/// A user's value as one line of safe text, of about so many characters at most.
std::string caption_of(const Value& value, std::size_t width);

// Surveys of what is not one game. Each takes one or two finite collections, unless it needs none.

/// The first `parameters` of the ranges are those of a family's parameters, and the rest those of its coordinates.
Survey survey_family(Context& context, const Value& family, Values ranges, std::size_t parameters,
                     std::optional<Quantity> wanted);

/// Of what a function gives. Positions are asked about as a game's are, and none leaves a blank.
Survey survey_function(Context& context, const Value& function, Values ranges, std::optional<Quantity> wanted);

/// Of numbers, by their places; of points, which may be pairs, positions of two coordinates or a map's items; or of
/// rows.
Survey survey_data(const Value& collection);

}  // namespace grundy::explore
