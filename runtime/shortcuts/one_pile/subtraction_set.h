#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "runtime/shortcuts/one_pile/takes.h"

namespace grundy::one_pile {

/// first, first + step, ... as far as `last`, if there is one.
struct Progression {
    Integer first;
    std::optional<Integer> last;
    Integer step = 1;
};

/// The positive amounts of a subtraction game, divided by their common factor.
struct SubtractionSet {
    /// Those with step 1 neither touch nor overlap, and are in ascending order.
    std::vector<Progression> progressions;
    /// The amounts that form no progressions, such as the primes.
    std::vector<std::pair<Choices, Taken>> irregular;

    [[nodiscard]] bool is_made_of_intervals() const;
    /// No amount is greater; nothing if the set may be endless.
    [[nodiscard]] std::optional<Integer> upper_bound() const;
    /// Ascending. It raises what errors reading a `sequence` that far does.
    [[nodiscard]] std::vector<std::int64_t> members_up_to(std::int64_t most) const;
};

/// A subtraction game: a move takes scale * s for any s in a fixed set, and is legal exactly if that leaves at least
/// `floor`. So the pile plays as a heap of (size - floor) // scale from which any s may be taken.
struct Subtraction {
    Pile pile;
    bool is_plain;  // As PileRules::is_plain().
    Integer floor, scale;
    SubtractionSet set;
};

std::optional<Subtraction> as_subtraction(const PileRules& rules);

}  // namespace grundy::one_pile
