#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/schema/list_steps.h"
#include "runtime/shortcuts/one_pile/interval_rule.h"
#include "runtime/shortcuts/one_pile/subtraction.h"
#include "runtime/shortcuts/rules/split_moves.h"

namespace grundy {

using Steps = std::optional<std::vector<schema::LinearMove>>;

/// A game's rules in each of the forms that theorems speak of, worked out once for all the recognisers. A form is
/// missing if the rules do not have it. A Method copies what it needs.
struct Rulebook {
    /// `steps` are the schema's linear moves. A bare pile belongs to no game, so its options are plain ints.
    Rulebook(const Subject& subject, const schema::Schema& schema, Steps steps, bool is_bare = false);

    /// How many ints a position holds.
    [[nodiscard]] std::size_t axis_count() const;
    /// Calls `visit(step, axes)` for each place at which a step is made. `step` is an index into the steps, and axes[i]
    /// is the axis of the position for which axis i of the schema stands.
    void for_each_placement(const std::function<void(int, std::span<const int>)>& visit) const;

    Subject subject;
    const schema::Schema& schema;
    Steps steps;
    bool is_bare;
    const schema::Placements* placements = nullptr;  // Only for indexed lists; other steps are made just as they stand.
    std::optional<one_pile::PileRules> pile;
    std::optional<one_pile::Subtraction> subtraction;
    one_pile::SharedRule interval;     // Only for a pile that is no subtraction game.
    std::optional<SplitRules> splits;  // Only if some move does more than lead to a single pile.
};

}  // namespace grundy
