#include "runtime/shortcuts/one_pile/repetition.h"

namespace grundy::one_pile {

Period least_period(const Repetition& known, std::int64_t lowest, const std::function<Integer(std::int64_t)>& value) {
    const auto saltus_of = [&](std::int64_t period, std::int64_t n) {
        poll_budget();
        return value(n + period) - value(n);
    };
    const auto is_period = [&](std::int64_t period) {
        const Integer saltus = saltus_of(period, known.start);
        std::int64_t checked = 1;
        while (checked < known.length && saltus_of(period, known.start + checked) == saltus) ++checked;
        return checked == known.length;
    };
    // The least period divides every other.
    std::int64_t period = 1;
    while (period < known.length && (known.length % period != 0 || !is_period(period))) ++period;
    const Integer saltus = saltus_of(period, known.start);
    std::int64_t start = std::max(known.start, lowest);
    while (start > lowest && saltus_of(period, start - 1) == saltus) --start;
    return {period, saltus, start};
}

}  // namespace grundy::one_pile
