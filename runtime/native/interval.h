#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace grundy::native {

/// The numbers from `low` to `high`, both included, that a register may hold.
struct Interval {
    std::int64_t low = INT64_MIN, high = INT64_MAX;

    [[nodiscard]] bool is_natural() const { return low >= 0; }
    bool operator==(const Interval&) const = default;
};

Interval hull(Interval left, Interval right);
/// `left` if they share nothing, as happens in code that cannot be reached.
Interval overlap(Interval left, Interval right);

/// Of "add", "sub" or "mul", if it cannot overflow.
std::optional<Interval> exact_result(std::string_view name, Interval left, Interval right);
/// Of any instruction that Assembly::op takes.
Interval result_of(std::string_view name, Interval left, Interval right);

}  // namespace grundy::native
