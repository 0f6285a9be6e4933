#pragma once

#include <algorithm>
#include <cstdint>

#include "base/allowance.h"
#include "base/budget.h"
#include "base/setting.h"
#include "runtime/solve/solver.h"
#include "runtime/vm/machine.h"

namespace grundy::solve {

/// Counts the work of search. Unlike time, the count is the same in every run.
class Effort {
public:
    static constexpr std::int64_t kAnyMoves = std::int64_t{1} << 61;

    [[nodiscard]] std::int64_t positions() const { return positions_; }

    void count(std::int64_t positions, std::int64_t moves) {
        positions_ += positions;
        moves_ += positions + moves;
        if (moves_ > limit_.moves) limit_.allowance->give_up();
    }

    /// try_within(), which also gives up once search has looked at so many moves.
    template <class Work>
    bool try_within(std::int64_t moves, Allowance& allowance, Work&& work) {
        const Limit own{moves_ + std::min(moves, kAnyMoves), &allowance};
        const Setting limit(limit_, own.moves < limit_.moves ? own : limit_);
        return grundy::try_within(allowance, OnError::Pass, work);
    }

private:
    struct Limit {
        std::int64_t moves;
        const Allowance* allowance;
    };

    std::int64_t positions_ = 0;
    std::int64_t moves_ = 0;
    Limit limit_{kAnyMoves, nullptr};
};

/// What every part of one solver shares.
struct Shared {
    [[nodiscard]] Subject subject(const Game& game) const { return {machine, solver, game, options.eager}; }

    Machine& machine;
    Solver& solver;  // For positions of other games, which go back through the choice of a method.
    SolverOptions options;
    Effort effort = {};
    int races = 0;           // How many questions are being answered, each inside the last.
    bool is_frugal = false;  // Whether a question is only worth asking if it is cheap, so that no proof is tried.
};

}  // namespace grundy::solve
