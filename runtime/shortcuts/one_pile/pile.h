#pragma once

// The theorems of this folder speak of a pile whose size goes down. A total that counts up to a goal is such a pile
// too, once its sign is turned.

#include <optional>
#include <vector>

#include "runtime/shortcuts/one_pile/number_line.h"
#include "runtime/solve/method.h"

namespace grundy::one_pile {

/// The coordinate that serves as the pile.
struct Pile {
    const Game* game;  // Null for a bare pile, whose one coordinate stands for a position.
    int axis;
    bool counts_up;
    Sizes sizes = {};  // Those that are positions.

    /// Whether `period` and a view of the table make sense: the coordinate itself is the size, and has no end.
    [[nodiscard]] bool is_plain() const { return !counts_up && !sizes.highest; }
    /// The term that stands for the size, in terms that turned() has restated.
    [[nodiscard]] schema::Term term() const { return schema::Term::axis(axis); }
    /// What is known wherever a step that speaks of the size is made.
    [[nodiscard]] schema::Terms facts_for(const schema::LinearMove& step) const {
        return joined(sizes.conditions(term()), step.guard());
    }

    /// Nothing if the coordinate holds what the schema does not describe.
    [[nodiscard]] std::optional<Integer> size_in(Values coordinates) const;
    [[nodiscard]] Value position_with(Values coordinates, const Integer& size) const;

    /// Restates a term or a move about the coordinate as one about the size, which is its negative if it counts up.
    [[nodiscard]] schema::Term turned(const schema::Term& term) const;
    [[nodiscard]] schema::LinearMove turned(schema::LinearMove move) const;
};

/// Nothing if the pile's bounds leave gaps.
std::optional<Sizes> sizes_of(const schema::Schema& schema, const Pile& pile);

/// Rules whose moves change one coordinate, all others being Fixed.
struct PileRules {
    Pile pile;
    std::vector<schema::LinearMove> steps;  // They speak of the size, and each has one delta.
};

/// The one axis that is not Fixed, if there is just one and no move changes another.
std::optional<int> only_moving_axis(const schema::Schema& schema);

/// 1 if a constant bound on the amount shows that the step always raises its first axis, -1 if one shows that it always
/// lowers it, and else 0. That is far quicker to see than to prove by entailment.
int plain_direction(const schema::LinearMove& step);

std::optional<PileRules> pile_rules(const Game* game, const schema::Schema& schema,
                                    const std::vector<schema::LinearMove>& steps);

/// Adds the position for each of these numbers, or for the first if any will do.
void add_options(Options& options, const Span& numbers, Wanted wanted,
                 const std::function<Value(const Integer&)>& position_for);

/// Whether a table of so many cells leaves room for the rest of the work.
bool fits_in_memory(const Integer& cells, std::int64_t cell_bytes);

}  // namespace grundy::one_pile
