#pragma once

// Estimates of whether search can finish. They decide what to try next and when to give up, but no answer.

#include <optional>
#include <string>

#include "runtime/solve/graph/shared.h"

namespace grundy::solve {

/// About how many positions are smaller than this one.
/// Long lists of small piles are what search is for, so only the first few items of a list count.
double size_below(Values coordinates, std::size_t most_items = 3);

enum class Outlook {
    Short,
    Long,  // Play can last hundreds of moves.
    Wide,  // Positions have hundreds of moves, or slow rules.
};

// Each of these runs the rules of a Position, so call it inside the game's PureScope.

/// Whether it offers at least so many moves, or needs too much time or memory for them.
bool has_many_moves(Shared& shared, const Value& position, std::int64_t many);
/// Whether it and its options differ in so few bits, members or items that search needs only some thousand positions.
/// No clock is read, so the position alone decides.
bool is_plainly_small(Shared& shared, const Value& position);
/// Throws a Size error if the moves are plainly too many to list.
void require_listable_moves(Shared& shared, const Value& position);

/// What one line of play from a position shows. It keeps the piles as large as it can.
class SlowWalk {
public:
    SlowWalk(Shared& shared, const Value& start);

    [[nodiscard]] Outlook outlook() const;
    /// What puts the position beyond any table, if something plainly does.
    [[nodiscard]] std::optional<std::string> find_obstacle() const;

private:
    /// Unset if there is no move.
    Value slowest_option(const Value& position);
    [[nodiscard]] bool outlasts_memory() const;

    Shared& shared_;
    Value start_;
    Value crowded_ = Value::unset();  // The first position met with many moves.
    Value halfway_ = Value::unset();
    Value end_ = Value::unset();  // Unset if play was over sooner.
    bool has_stalled_ = false;
};

}  // namespace grundy::solve
