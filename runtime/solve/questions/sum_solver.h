#pragma once

#include <optional>
#include <vector>

#include "runtime/solve/questions/misere/misere_solver.h"
#include "runtime/solve/questions/part_solver.h"

namespace grundy::solve {

/// A Position, a Sum or a Misere, taken apart.
struct Whole {
    explicit Whole(const Value& position)
        : play(position.is<Misere>() ? Play::Misere : Play::Normal),
          inner(play == Play::Misere ? position.as<Misere>().inner : position) {}

    /// A few entries stand for the copies in a large multiple, and are worth the same: see Sum.
    [[nodiscard]] Values parts() const { return entries_of(inner); }

    Play play;
    const Value& inner;
};

/// What a sum is worth in normal play: a Nim heap, beside any parts in which play can go on for ever.
struct NimValueOfSum {
    Integer heap = 0;
    std::vector<Integer> heaps;  // Of each part.
    std::vector<std::size_t> endless_parts;

    [[nodiscard]] bool is_heap(const Integer& size) const { return endless_parts.empty() && heap == size; }
};

/// Answers questions about any position from the answers for its parts.
class SumSolver {
public:
    explicit SumSolver(PartSolver& parts) : misere(parts), parts_(parts) {}

    Integer sg(const Value& position);
    Outcome outcome(const Value& position);
    Ending remoteness(const Value& position);
    Value score(const Value& position);
    /// An outcome or a remoteness, by the search of whole sums. With two sides, Left is to move.
    Ending search(const Whole& whole, Question::Kind kind);

    /// Nothing if the theory of normal play does not cover these parts.
    std::optional<NimValueOfSum> nim_value(Values parts);
    /// With its options. Null if search has answered for the sum before a theory could.
    std::unique_ptr<ValuedSum> value_in_misere(const Whole& whole);

    MisereSolver misere;

private:
    Outcome outcome_without_theory(const Whole& whole);
    Outcome outcome_from(const NimValueOfSum& worth, Values parts);

    PartSolver& parts_;
};

}  // namespace grundy::solve
