#include "runtime/proof/prove.h"

#include "base/shared_time.h"
#include "runtime/proof/automatic/prover.h"
#include "runtime/proof/check.h"
#include "runtime/proof/findings.h"
#include "runtime/proof/guess.h"
#include "runtime/proof/periodicity.h"
#include "runtime/schema/read.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

Report unproved(const std::string& reason) { return {Status::Checked, {"not proved: " + reason}}; }

/// The second box is tested even after a failure in the first, since it may hold a lesser counterexample.
Report test_small_positions(const Arena& arena, const ClaimTester& tester) {
    Report report;
    const auto test_stage = [&](int stage) {
        arena.affords(0, [&] { report = tester.test_box(arena.box_at_stage(stage)); });
    };
    test_stage(0);
    if (report.status == Status::Unknown) test_stage(-1);
    try_with_share(0.3, [&] { test_stage(1); });
    return report;
}

class ProofAttempt {
public:
    explicit ProofAttempt(const Arena& arena)
        : arena_(arena),
          rules_(*arena.rules()),
          dimension_(arena.names().size()),
          all_axes_(arena.sentinels().with_defaults(dimension_, rules_.dimension())),
          named_domain_(with_axes(rules_.domain, all_axes_)) {}

    Report run(const Value& function) {
        const std::optional<schema::Formula> read = read_claim(function);
        if (!read) return unproved("the claim does not reduce to integer arithmetic");
        const Solution error = oracle_.solve(both(named_domain_, any_of(read->hazards)), dimension_);
        if (error.exists()) return unproved("the claim may raise an error at some position");
        if (!error.is_impossible()) return undecided("whether the claim may raise an error");
        const Term& formula = read->value;
        if (std::optional<Report> report = by_period(formula, PeriodUse::First)) return *std::move(report);
        const bool is_sg = arena_.question().kind == Question::Sg;
        const bool is_inductive = arena_.names_every_coordinate() && (is_sg || !rules_.splits());
        Report report = is_inductive ? by_induction(formula) : from_stronger_claim(formula);
        return report.status == Status::Checked ? by_period(formula, PeriodUse::Fallback).value_or(report) : report;
    }

    Report compare(const Term& formula, const Report& found) {
        const bool is_safe = oracle_.solve(both(named_domain_, error_condition(formula)), dimension_).is_impossible();
        return is_safe ? by_comparison(formula, found) : unproved("the claim may raise an error at some position");
    }

private:
    [[nodiscard]] Report undecided(const std::string& question) const {
        const std::string automata = oracle_.has_overflowed() ? std::string(", and ") + kTooLargeForAutomata : "";
        return unproved("Z3 could not decide " + question + automata);
    }

    /// The function is read for each case of sentinels, since it sees their values and not their codes.
    [[nodiscard]] std::optional<schema::Formula> read_claim(const Value& function) const {
        Reads reads;
        const PureScope scope(arena_.machine, reads);
        const bool wants_int = arena_.question().kind != Question::Outcome;
        std::optional<schema::Formula> whole;
        for (const SentinelCase& one : arena_.sentinels().cases(dimension_)) {
            if (one.selector.is_false()) continue;
            const auto read = schema::read_function(arena_.machine, function, one.values);
            if (!read || uses_sequence(read->value)) return std::nullopt;
            Term formula = read->value;
            if (wants_int == formula.is_condition()) formula = wants_int ? if_else(formula, 1, 0) : !equals(formula, 0);
            if (!whole) whole = {formula, {}};
            if (formula != whole->value) whole->value = if_else(one.selector, formula, whole->value);
            whole->hazards.push_back(both(one.selector, any_of(read->hazards)));
        }
        return whole;
    }

    /// A claim that an induction leaves open may still agree with one that is proved already.
    Report by_induction(const Term& formula) {
        const Report* const known = arena_.findings.proved(arena_);
        if (known != nullptr && known->grounds && known->term == formula) return *known;
        const Claim claim{arena_.question(), formula};
        Proof proof{.lines = {"time ran out"}};
        try_with_share(known != nullptr ? 0.5 : 1, [&] { proof = AutomaticProver(rules_).prove(claim); });
        if (proof.result == Proof::Result::Refuted) return refuted_at(proof.counterexample, proof.lines);
        if (proof.result != Proof::Result::Proved) {
            return known != nullptr ? by_comparison(formula, *known) : unproved(proof.lines[0]);
        }
        // With its functions written out, a claim may be far too long to print.
        constexpr std::size_t kLargestShared = 2000;
        if (formula.size() > kLargestShared) return theorem_of(claim, proof);
        Report theorem = with_source(arena_, theorem_of(claim, proof));
        arena_.findings.add(arena_, Findings::Origin::Claimed, theorem);
        return theorem;
    }

    std::optional<Report> by_period(const Term& formula, PeriodUse use) {
        const std::optional<Report> periodic = formula_of_period(arena_, use);
        if (!periodic) return std::nullopt;
        Report report = by_comparison(formula, *periodic);
        return report.status == Status::Checked ? std::nullopt : std::optional(std::move(report));
    }

    /// A claim about starting positions, or about the outcomes of a game that splits, says too little of the options
    /// for an induction. So a formula that says all is guessed and proved, and the claim is compared with it.
    Report from_stronger_claim(const Term& formula) {
        const Arena whole = arena_.with_coordinates(arena_.game().signature->coordinates.size());
        const Report* const known = arena_.findings.proved(whole);
        const Report found = known != nullptr ? *known : conjecture_if_possible(whole, Persistence::AnyProof);
        if (found.status != Status::Proved) {
            return unproved(
                "it says too little of the positions that play leads to, and no formula for them was proved");
        }
        return by_comparison(formula, found);
    }

    Report by_comparison(const Term& formula, const Report& found) {
        if (!found.grounds) return unproved("Z3 could not compare it with a formula that is proved");
        const Term truth = with_axes(found.term, all_axes_);
        const Solution mistake = oracle_.solve(both(named_domain_, !are_same(formula, truth)), dimension_);
        std::vector<std::string> lines = found.detail;
        const std::string other = found.term.uses(Op::Automaton) ? "an automaton" : found.formula.value_or("");
        lines.insert(lines.begin(), "by comparison with " + other + ", which is proved");
        if (mistake.exists()) return refuted_at(mistake.values.axes, lines);
        if (!mistake.is_impossible()) return undecided("whether it agrees with a formula that is proved");
        return {.status = Status::Proved, .detail = lines, .term = formula, .grounds = found.grounds};
    }

    [[nodiscard]] Report refuted_at(const Point& point, const std::vector<std::string>& lines) const {
        const std::optional<Value> position = arena_.position_at(point);
        return position ? Report{Status::Refuted, lines, *position} : unproved("the induction step fails");
    }

    const Arena& arena_;
    const Rules& rules_;
    AutomaticOracle oracle_;
    std::size_t dimension_;
    Terms all_axes_;  // In terms of those that the claim names.
    Term named_domain_;
};

}  // namespace

Report attempt_proof(const Arena& arena, const Value& function) {
    if (!arena.rules()) return unproved(arena.obstacle());
    Report report;
    const bool has_finished = try_with_share(1, [&] { report = ProofAttempt(arena).run(function); });
    // Whatever else stood in the way, more time might have removed it.
    const bool is_late = !has_finished || (report.status == Status::Checked && SharedTime::has_run_out());
    return is_late ? unproved("time ran out") : report;
}

Report compare_with_proved(const Arena& arena, const Term& formula, const Report& proved) {
    Report report = unproved("time ran out");
    try_with_share(1, [&] { report = ProofAttempt(arena).compare(formula, proved); });
    return report;
}

Report prove(const Arena& arena, const Value& function) {
    Report tested = test_small_positions(arena, ClaimTester(arena, function));
    if (tested.status == Status::Refuted) return tested;
    if (tested.status == Status::Unknown) tested.detail = {"no small position could be tested"};
    return with_attempt(tested, with_scope(arena, attempt_proof(arena, function)));
}

bool is_shown_to_end(const Arena& arena) {
    constexpr double kSecondsForRank = 3;
    AutomaticOracle oracle;
    std::optional<Ranking> ranking;
    if (has_room_for_z3()) try_for(kSecondsForRank, [&] { ranking = find_ranking(*arena.rules(), oracle); });
    return ranking.has_value();
}

}  // namespace grundy::proof
