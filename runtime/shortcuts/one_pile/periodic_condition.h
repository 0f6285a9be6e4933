#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/schema/term.h"

namespace grundy::one_pile {

/// A condition on one int that compares it with constants and tests its remainders, and so repeats from some point on.
class PeriodicCondition {
public:
    static constexpr std::int64_t kLongestPeriod = 1 << 14;

    /// `number` is the only leaf of the condition. Nothing if the condition is of another kind.
    static std::optional<PeriodicCondition> of(const schema::Term& condition, const schema::Term& number);

    /// From here on, holds(n + period()) == holds(n). Never negative.
    [[nodiscard]] std::int64_t start() const { return start_; }
    [[nodiscard]] std::int64_t period() const { return std::ssize(by_remainder_); }

    [[nodiscard]] bool holds(std::int64_t number) const {
        return number >= start_ ? by_remainder_[number % period()] : holds_exactly(number);
    }
    [[nodiscard]] bool holds_exactly(const Integer& number) const;

private:
    schema::Term condition_;  // On Variable 0.
    std::int64_t start_ = 0;
    std::vector<bool> by_remainder_;
};

}  // namespace grundy::one_pile
