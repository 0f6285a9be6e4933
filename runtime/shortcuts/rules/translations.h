// Games on piles whose moves subtract the same vectors everywhere, as long as no pile goes negative.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/shortcuts/grids/grid.h"
#include "runtime/shortcuts/rules/rulebook.h"

namespace grundy {

/// The vectors that one rule subtracts: one for each amount that it allows. None is zero or negative on any axis, and
/// a greater amount takes more in all, and no less from any pile.
class Translation {
public:
    /// Nothing unless the move is of this kind.
    static std::optional<Translation> read(const schema::Schema& schema, const schema::LinearMove& move);

    [[nodiscard]] bool is_endless() const { return amounts_.is_endless(); }
    [[nodiscard]] std::optional<grids::Ray> as_ray() const;
    /// Visits those that are within `corner`, least first.
    void for_each(const Point& corner, const std::function<void(const Point&)>& visit) const;
    [[nodiscard]] bool contains(const Point& vector) const;

private:
    Translation(one_pile::Amounts amounts, schema::Terms taken)
        : amounts_(std::move(amounts)), taken_(std::move(taken)), least_(amounts_.bounds.lowest.value_or(0)) {}

    [[nodiscard]] bool is_ascending() const;
    /// Nothing if it is too long for any table.
    [[nodiscard]] std::optional<Point> vector_for(const Integer& amount) const;
    /// The greatest amount whose vector lies within the corner, or one below the least if there is none.
    [[nodiscard]] Integer last_within(const Point& corner) const;

    one_pile::Amounts amounts_;
    schema::Terms taken_;  // From each pile, in terms of the amount.
    Integer least_;
};

/// Nothing unless the game has a few plain piles, and every move is a Translation.
std::optional<std::vector<Translation>> read_translations(const Rulebook& rules);

}  // namespace grundy
