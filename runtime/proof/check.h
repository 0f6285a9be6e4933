#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// Tests a script's function against the solver. It takes a point of the arena, and says whether the position is P,
/// or gives its SG value or its score.
class ClaimTester {
public:
    ClaimTester(const Arena& arena, Value function) : arena_(arena), function_(std::move(function)) {}

    // These two give the least counterexample, or Unknown if there is no position to test.
    [[nodiscard]] Report test_box(const Box& box) const;
    /// `positions` is any finite collection of positions of the arena's game.
    [[nodiscard]] Report test_positions(const Value& positions) const;
    /// Checked or Refuted.
    [[nodiscard]] Report test(const Value& position) const;

private:
    /// Refuted or Unknown. Adds those that it tests to `count`.
    [[nodiscard]] Report test_points(const Box& box, std::size_t& count) const;

    const Arena& arena_;
    Value function_;
};

/// An item of `positions`, as the arena plays it. A list or a string stands for the position with that coordinate.
Value given_position(const Arena& arena, const Value& item);

}  // namespace grundy::proof
