// Games on piles whose moves subtract the same vectors everywhere, as long as no pile goes negative.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/shortcuts/grids/ray_table.h"
#include "runtime/shortcuts/rulebook.h"

namespace grundy {

/// The vectors that one rule subtracts: one for each amount that it allows. None is zero or negative on any axis, and
/// a greater amount takes more in all, and no less from any pile.
class Translation {
public:
    /// Nothing unless the move is of this kind.
    static std::optional<Translation> read(const schema::Schema& schema, const schema::LinearMove& move);

    [[nodiscard]] bool is_endless() const { return !most_ && members_.kind() != Kind::Set; }
    [[nodiscard]] std::optional<grids::Ray> as_ray() const;
    /// Visits those that are within `corner`, least first.
    void for_each(const grids::Point& corner, const std::function<void(const grids::Point&)>& visit) const;
    [[nodiscard]] bool contains(const grids::Point& vector) const;

private:
    bool read_amounts(const schema::Terms& conditions);
    [[nodiscard]] bool is_ascending() const;
    [[nodiscard]] bool allows(const Integer& amount) const;
    /// Nothing if it is too long for any table.
    [[nodiscard]] std::optional<grids::Point> vector_for(const Integer& amount) const;

    schema::Terms taken_;  // From each pile, in terms of the amount.
    Integer least_;
    std::optional<Integer> most_;
    Value members_;             // A set that the amount must be in, or none.
    schema::Terms conditions_;  // Whatever else it must satisfy.
};

/// Nothing unless the game has a few plain piles, and every move is a Translation.
std::optional<std::vector<Translation>> read_translations(const Rulebook& rules);

}  // namespace grundy
