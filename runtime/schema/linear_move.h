#pragma once

// The normal form in which recognisers compare moves. These all give "n changes by -t, for 1 <= t <= n":
//
//     take 1..          move m for m in 0..<n          for k in 0..n { if k < n { leave self(n - k - 1) } }

#include <optional>
#include <vector>

#include "runtime/schema/linear.h"
#include "runtime/schema/schema.h"

namespace grundy::schema {

/// The one variable of a LinearMove.
inline Term amount() { return Term::variable(0); }

/// A Step with at most one variable. The variable is shifted, and turned round if need be, so that the first axis on
/// which it acts with a coefficient of 1 or -1 changes by exactly -amount(): `add 1..3` takes -3..-1. If there is no
/// such axis, it is turned so that the first axis on which it acts goes down. A range with a step counts its members,
/// so `take 2.. by 2` changes the pile by -2 * amount() plus a constant.
///
/// The move is legal exactly where the amount is within all its bounds and all the `conditions` hold. Whatever follows
/// from the rest, or from the bounds of the axes, is dropped. A recogniser must account for every member.
struct LinearMove {
    struct Delta {
        int axis;
        Linear change;  // The new value less the old; never 0.
        bool operator==(const Delta&) const = default;
    };
    std::vector<Delta> deltas;  // Ascending by axis.

    bool has_amount = false;
    std::vector<Linear> at_least, at_most;  // Free of the amount.
    Terms conditions;

    /// The bounds and the conditions together, for entails().
    [[nodiscard]] Terms guard() const;
    /// 0 for an axis that stays.
    [[nodiscard]] Linear change_of(int axis) const;
    [[nodiscard]] Term after(int axis) const { return (linear(Term::axis(axis)) + change_of(axis)).term(); }
};

/// The move with `transform` applied to each of its changes, bounds and conditions. It must leave constants as they
/// are.
LinearMove transformed(LinearMove move, const std::function<Term(const Term&)>& transform);

/// The same move with sign * amount() + offset in place of its amount; `sign` is 1 or -1.
LinearMove with_amount_moved(LinearMove move, int sign, const Linear& offset);

/// Forms that are all >= 0 exactly where a LessEqual holds, with Min, Max and quotients opened where they can be.
std::vector<Linear> inequalities_of(const Term& comparison);

/// Nothing if the move is no Step, has a gain or two variables, or puts what is no int on an axis. A variable that an
/// equation fixes does not count. It is valid at the positions where the `assumptions` hold.
std::optional<LinearMove> linear_move(const Schema& schema, const MoveSchema& move, const Terms& assumptions = {});

/// All the moves that may be legal, if has_only_steps() and each has this form. A move that holds an If, or an Or that
/// ties its variable to the position, comes once for each case. So does one with two variables, or a change that is not
/// linear in its variable, if it can be unrolled or one variable stays near the other.
std::optional<std::vector<LinearMove>> linear_moves(const Schema& schema, const Terms& assumptions = {});

}  // namespace grundy::schema
