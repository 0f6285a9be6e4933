#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "runtime/shortcuts/one_pile/periodic_condition.h"
#include "runtime/shortcuts/one_pile/pile.h"

namespace grundy::one_pile {

/// A game as a table with a row for each size of the pile, and a column for each *state*: a way in which the other
/// coordinates can stand. Moves go back a bounded number of rows, and the rules repeat every `cycle` rows, except
/// across a turning point.
struct WindowRules {
    static constexpr int kAlways = -1;
    /// An amount without a constant bound, such as 1..n % 5, must be shown to be at most this.
    static constexpr std::int64_t kMostIfUnstated = 32;

    struct Step {
        std::int64_t back;   // In rows.
        std::int64_t first;  // The first row at which it may be legal.
        int state;
        int condition;  // An index into `conditions`, or kAlways.
    };
    struct Ending {
        int condition;
        Outcome outcome;
    };
    struct State {
        std::vector<Value> coordinates;  // With 0 for the pile.
        std::vector<Step> steps = {};
        std::vector<Ending> endings = {};
    };

    Pile pile;           // With the sizes of the first state.
    Integer origin = 0;  // The size in row 0. Smaller piles have no moves.
    std::vector<State> states = {};
    std::map<Value, int, ValueOrder> numbers = {};   // Of the states, by the list of their coordinates.
    std::vector<int> order = {};                     // A step within a row leads to a state that is earlier in this.
    std::vector<PeriodicCondition> conditions = {};  // On the row.
    std::set<std::int64_t> turning_points = {0};
    std::int64_t window = 1, cycle = 1;

    /// The row from which the rules repeat for ever.
    [[nodiscard]] std::int64_t steady() const { return *turning_points.rbegin(); }

    [[nodiscard]] bool is_legal(const Step& step, std::int64_t row) const {
        return row >= step.first && (step.condition == kAlways || conditions[step.condition].holds(row));
    }
};

/// For a game with one coordinate and no verdict.
std::optional<WindowRules> window_rules(const PileRules& rules);
/// For any game with one coordinate, whose schema has been read.
std::optional<WindowRules> window_rules(const Subject& subject, const schema::Schema& schema);

/// For all the states that can be reached from this one, with the coordinate `axis` as the pile.
std::optional<WindowRules> window_rules(const Subject& subject, int axis, const std::vector<Value>& start);

/// The method of repeated_window.cpp. It answers the positions whose states are among those of the rules.
std::unique_ptr<Method> solve_by_window(WindowRules rules);

/// The least period of the P positions along the first coordinate, with the others at their defaults, if a window comes
/// again within `limit` piles. Call it inside a PureScope.
std::optional<Period> period_of_outcomes(const Subject& subject, Play play, const Integer& limit);

/// The coordinates of an empty first pile, if the defaults of the others do not depend on it.
std::optional<std::vector<Value>> default_state(const Subject& subject);

/// The shapes in which every coordinate but one is Fixed as it is here.
std::vector<schema::Shape> with_one_free(Values coordinates, int axis);

}  // namespace grundy::one_pile
