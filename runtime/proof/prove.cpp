#include "runtime/proof/prove.h"

#include "runtime/proof/check.h"
#include "runtime/proof/guess.h"
#include "runtime/schema/read.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

constexpr int kMostStraysTested = 16;

Report unproved(const std::string& reason) { return {Status::Checked, {"not proved: " + reason}}; }

/// The second box is tested even after a failure in the first, since it may hold a lesser counterexample.
Report test_small_positions(const Arena& arena, const ClaimTester& tester, const Deadline& deadline) {
    Report report;
    try {
        arena.affords(0, [&] { report = tester.test_box(arena.box_at_stage(0)); });
        if (report.status == Status::Unknown)
            arena.affords(0, [&] { report = tester.test_box(arena.box_at_stage(-1)); });
        arena.affords(0, [&] { report = tester.test_box(arena.box_at_stage(1), deadline.share(0.3)); });
    } catch (const OutOfTime&) {
        return report;
    }
    return report;
}

class ProofAttempt {
public:
    ProofAttempt(const Arena& arena, const ClaimTester& tester, const Deadline& deadline)
        : arena_(arena), rules_(*arena.rules()), tester_(tester), oracle_(deadline), dimension_(arena.names().size()) {
        Terms bounds = conjuncts(rules_.domain);
        std::erase_if(bounds, [&](const Term& bound) { return leaf_count(bound, Op::Axis) > dimension_; });
        named_domain_ = all_of(bounds);
    }

    Report run(const Value& function) {
        Reads reads;
        const PureScope scope(arena_.machine, reads);
        const auto read = schema::read_function(arena_.machine, function, first_axes(dimension_));
        if (!read || uses_sequence(read->value)) return unproved("the claim does not reduce to integer arithmetic");
        if (!oracle_.solve(both(named_domain_, any_of(read->hazards)), dimension_).is_impossible()) {
            return unproved("the claim may raise an error at some position");
        }
        Term formula = read->value;
        const bool is_sg = arena_.topic() == Topic::Sg;
        if (is_sg == formula.is_condition()) formula = is_sg ? if_else(formula, 1, 0) : !equals(formula, 0);
        const bool is_inductive = arena_.names_every_coordinate() && (is_sg || !rules_.splits());
        return is_inductive ? by_induction(formula) : from_stronger_claim(formula);
    }

private:
    Report by_induction(const Term& formula) {
        const Proof proof = Prover(rules_, oracle_).prove({arena_.topic(), formula});
        if (proof.result == Proof::Result::Proved) return {Status::Proved, proof.lines};
        if (proof.result == Proof::Result::Refuted) return refuted_at(proof.counterexample, proof.lines);
        return unproved(proof.lines[0]);
    }

    /// A claim about starting positions, or about the outcomes of a game that splits, says too little of the options
    /// for an induction. So a formula that says all is guessed and proved, and the claim is compared with it.
    Report from_stronger_claim(const Term& formula) {
        const Arena whole = arena_.with_coordinates(arena_.game().signature->coordinates.size());
        const std::optional<Terms> axes = all_axes();
        const Conjecture found = axes ? conjecture_if_possible(whole, oracle_.deadline) : Conjecture{};
        if (!axes || found.report.status != Status::Proved) {
            return unproved(
                "it says too little of the positions that play leads to, and no formula for them was proved");
        }
        const Term truth = with_axes(found.formula, *axes);
        const Term is_described = with_axes(rules_.domain, *axes);
        const Term agrees = formula.is_condition() ? iff(formula, truth) : equals(formula, truth);
        const Solution mistake = oracle_.solve(both(is_described, !agrees), dimension_);
        std::vector<std::string> lines = found.report.detail;
        lines.insert(lines.begin(), "by comparison with " + found.report.formula.value_or("") + ", which is proved");
        if (mistake.exists()) return refuted_at(mistake.values.axes, lines);
        if (!mistake.is_impossible()) return unproved("Z3 could not compare it with a formula that is proved");
        const Report strays = test_strays(both(named_domain_, !is_described));
        return strays.status == Status::Proved ? Report{Status::Proved, lines} : strays;
    }

    /// Every axis, in terms of those that the claim names.
    [[nodiscard]] std::optional<Terms> all_axes() const {
        const auto defaults =
            schema::read_defaults(arena_.machine, arena_.game(), static_cast<int>(arena_.coordinate_count()));
        if (!defaults) return std::nullopt;
        Terms axes = first_axes(arena_.parameter_count());
        for (const Term& axis : *defaults) axes.push_back(with_parameters_as_axes(axis, arena_.parameter_count()));
        return axes;
    }

    /// A default may start negative, as in Fibonacci(0), and no proof covers such a position. A few can be solved.
    Report test_strays(Term untested) {
        for (int i = 0; i <= kMostStraysTested; ++i) {
            const Solution stray = oracle_.solve(untested, dimension_);
            if (stray.is_impossible()) return {Status::Proved};
            Report report;
            if (stray.exists()) arena_.affords(1, [&] { report = tester_.test_point(stray.values.axes); });
            if (report.status == Status::Refuted) return report;
            if (report.status == Status::Unknown) break;
            untested = both(untested, !all_equal(first_axes(dimension_), constants(stray.values.axes)));
        }
        return unproved("a default is out of bounds at some starting positions");
    }

    [[nodiscard]] Report refuted_at(const Point& point, const std::vector<std::string>& lines) const {
        const std::optional<Value> position = arena_.position_at(point);
        return position ? Report{Status::Refuted, lines, *position} : unproved("the induction step fails");
    }

    const Arena& arena_;
    const Rules& rules_;
    const ClaimTester& tester_;
    Oracle oracle_;
    std::size_t dimension_;
    Term named_domain_;
};

Report attempt_proof(const Arena& arena, const ClaimTester& tester, const Value& function, const Deadline& deadline) {
    if (!arena.rules()) return unproved(kRulesBeyondProof);
    try {
        return ProofAttempt(arena, tester, deadline).run(function);
    } catch (const OutOfTime&) {
        return unproved("time ran out");
    }
}

}  // namespace

Report prove(const Arena& arena, const Value& function, const Deadline& deadline) {
    const ClaimTester tester(arena, function);
    Report tested = test_small_positions(arena, tester, deadline);
    if (tested.status == Status::Refuted) return tested;
    Report attempt = attempt_proof(arena, tester, function, deadline);
    if (attempt.status != Status::Checked) return attempt;
    if (tested.status == Status::Unknown) tested.detail = {"no small position could be tested"};
    tested.detail.insert(tested.detail.end(), attempt.detail.begin(), attempt.detail.end());
    return tested;
}

}  // namespace grundy::proof
