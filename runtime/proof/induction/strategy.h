#pragma once

// Shows that a wanted move always exists, without a quantifier: it collects formulas for the move until Z3 finds no
// position at which they all fail. How a formula was found has no bearing on the proof.

#include <cstddef>
#include <vector>

#include "runtime/proof/arithmetic/columns.h"
#include "runtime/proof/arithmetic/oracle.h"

namespace grundy::proof {

/// That one Step is legal and does what is wanted.
struct Goal {
    std::size_t variables;
    Term condition;
};

/// Terms in the Axes for the Variables of one Goal.
struct Witness {
    std::size_t goal;
    Terms values;
};

class Strategy {
public:
    /// The move is needed wherever `premise` holds and `proviso` holds for some Variables. The samples only guide it.
    Strategy(const Term& premise, const Term& proviso, std::vector<Goal> goals, const Columns& samples);

    /// Looks in the region for a position that needs a move and has none.
    Solution find_gap(const Term& region, Oracle& oracle);

    [[nodiscard]] const std::vector<Witness>& witnesses() const { return witnesses_; }

private:
    /// Yes if the position has a wanted move, which then becomes a witness.
    Satisfiable learn_move_at(const Point& position, Oracle& oracle);
    void adopt(Witness witness);
    void sample_around(const Point& position);
    void keep_open_samples(const Columns& candidates, const Term& condition);

    Term open_;  // The premise holds, and every witness fails.
    Term proviso_;
    std::vector<Goal> goals_;
    std::vector<Witness> witnesses_;
    Columns open_samples_;
    bool trusts_samples_ = true;
};

}  // namespace grundy::proof
