#pragma once

// Questions about partizan positions, and about any position with a side to move.
//
// One position whose moves leave no sums is a position of an ordinary game with a turn, and goes to the impartial
// solver. Who wins a sum follows from the values of its parts. Where those do not exist or are slow to find, and for
// remoteness, whole sums are searched.

#include <optional>
#include <vector>

#include "runtime/solve/questions/move_finder.h"

namespace grundy::solve {

/// 'L', 'R', 'N' or 'P', by which sides win when they move first.
inline char class_letter(bool left_wins, bool right_wins) {
    return left_wins ? (right_wins ? 'N' : 'L') : (right_wins ? 'R' : 'P');
}

/// The position in which Left has the moves that the side to move has in this ToMove.
Value with_left_to_move(const Value& position);
/// A move in with_left_to_move(position), as one in the position itself.
Value as_move_in(const Value& position, const Value& move);

class SidedSolver {
public:
    SidedSolver(PartSolver& parts, SumSolver& sums, MoveFinder& finder) : parts_(parts), sums_(sums), finder_(finder) {}

    /// Of any position.
    forms::Form value(const Value& position);
    /// 'L', 'R', 'N' or 'P', of a partizan position that is no ToMove.
    char outcome_class(const Value& position);

    // Each of these takes a ToMove.
    Outcome outcome(const Value& position);
    Ending remoteness(const Value& position);
    Value score(const Value& position);
    std::vector<Value> moves(const Value& position);
    std::vector<Value> winning_moves(const Value& position, Wanted wanted);
    std::vector<Value> best_moves(const Value& position);
    std::vector<Value> best_line(const Value& position);

private:
    forms::Form value_of_part(const Value& part);
    /// Forms whose sum is the value of the Position or Sum. There are at least two.
    std::vector<forms::Form> terms_of(const Value& position);
    Outcome outcome_by_values(const Value& position, Player first);
    Ending search(const Value& position, Question::Kind kind) {
        return sums_.search(Whole(with_left_to_move(position)), kind);
    }
    std::optional<Value> any_winning_move(const Value& position);
    [[nodiscard]] forms::Store& store() const { return parts_.shared.solver.forms(); }

    PartSolver& parts_;
    SumSolver& sums_;
    MoveFinder& finder_;
};

}  // namespace grundy::solve
