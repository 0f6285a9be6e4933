#pragma once

// Finds the automaton of a game's P positions or SG values, and its system.
//
// In each system, the first guess is learnt from a table. If the induction step has flaws, the guess is still right
// below the lowest of them, and so it gives the truth at that one too. The next guess is learnt from all those
// positions, which soon are far more than any table could hold.
//
// The step for a wrong guess tends to need huge automata, but its flaws are near. So a guess is first examined only
// up to a horizon, and for all positions once it has passed a few of those.

#include <deque>
#include <optional>

#include "runtime/proof/automatic/prover.h"
#include "runtime/proof/formulas/table.h"

namespace grundy::proof {

/// The formula of a small automaton that agrees with the table, if there is one.
std::optional<Term> fit_automaton(const Table& table);

class AutomatonSearch {
public:
    struct Found {
        Claim claim;
        Proof proof;
    };

    /// The table has every axis of the prover's rules. Both must outlive the search.
    AutomatonSearch(AutomaticProver& prover, Question question, const Table& table)
        : prover_(prover), question_(question), table_(table) {}

    /// Goes on for about so many of a Meter's steps. If it is given up, a later call can go on.
    std::optional<Found> run(std::uint64_t most_steps);

    /// A guess that held as far as it was followed, but whose proof for all positions was too much work.
    [[nodiscard]] const std::optional<Term>& unproved() const { return unproved_; }

private:
    /// The search in one system.
    struct Candidate {
        AutomaticStep step;
        automata::Automaton facts;
        std::size_t digits;                        // How long the numbers are from which it learns.
        std::optional<automata::Automaton> guess;  // Nothing once the system is given up.
        Integer horizon;                           // The rank up to which the guess is to be examined.
        int horizons_passed = 0;
        std::uint64_t spent = 0;
        std::uint64_t stalled_at = 0;  // The most steps in which a round has failed to finish.
    };

    void begin();
    /// One round: it proves the guess, moves the horizon, or learns another guess. Throws as AutomaticStep does.
    std::optional<Found> advance(Candidate& candidate, const automata::Automaton& guess);

    AutomaticProver& prover_;
    Question question_;
    const Table& table_;
    automata::Meter meter_;
    bool has_begun_ = false;
    Numbers floors_;
    std::deque<Candidate> candidates_;
    std::optional<Term> unproved_;
};

}  // namespace grundy::proof
