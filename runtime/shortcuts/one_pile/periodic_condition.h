#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/shortcuts/one_pile/number_line.h"

namespace grundy::one_pile {

/// A condition on one int that compares it with constants and tests its remainders, and so repeats from some point on.
class PeriodicCondition {
public:
    static constexpr std::int64_t kLongestPeriod = 1 << 14;
    static constexpr std::int64_t kLatestStart = std::int64_t{1} << 60;

    /// `number` is the only leaf of the condition. Nothing if the condition is of another kind.
    static std::optional<PeriodicCondition> of(const schema::Term& condition, const schema::Term& number);

    /// From here on, holds(n + period()) == holds(n). Never negative.
    [[nodiscard]] std::int64_t start() const { return start_; }
    [[nodiscard]] std::int64_t period() const { return period_; }
    /// The positive numbers at which a comparison may change. From each to the next, the period holds too.
    [[nodiscard]] const std::vector<std::int64_t>& turning_points() const { return turning_points_; }

    [[nodiscard]] bool holds(std::int64_t number) const {
        if (number < start_) return holds_exactly(number);
        if (by_remainder_.empty()) by_remainder_.resize(period_, kNotYet);
        std::int8_t& known = by_remainder_[number % period_];
        if (known == kNotYet) known = holds_exactly(number) ? 1 : 0;
        return known == 1;
    }
    [[nodiscard]] bool holds_exactly(const Integer& number) const { return is_true_at(condition_, number); }

private:
    static constexpr std::int8_t kNotYet = -1;

    // These find where, and how often, the parts of the condition repeat. Each gives false if it cannot tell.
    bool take_in(const schema::Term& term);
    bool take_in_remainder(const schema::Term& term);
    bool note_turn(const schema::Linear& form, const Integer& level);

    schema::Term condition_;  // On Variable 0.
    std::int64_t start_ = 0, period_ = 1;
    std::vector<std::int64_t> turning_points_;
    mutable std::vector<std::int8_t> by_remainder_;  // It is filled as it is read, since small piles read little of it.
};

}  // namespace grundy::one_pile
