#pragma once

#include <optional>
#include <vector>

#include "runtime/solve/part_solver.h"

namespace grundy {

/// A Position, a Sum or a Misere, taken apart.
struct Whole {
    explicit Whole(const Value& position)
        : play(position.is<Misere>() ? Play::Misere : Play::Normal),
          inner(play == Play::Misere ? position.as<Misere>().inner : position) {}

    [[nodiscard]] Values parts() const { return parts_of(inner); }

    Play play;
    const Value& inner;
};

/// What a sum is worth in normal play: a Nim heap, beside any parts in which play can go on for ever.
struct SumWorth {
    Integer heap = 0;
    std::vector<std::size_t> endless_parts;

    [[nodiscard]] bool is_heap(const Integer& size) const { return endless_parts.empty() && heap == size; }
};

/// A misère sum of Nim heaps. By Bouton's theorem it is lost if some heap exceeds 1 and their xor is 0, or if none
/// does and their xor is 1.
struct MisereNim {
    std::vector<Integer> heaps;
    Integer total = 0;
    std::size_t large_heaps = 0;

    [[nodiscard]] bool is_lost() const { return total == (large_heaps > 0 ? 0 : 1); }
    /// The one size of this heap at which the sum is lost.
    [[nodiscard]] Integer losing_size(std::size_t part) const {
        const bool others_are_small = large_heaps == (heaps[part] > 1 ? 1 : 0);
        return total ^ heaps[part] ^ (others_are_small ? 1 : 0);
    }
};

/// Answers questions about any position from the answers for its parts.
class SumSolver {
public:
    explicit SumSolver(PartSolver& parts) : parts_(parts) {}

    Integer sg(const Value& position);
    Outcome outcome(const Value& position);
    Ending remoteness(const Value& position);
    Value score(const Value& position);

    /// Each gives nothing if its theory does not cover these parts.
    std::optional<SumWorth> worth(Values parts);
    std::optional<MisereNim> as_misere_nim(Values parts);

private:
    Outcome outcome_from(const SumWorth& worth, Values parts);
    Ending search(const Whole& whole, Measure measure);

    PartSolver& parts_;
};

}  // namespace grundy
