#pragma once

#include <optional>

#include "runtime/proof/automatic/oracle.h"
#include "runtime/proof/automatic/step.h"
#include "runtime/proof/induction/prover.h"

namespace grundy::proof {

constexpr const char* kTooLargeForAutomata = "an automaton grew too large";

/// Proves claims about one game or family, by automata where Z3 cannot.
class AutomaticProver {
public:
    explicit AutomaticProver(const Rules& rules);

    /// As Prover::prove.
    Proof prove(const Claim& claim);
    /// The one that asks only Z3.
    Prover& linear() { return linear_; }

    // The rest is what a search for an automaton shares with it.

    /// As in AutomaticProof. Nothing if automata can say nothing about this question, as when an axis has no floor.
    std::optional<Numbers> floors_for(Question question);
    /// The one that shows that the rules raise no error and that play ends.
    Prover& examiner() { return rules_need_a_system_ ? own_examiner_ : linear_; }
    /// Of a claim in which the step found no flaw. Requires that the examiner() has no obstacle.
    Proof proof_from(const AutomaticStep::Examination& examination, Question question);

    const Rules& rules;

private:
    /// Nothing if the claim or the rules are beyond automata.
    std::optional<Proof> by_automata(const Claim& claim);
    Proof in_system(const Claim& claim, const Numbers& floors, const automata::Numeration& system);
    std::optional<Numbers> find_floors();

    Oracle z3_;
    AutomaticOracle oracle_;
    Prover linear_{rules, z3_}, own_examiner_{rules, oracle_};
    bool rules_need_a_system_;
    std::optional<std::optional<Numbers>> floors_;
};

}  // namespace grundy::proof
