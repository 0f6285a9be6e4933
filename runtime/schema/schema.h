#pragma once

// A game's rules as data, the same however they were spelled. Shortcuts and the prover read this, never syntax.
//
//     game G(n, limit = n - 1) { take t in 1..limit then limit = 2 * t }
//
//     axes   n with 0 <= n, limit with 0 <= limit
//     move   for any int t with 1 <= t, t <= limit, t <= n: n becomes n - t, limit becomes 2 * t

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "lang/ir.h"
#include "runtime/schema/term.h"
#include "runtime/value/games/position.h"

namespace grundy::schema {

/// What one coordinate holds in the positions that a schema describes.
struct Shape {
    enum class Kind : std::uint8_t {
        Int,
        List,   // Of `length` ints, each an axis of its own.
        Fixed,  // Just `value`, of any type, which is folded into the rules. It still counts as one axis.
    };
    Kind kind = Kind::Int;
    int length = 1;
    Value value = {};
    /// For a List: it counts as one axis, and an element becomes a further axis only when the rules look it up. Only
    /// list_steps.h makes sense of such a schema.
    bool is_indexed = false;
    /// For a List whose ints stand in rows of these lengths. It can be read, but axes_of() and position_at() know no
    /// rows.
    std::vector<int> row_lengths = {};
};

/// One int of a position: a coordinate, or an element of one.
struct Axis {
    std::string name;  // n, or xs[2].
    int coordinate = 0;
    /// What holds of it in every position described, in terms of the parameters and the axes up to it.
    Terms bounds = {};
    std::optional<Term> index = {};  // Of an element of an indexed list, in terms of a move's Variables.
};

struct Change {
    int axis;
    Term value;  // On a Fixed axis it may be a Constant of any type.
};

/// One position of a sum that a move leaves.
struct Part {
    Value game;  // None for this very game.
    Terms axes;
};

/// The moves for all ints Term::variable(0), variable(1), ... that satisfy the guard.
struct MoveSchema {
    enum class Kind : std::uint8_t {
        Step,   // To one position of this game, by `take`, `move`, `multiply` or `leave`.
        Split,  // `take ... split`. The guard does not say that `rest` can be split so, or within bounds.
        Leave,  // To `zero`, another game, or a sum.
    };
    Kind kind = Kind::Step;
    std::vector<std::string> variables;  // Their names.
    /// All must hold: the loops' sets, the conditions, that play has not ended, and the bounds of what is left.
    Terms guard;

    /// Step: ascending, and without the axes that stay. A `sorted` list is yet to be sorted; see next_axes().
    std::vector<Change> changes;
    std::optional<Term> gain;
    /// Only if the Reading asks: the label, a list's items or a string's pieces. Each may be a Constant of any type.
    Terms label;
    enum class LabelForm : std::uint8_t { Whole, List, Text } label_form = LabelForm::Whole;

    Term rest;     // Split.
    Value counts;  // Split: as written, an int or a collection.
    bool unequal = false;

    std::vector<Part> parts;  // Leave.
};

struct Ending {
    Term condition;
    ir::Verdict verdict;
};

/// It describes the positions that have these shapes and satisfy the bounds of every axis. Where no hazard holds, the
/// rules do exactly what is written here, and every move leads to a position that is described too (Fixed axes aside).
struct Schema {
    std::vector<Shape> shapes;  // One for each coordinate.
    std::vector<bool> sorted;   // Likewise.
    std::vector<Axis> axes;
    std::vector<std::string> parameters = {};  // The names of those left symbolic; each is at least 1.

    std::vector<MoveSchema> moves = {};
    /// At most one holds at a position, and then no guard does.
    std::vector<Ending> verdicts = {};
    /// If one of these holds for some values of its Variables, the rules may raise an error or do what is not written
    /// here. Those that plainly never hold are left out, so most games have none.
    Terms hazards = {};

    [[nodiscard]] std::ptrdiff_t count(Shape::Kind kind) const {
        return std::ranges::count(shapes, kind, &Shape::kind);
    }
    [[nodiscard]] bool has_sorted_list() const { return std::ranges::count(sorted, true) > 0; }
};

/// Whether there are only Steps, with no hazard, verdict or gain.
bool has_only_steps(const Schema& schema);

bool has_indexed_list(const Schema& schema);

/// All Int or List, as these coordinates are; nothing if one is neither an int nor a list of ints.
std::optional<std::vector<Shape>> shapes_of(Values coordinates);
/// The axes of a position, if the schema describes it. A Fixed axis gives 0, and an indexed list all its elements.
std::optional<std::vector<Integer>> axes_of(const Schema& schema, Values coordinates);
bool is_within_bounds(const Schema& schema, std::span<const Integer> axes);
/// The reverse, for a schema without Fixed axes. It sorts `sorted` lists and checks nothing.
Value position_at(const Schema& schema, const Game& game, std::span<const Integer> axes);

/// The axes after a Step, before any list is sorted; nothing if its guard does not hold.
std::optional<std::vector<Integer>> axes_after(const MoveSchema& move, const Bindings& bindings);
/// Every axis after a Step, with `sorted` lists put in order by Min and Max; for short lists only.
Terms next_axes(const Schema& schema, const MoveSchema& move);

/// Puts ints in ascending order, by Min and Max.
void sort_terms(std::span<Term> terms);

/// The move with `transform` applied to each of its terms.
MoveSchema transformed(MoveSchema move, const std::function<Term(const Term&)>& transform);
/// The move with `value` in place of one variable; the later ones move down.
MoveSchema with_variable_fixed(MoveSchema move, int variable, const Term& value);
/// The move without each variable for which an equation of its guard can be solved. The last `kept` of them stay.
MoveSchema without_fixed_variables(MoveSchema move, int kept = 0);

/// The values, if they are at most `most`, that the constant sets and bounds among the conditions leave the variable.
std::optional<std::vector<Integer>> candidates(const Terms& guard, const Term& variable, std::size_t most);

/// The move once for each value of its variables, with no variables left. Nothing unless the guard confines them to at
/// most `most` combinations by constant bounds or sets.
std::optional<std::vector<MoveSchema>> unroll(const MoveSchema& move, std::size_t most);

Names names_of(const Schema& schema);
/// A line for each move, verdict and hazard.
std::vector<std::string> source_lines(const Schema& schema);

}  // namespace grundy::schema
