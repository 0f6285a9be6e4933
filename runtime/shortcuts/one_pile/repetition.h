#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "base/budget.h"
#include "runtime/solve/cuts.h"

namespace grundy::one_pile {

/// The least period, and then the least start, of values that are known to repeat, perhaps with a saltus. `value` is
/// asked for any n from `lowest` up.
inline Period least_period(PileCycle known, std::int64_t lowest, const std::function<Integer(std::int64_t)>& value) {
    const auto saltus_of = [&](std::int64_t period, std::int64_t n) {
        poll_budget();
        return value(n + period) - value(n);
    };
    const auto is_period = [&](std::int64_t period) {
        const Integer saltus = saltus_of(period, known.start);
        std::int64_t checked = 1;
        while (checked < known.period && saltus_of(period, known.start + checked) == saltus) ++checked;
        return checked == known.period;
    };
    // The least period divides every other.
    std::int64_t period = 1;
    while (period < known.period && (known.period % period != 0 || !is_period(period))) ++period;
    const Integer saltus = saltus_of(period, known.start);
    std::int64_t start = std::max(known.start, lowest);
    while (start > lowest && saltus_of(period, start - 1) == saltus) --start;
    return {period, saltus, start};
}

/// The least multiple of `stride` by which the last `window` cells can be moved back and match, without beginning
/// before `earliest`. It takes time in proportion to the cells, by a rolling hash.
template <class Cell>
std::optional<std::int64_t> distance_to_repeat(std::span<const Cell> cells, std::int64_t window, std::int64_t earliest,
                                               std::int64_t stride) {
    constexpr std::uint64_t kBase = 0x9e3779b97f4a7c15;
    const std::int64_t last = std::ssize(cells) - window;
    if (last <= earliest) return std::nullopt;
    std::uint64_t wanted = 0, top_weight = 1;
    for (std::int64_t i = std::ssize(cells) - 1; i >= last; --i) {
        wanted = wanted * kBase + cells[i];
        top_weight *= kBase;
    }
    std::uint64_t hash = wanted;
    for (std::int64_t at = last - 1; at >= earliest; --at) {
        poll_budget();
        hash = hash * kBase + cells[at] - cells[at + window] * top_weight;
        if (hash == wanted && (last - at) % stride == 0 && std::equal(cells.begin() + last, cells.end(), &cells[at])) {
            return last - at;
        }
    }
    return std::nullopt;
}

}  // namespace grundy::one_pile
