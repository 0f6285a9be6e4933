#include "runtime/proof/automatic/prover.h"

#include <fmt/core.h>

#include "base/shared_time.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLowestFloor = -64;
/// Z3 goes first with bit operations, as another solver can check its proofs. It is quick with those that it can do.
constexpr double kShareOfZ3 = 0.25;

bool any_term_needs_a_system(const Rules& rules) {
    Terms terms = {rules.domain, rules.wins, rules.loses, rules.draws, rules.hazard};
    for (const Step& step : rules.steps) {
        terms.push_back(step.guard);
        for (const Terms& part : step.parts) terms.insert(terms.end(), part.begin(), part.end());
    }
    return std::ranges::any_of(terms, needs_a_system);
}

/// Of these operations, Z3 is told next to nothing.
bool is_beyond_z3(const Term& formula) {
    return uses_any(formula, {Op::Power, Op::Isqrt, Op::Popcount, Op::BitLength, Op::Automaton}) ||
           uses_place_values(formula);
}

bool is_decisive(const Proof& proof) {
    return proof.result == Proof::Result::Proved || proof.result == Proof::Result::Refuted;
}

}  // namespace

AutomaticProver::AutomaticProver(const Rules& rules)
    : rules(rules), rules_need_a_system_(any_term_needs_a_system(rules)) {}

Proof AutomaticProver::prove(const Claim& claim) {
    std::optional<Proof> automatic, by_z3;
    if (!is_beyond_z3(claim.formula)) {
        // A family's rules seldom are automatic, so Z3 keeps all the time for them.
        const bool shares = rules.parameters == 0 && (rules_need_a_system_ || needs_a_system(claim.formula));
        try_with_share(shares ? kShareOfZ3 : 1, [&] { by_z3 = linear_.prove(claim); });
        if (by_z3 && is_decisive(*by_z3)) return *by_z3;
    }
    const bool is_flawed = by_z3 && by_z3->result == Proof::Result::Flawed;
    try_with_share(is_flawed ? kShareForCounterexample : 1, [&] { automatic = by_automata(claim); });
    if (automatic && (is_decisive(*automatic) || claim.formula.uses(Op::Automaton))) return *automatic;
    if (!by_z3) by_z3 = linear_.prove(claim);
    if (by_z3->result != Proof::Result::Open || !automatic) return *by_z3;
    if (automatic->lines[0].starts_with(by_z3->lines[0])) return *automatic;
    return {.lines = {by_z3->lines[0] + ", and " + automatic->lines[0]}};
}

std::optional<Numbers> AutomaticProver::floors_for(Question question) {
    if (question.kind == Question::Sg ? rules.has_verdicts() : question.kind != Question::Outcome || rules.splits()) {
        return std::nullopt;
    }
    if (!floors_) floors_ = find_floors();
    return *floors_;
}

std::optional<Numbers> AutomaticProver::find_floors() {
    Oracle& oracle = needs_a_system(rules.domain) ? oracle_ : z3_;
    const Terms bounds = conjuncts(rules.domain);
    Numbers floors(rules.dimension());
    for (const Term& axis : first_axes(rules.dimension())) {
        std::int64_t& floor = floors[axis.index()];
        while (std::ranges::count(bounds, at_least(axis, floor)) == 0) {
            const Solution lower = oracle.solve(both(rules.domain, less_than(axis, floor)), rules.dimension());
            if (lower.is_impossible()) break;
            if (!lower.exists() || lower.values.axes[axis.index()] < kLowestFloor) return std::nullopt;
            floor = lower.values.axes[axis.index()].as_small();
        }
    }
    return floors;
}

std::optional<Proof> AutomaticProver::by_automata(const Claim& claim) {
    const std::optional<Numbers> floors = floors_for(claim.question);
    if (!floors) return std::nullopt;
    if (std::optional<std::string> obstacle = examiner().obstacle()) {
        return Proof{.lines = {oracle_.has_overflowed() ? kTooLargeForAutomata : *obstacle}};
    }
    try {
        return in_some_system([&](const automata::Numeration& system) { return in_system(claim, *floors, system); });
    } catch (const automata::TooLarge&) {
        return Proof{.lines = {kTooLargeForAutomata}};
    }
}

Proof AutomaticProver::in_system(const Claim& claim, const Numbers& floors, const automata::Numeration& system) {
    automata::Meter meter;
    AutomaticStep step(rules, claim.question, floors, system, meter);
    const std::optional<AutomaticStep::Examination> examination = step.examine(claim.formula);
    if (!examination) return {.lines = {"the claim may raise an error at some position"}};
    if (examination->flaws.is_empty()) return proof_from(*examination, claim.question);
    const std::string reason =
        fmt::format("by automata in {}, the claim is proved wherever {} is lower, and there it contradicts the rules",
                    system.name(), examiner().describe_ranking());
    return {
        Proof::Result::Refuted, {reason}, step.lowest_flaw(examination->flaws, examiner().ranking().ranks()).position};
}

Proof AutomaticProver::proof_from(const AutomaticStep::Examination& examination, Question question) {
    const automata::Automaton& claim = examination.proof->claim;
    Proof proof{.result = Proof::Result::Proved,
                .lines = steps_in_words(rules, question, ""),
                .ranking = examiner().ranking(),
                .automata = examination.proof};
    proof.lines.insert(proof.lines.begin(),
                       fmt::format("by automata in {}, where the claim has {} state{}", claim.system.name(),
                                   claim.states(), claim.states() == 1 ? "" : "s"));
    proof.lines.push_back("play always ends, since every move lowers " + examiner().describe_ranking());
    return proof;
}

}  // namespace grundy::proof
