#pragma once

#include <functional>
#include <optional>

#include "runtime/shortcuts/one_pile/number_line.h"

namespace grundy::one_pile {

/// The choices for a move's amount, as far as its guard limits them without looking at the position.
class Amounts {
public:
    /// A move without an amount has one choice, 0.
    Amounts(const schema::Terms& guard, bool has_amount);

    [[nodiscard]] bool is_endless() const { return !bounds.highest; }
    [[nodiscard]] bool contains(const Integer& choice) const;
    /// Requires bounds.lowest. Visits the choices <= most, ascending.
    void for_each(const Integer& most, const std::function<void(const Integer&)>& visit) const;
    /// At most how many for_each visits in all; nothing if there is no end to them.
    [[nodiscard]] std::optional<Integer> most_count() const;

    Sizes bounds;
    schema::Terms filters;      // On amount().
    schema::Terms on_position;  // The rest of the guard.

private:
    void add(const schema::Term& condition);

    // The choices are among the members of this set, less the offset.
    Value source_;
    Integer source_offset_;
};

/// What a move takes from the pile: scale * amount() + shift.
struct Taken {
    Integer scale, shift;

    Integer operator()(const Integer& choice) const { return scale * choice + shift; }
};

/// Nothing if it depends on the position, or is not linear.
std::optional<Taken> taken_by(const schema::LinearMove& move, int axis);

}  // namespace grundy::one_pile
