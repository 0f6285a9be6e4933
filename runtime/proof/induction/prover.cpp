#include "runtime/proof/induction/prover.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/shared_time.h"
#include "runtime/value/print/print.h"

namespace grundy::proof {
namespace {

/// Z3 copes with comparisons of piles, and with remainders, but is slow with both at once.
bool is_worth_sorting(const Term& formula) {
    return formula.uses(Op::Modulo) && uses_any(formula, {Op::Min, Op::Max, Op::Abs});
}

}  // namespace

std::optional<std::string> Prover::obstacle() {
    if (!is_examined_) obstacle_ = examine_rules();
    is_examined_ = true;
    return obstacle_;
}

std::optional<std::string> Prover::examine_rules() {
    if (!is_z3_installed()) return "Z3's library, libz3.so.4, is not installed";
    const Solution error = oracle_.solve(both(rules_.domain, rules_.hazard), rules_.dimension());
    if (error.exists()) return "the rules may raise an error at " + describe(error.values.axes);
    if (!error.is_impossible()) return "the rules may raise an error";
    if (!oracle_.solve(both(rules_.domain, rules_.draws), 0).is_impossible()) return "play may end in a draw";
    std::optional<Ranking> ranking = find_ranking(rules_, oracle_);
    if (!ranking) return "nothing was found that shows that play always ends";
    ranking_ = std::move(*ranking);
    return std::nullopt;
}

Proof Prover::prove(const Claim& claim) {
    if (const auto reason = obstacle()) return {.lines = {*reason}};
    if (claim.question.kind != Question::Sg && rules_.splits())
        return {.lines = {"the outcome of a sum depends on SG values"}};
    if (claim.question.kind != Question::Outcome && rules_.has_verdicts()) {
        return {.lines = {"a game with verdicts has no SG values"}};
    }
    std::optional<AscendingOrder> order;
    // Symmetry says nothing of gains.
    const bool may_sort = claim.question.kind != Question::Score && is_worth_sorting(claim.formula);
    if (may_sort && is_symmetric(rules_, claim.formula, oracle_)) order.emplace(rules_);
    Induction induction(rules_, claim, order);
    const Solution flaw = induction.find_flaw(Term::truth(true), oracle_);
    if (flaw.is_impossible()) {
        Proof proof{Proof::Result::Proved, induction.steps(),       {},
                    induction.witnesses(), induction.legal_moves(), ranking_,
                    order.has_value()};
        if (order) {
            const std::string sorted = to_source(order->condition(), {.axes = rules_.names});
            proof.lines.insert(proof.lines.begin(), "by symmetry, it is enough to take " + sorted);
        }
        proof.lines.push_back("play always ends, since every move lowers " + describe_ranking());
        return proof;
    }
    if (!flaw.exists()) return {.lines = {"Z3 could not decide the induction step"}};
    Proof proof{Proof::Result::Flawed, {"the induction step fails at " + describe(flaw.values.axes)}};
    const bool is_in_time = try_with_share(kShareForCounterexample, [&] {
        // Unless the ranking is symmetric too, the lowest flaw need not be at a sorted position.
        const auto is_symmetric_rank = [&](const Term& rank) { return is_symmetric(rules_, rank, oracle_); };
        std::optional<Induction> whole;
        if (order && !std::ranges::all_of(ranking_.terms, is_symmetric_rank)) whole.emplace(rules_, claim);
        if (std::optional<Point> lowest = lowest_flaw(whole ? *whole : induction, flaw.values)) {
            const std::string reason = "the claim is proved wherever " + describe_ranking() + " is lower";
            proof = {Proof::Result::Refuted, {reason + ", and there it contradicts the rules"}, std::move(*lowest)};
        }
    });
    if (!is_in_time) proof.lines[0] += ", but time ran out before a counterexample was found";
    return proof;
}

/// The step may fail at a position only because the claim is wrong about an option. But below the flaw of lowest rank
/// the induction goes through, so the claim is right about its options, and wrong about the position itself.
std::optional<Point> Prover::lowest_flaw(Induction& induction, Assignment flaw) {
    Term settled = Term::truth(true);
    for (const Term& rank : ranking_.ranks()) {
        Integer clear_below = 0;
        Integer flawed = value_at(rank, flaw).value_or(0);
        for (bool is_first = true; clear_below < flawed; is_first = false) {
            // A claim is often wrong at just one place, or else at a small one.
            const Integer probe =
                is_first ? flawed - 1 : std::min((clear_below + flawed) / 2, clear_below * clear_below + 8);
            const Solution lower = induction.find_flaw(both(settled, at_most(rank, probe)), oracle_);
            if (lower.is_impossible()) {
                clear_below = probe + 1;
            } else if (lower.exists()) {
                flaw = lower.values;
                flawed = value_at(rank, flaw).value_or(0);
            } else {
                return std::nullopt;
            }
        }
        settled = both(settled, equals(rank, flawed));
    }
    return flaw.axes;
}

std::optional<Integer> Prover::truth_at_counterexample(const Claim& claim, const Point& counterexample) {
    constexpr std::int64_t kLargestValueSought = 64;
    if (claim.question.kind == Question::Score) return std::nullopt;
    if (claim.question.kind != Question::Sg) return holds(claim.formula, {counterexample}) ? 0 : 1;
    const Terms ways = mapped(winning_goals(rules_, claim), std::mem_fn(&Goal::condition));
    Terms axes = constants(counterexample);
    axes.emplace_back();
    for (std::int64_t value = 0; value <= kLargestValueSought; ++value) {
        axes.back() = value;
        const Solution move = oracle_.solve(with_axes(any_of(ways), axes), 0);
        if (!move.exists()) return move.is_impossible() ? std::optional(Integer(value)) : std::nullopt;
    }
    return std::nullopt;
}

bool Prover::ranks_below(const Point& a, const Point& b) const {
    const Terms ranks = ranking_.ranks();
    return holds(lexically_less(with_axes(ranks, constants(a)), with_axes(ranks, constants(b))), {});
}

std::string Prover::describe_ranking() const {
    const auto texts =
        mapped(ranking_.terms, [&](const Term& term) { return to_source(term, {.axes = rules_.names}); });
    return texts.size() == 1 ? texts[0] : fmt::format("({}) in dictionary order", fmt::join(texts, ", "));
}

std::string Prover::describe(const Point& point) const {
    std::string text;
    for (std::size_t i = 0; i < rules_.dimension(); ++i) {
        text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", rules_.names[i], brief(point[i].value()));
    }
    return text;
}

}  // namespace grundy::proof
