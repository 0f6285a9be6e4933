#pragma once

// The moves of one position as values, for listing them. Search uses words instead: see RuleGraph.

#include <functional>
#include <vector>

#include "runtime/solve/graph/shared.h"

namespace grundy::solve {

struct Option {
    Value after;  // A Position, or a Sum in ascending order.
    Value gain = Value::small(0);
    Value label;
    bool again = false;  // The mover moves again.
};

/// The Move that makes an option of one part of a position.
Value move_for(const Value& whole, std::size_t part, Option option, std::size_t copy = 0);

enum class Labels : bool { Skip, Compute };

/// Runs the rules, and adds the position to any error in them. Call it inside a PureScope.
ir::Verdict run_rules_at(Machine& machine, const Game& game, Values coordinates, MoveSink& sink);

/// A gain as a number: 0 if the move has none.
Value checked_gain(const Value& gain);

/// Visits the options of a Position, repeats included, for as long as `visit` returns true.
ir::Verdict for_each_option(Shared& shared, const Value& position, Labels labels,
                            const std::function<bool(Option)>& visit);

/// The same for the options with this label alone, of however many there are.
void for_each_option_labelled(Machine& machine, const Value& position, const Value& label,
                              const std::function<bool(Option)>& visit);

/// Calls `visit` with each way to leave `rest` as piles of `game`, ascending and within its bounds, as
/// `split counts` says. Returns false as soon as `visit` does.
bool for_each_split(Machine& machine, const Game& game, const Value& rest, const Value& counts, bool unequal,
                    const std::function<bool(Values piles)>& visit);

/// Puts options in the order in which moves are listed, and keeps the better of two ways to the same result.
void sort_and_merge(std::vector<Option>& options);

/// Sorts many positions or moves, which are mostly in order already.
void sort_values(std::vector<Value>& values);

/// A Position or a Sum, with its parts in ascending order.
Value in_ascending_order(const Value& position);

}  // namespace grundy::solve
