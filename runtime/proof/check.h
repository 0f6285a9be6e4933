#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/proof/arena.h"
#include "runtime/proof/report.h"

namespace grundy::proof {

/// Tests a script's function against the solver. It takes a point of the arena, and says whether the position is P,
/// or gives its SG value.
class ClaimTester {
public:
    ClaimTester(const Arena& arena, Value function) : arena_(arena), function_(std::move(function)) {}

    // These two give the least counterexample, or Unknown if there is no position to test.
    [[nodiscard]] Report test_box(const Box& box, const std::optional<Deadline>& deadline = {}) const;
    /// `positions` is any finite collection of positions of the arena's game.
    [[nodiscard]] Report test_positions(const Value& positions) const;
    /// Refuted if the point is a position at which the claim is wrong, else Checked.
    [[nodiscard]] Report test_point(const Point& point) const;

private:
    [[nodiscard]] Report test(const Value& position) const;
    [[nodiscard]] Value as_position(const Value& item) const;

    const Arena& arena_;
    Value function_;
};

}  // namespace grundy::proof
