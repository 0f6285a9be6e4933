#include "runtime/proof/induction/induction.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace grundy::proof {
namespace {

constexpr int kSamplesPerScale = 160;

/// Seeded random points, the largest last. Few may be positions, which only makes the search for witnesses slower.
Columns sample_points(const Rules& rules, const Term& domain, std::size_t axes) {
    std::minstd_rand random;
    Columns samples(axes);
    for (const std::int64_t scale : {5, 12, 40, 150}) {
        for (int i = 0; i < kSamplesPerScale; ++i) {
            Numbers point(axes);
            for (std::size_t axis = 0; axis < axes; ++axis) {
                // Bounded coordinates, parameters and SG values tend to be small.
                const bool is_small = random() % (axis < rules.dimension() ? 5 : 2) == 0;
                point[axis] = static_cast<std::int64_t>(random() / 16 % (is_small ? 4 : scale));
            }
            // Bounds often keep the coordinates in order.
            const auto first = point.begin() + static_cast<std::ptrdiff_t>(rules.parameters);
            const auto end = point.begin() + static_cast<std::ptrdiff_t>(rules.dimension());
            if (!holds(domain, {{point.begin(), end}})) std::sort(first, end);
            if (!holds(domain, {{point.begin(), end}})) std::reverse(first, end);
            samples.add(point);
        }
    }
    return samples;
}

/// What the claim says of the sum that a step leaves; of a score, what the step then earns in all.
Term claim_after(const Claim& claim, const Step& step) {
    const Terms values = mapped(step.parts, [&](const Terms& part) { return with_axes(claim.formula, part); });
    if (claim.question.kind == Question::Sg) return xor_of(values);
    if (claim.question.kind == Question::Score) return step.gain - values[0];
    return values.empty() ? Term::truth(claim.question.play == Play::Normal) : values[0];
}

Term sought_value(const Rules& rules) { return Term::axis(static_cast<int>(rules.dimension())); }

}  // namespace

std::vector<Goal> winning_goals(const Rules& rules, const Claim& claim) {
    std::vector<Goal> goals;
    for (const Step& step : rules.steps) {
        Term is_wanted = claim_after(claim, step);
        if (claim.question.kind == Question::Sg) is_wanted = equals(is_wanted, sought_value(rules));
        if (claim.question.kind == Question::Score) is_wanted = equals(is_wanted, claim.formula);
        goals.push_back({step.variables, both(step.guard, is_wanted)});
    }
    return goals;
}

Induction::Induction(const Rules& rules, const Claim& claim, std::optional<AscendingOrder> order)
    : rules_(rules),
      order_(std::move(order)),
      domain_(order_ ? both(rules.domain, order_->condition()) : rules.domain),
      question_(claim.question) {
    switch (claim.question.kind) {
        case Question::Sg: pose_sg_obligations(claim); break;
        case Question::Score: pose_score_obligations(claim); break;
        default: pose_outcome_obligations(claim);
    }
}

void Induction::pose_outcome_obligations(const Claim& claim) {
    const Term& losing = claim.formula;
    const Term is_playing = both(!rules_.wins, !rules_.loses);
    const Term always = Term::truth(true);
    forbid(either(both(losing, rules_.wins), both(!losing, rules_.loses)));
    const std::vector<Goal> winning_moves = winning_goals(rules_, claim);
    for (const Goal& move : winning_moves) forbid(both(losing, move.condition));
    const bool is_misere = claim.question.play == Play::Misere;
    demand(both(is_playing, !losing), is_misere ? rules_.can_move() : always, winning_moves, rules_.dimension());
    if (!is_misere) return;
    std::vector<Goal> any_moves;
    for (const Step& step : rules_.steps) any_moves.push_back({step.variables, step.guard});
    demand(both(is_playing, losing), always, any_moves, rules_.dimension());
}

void Induction::pose_sg_obligations(const Claim& claim) {
    const Term& value = claim.formula;
    const Term smaller = sought_value(rules_);
    forbid(less_than(value, 0));
    for (const Step& step : rules_.steps) forbid(both(step.guard, equals(claim_after(claim, step), value)));
    demand(both(at_least(smaller, 0), less_than(smaller, value)), Term::truth(true), winning_goals(rules_, claim),
           rules_.dimension() + 1);
}

void Induction::pose_score_obligations(const Claim& claim) {
    const Term& score = claim.formula;
    for (const Step& step : rules_.steps) forbid(both(step.guard, less_than(score, claim_after(claim, step))));
    // Where there is no move, the score is 0.
    demand(Term::truth(true), either(!equals(score, 0), rules_.can_move()), winning_goals(rules_, claim),
           rules_.dimension());
}

void Induction::forbid(const Term& condition) { forbidden_.push_back(simplified(condition)); }

void Induction::demand(const Term& premise, const Term& proviso, std::vector<Goal> goals, std::size_t axes) {
    for (Goal& goal : goals) goal.condition = simplified(goal.condition);
    strategies_.emplace_back(both(domain_, simplified(premise)), simplified(proviso), std::move(goals),
                             sample_points(rules_, domain_, axes));
}

Solution Induction::find_flaw(const Term& region, Oracle& oracle) {
    Solution flaw{Satisfiable::No};
    for (std::size_t i = 0; i < forbidden_.size() && flaw.is_impossible(); ++i) {
        flaw = oracle.solve(schema::all_of({domain_, region, forbidden_[i]}), rules_.dimension());
    }
    for (std::size_t i = 0; i < strategies_.size() && flaw.is_impossible(); ++i) {
        flaw = strategies_[i].find_gap(region, oracle);
    }
    flaw.values.axes.resize(rules_.dimension());
    return flaw;
}

std::vector<std::string> Induction::steps() const {
    const std::size_t count = witnesses().size();
    return steps_in_words(rules_, question_, fmt::format(" ({} case{})", count, count == 1 ? "" : "s"));
}

std::vector<std::string> steps_in_words(const Rules& rules, Question question, const std::string& cases) {
    if (question.kind == Question::Sg)
        return {"no move keeps the value", "every smaller value is one move away" + cases};
    if (question.kind == Question::Score) {
        return {"no move earns more than the claimed score", "some move earns it" + cases,
                "where there is no move, it is 0"};
    }
    std::vector<std::string> steps = {"no move leads from a claimed position to another"};
    if (question.play == Play::Normal) {
        steps.push_back("every other position has a move to one" + cases);
    } else {
        steps.emplace_back("every claimed position has a move");
        steps.push_back("every other position has no move, or a move to a claimed one" + cases);
    }
    if (rules.has_verdicts()) steps.emplace_back("where a verdict ends play, the claim agrees");
    return steps;
}

}  // namespace grundy::proof
