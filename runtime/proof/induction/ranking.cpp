#include "runtime/proof/induction/ranking.h"

#include <algorithm>
#include <numeric>

namespace grundy::proof {
namespace {

constexpr int kMostRankingRounds = 60;
constexpr std::size_t kMostWeightedSums = 2500;

struct Transition {
    Assignment from, to;
};

Terms changing_axes(const Rules& rules) {
    Terms axes;
    for (const Term& axis : first_axes(rules.dimension())) {
        const auto is_changed_in = [&](const Terms& part) { return part[axis.index()] != axis; };
        const auto is_changed_by = [&](const Step& step) {
            return std::any_of(step.parts.begin(), step.parts.end(), is_changed_in);
        };
        if (std::any_of(rules.steps.begin(), rules.steps.end(), is_changed_by)) axes.push_back(axis);
    }
    return axes;
}

/// How far each inequality of the rules is from failing, as `goal - p` is for `end if p >= goal`.
Terms slacks(const Rules& rules) {
    Terms found;
    for_each_part(both(rules.domain, rules.can_move()), [&](const Term& part) {
        if (part.op() != Op::LessEqual) return;
        const Terms zeros(leaf_count(part, Op::Variable), Term(0));
        const Term slack = normalised(with_variables(part[1] - part[0] + 1, zeros));
        if (!slack.is_constant() && std::find(found.begin(), found.end(), slack) == found.end()) found.push_back(slack);
    });
    return found;
}

Terms plain_templates(const Rules& rules) {
    const Terms axes = changing_axes(rules);
    Terms templates = {sum_of(axes)};
    Terms sizes;
    Term largest = 0;
    for (const Term& axis : axes) {
        templates.push_back(axis);
        sizes.push_back(absolute(axis));
        largest = axis == axes[0] ? axis : maximum(largest, axis);
    }
    templates.push_back(largest);
    for (const Term& slack : slacks(rules)) templates.push_back(slack);
    templates.push_back(sum_of(sizes));
    templates.insert(templates.end(), sizes.begin(), sizes.end());
    Terms gaps;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) gaps.push_back(absolute(axes[j] - axes[i]));
    }
    templates.push_back(sum_of(gaps));
    return templates;
}

/// Sums of the axes with weights from 0 up, the lightest first.
Terms weighted_templates(const Rules& rules) {
    const Terms axes = changing_axes(rules);
    Terms templates;
    const std::function<void(std::size_t, std::int64_t, const Term&)> spread =
        [&](std::size_t axis, std::int64_t weight, const Term& sum) {
            if (templates.size() >= kMostWeightedSums) return;
            if (axis + 1 == axes.size()) return templates.push_back(sum + weight * axes[axis]);
            for (std::int64_t own = 0; own <= weight; ++own) spread(axis + 1, weight - own, sum + own * axes[axis]);
        };
    for (std::int64_t total = 2; axes.size() > 1 && templates.size() < kMostWeightedSums; ++total) spread(0, total, 0);
    return templates;
}

Integer rank_at(const Term& term, const Assignment& position) {
    return std::max(Integer(0), value_at(term, position).value_or(0));
}

/// The transitions that the term leaves level; nothing if one of them raises it.
std::optional<std::vector<Transition>> left_level(const Term& term, const std::vector<Transition>& transitions) {
    std::vector<Transition> level;
    for (const Transition& transition : transitions) {
        const auto change = rank_at(term, transition.to) <=> rank_at(term, transition.from);
        if (std::is_gt(change)) return std::nullopt;
        if (std::is_eq(change)) level.push_back(transition);
    }
    return level;
}

std::optional<Ranking> fit_ranking(const Terms& templates, std::vector<Transition> transitions) {
    Ranking ranking;
    while (!transitions.empty()) {
        const Term* best = nullptr;
        std::vector<Transition> fewest = transitions;
        for (std::size_t i = 0; i < templates.size() && !fewest.empty(); ++i) {
            auto level = left_level(templates[i], transitions);
            if (!level || level->size() >= fewest.size()) continue;
            best = &templates[i];
            fewest = std::move(*level);
        }
        if (best == nullptr) return std::nullopt;
        ranking.terms.push_back(*best);
        transitions = std::move(fewest);
    }
    return ranking;
}

Term fails_to_fall(const Step& step, const Terms& part, const Terms& ranks) {
    return both(step.guard, !lexically_less(with_axes(ranks, part), ranks));
}

/// Adds a move that does not lower the ranks, if there is one.
Satisfiable add_unexplained(const Rules& rules, const Terms& ranks, Oracle& oracle, std::vector<Transition>& seen) {
    Terms failures;
    std::vector<const Terms*> parts;
    for (const Step& step : rules.steps) {
        for (const Terms& part : step.parts) {
            failures.push_back(fails_to_fall(step, part, ranks));
            parts.push_back(&part);
        }
    }
    const Solution solution =
        oracle.solve(both(rules.domain, any_of(failures)), rules.dimension(), rules.most_variables());
    for (std::size_t i = 0; solution.exists() && i < failures.size(); ++i) {
        if (!holds(failures[i], solution.values)) continue;
        seen.push_back({solution.values, {values_at(*parts[i], solution.values)}});
    }
    return solution.answer;
}

}  // namespace

Terms Ranking::ranks() const {
    return mapped(terms, [](const Term& term) { return maximum(term, 0); });
}

std::optional<Ranking> find_ranking(const Rules& rules, Oracle& oracle) {
    Terms templates = plain_templates(rules);
    bool has_weighted = false;
    std::optional<Ranking> ranking = Ranking{{templates[0]}};
    std::vector<Transition> seen;
    for (int round = 0; ranking && round < kMostRankingRounds; ++round) {
        const Satisfiable unexplained = add_unexplained(rules, ranking->ranks(), oracle, seen);
        if (unexplained != Satisfiable::Yes) return unexplained == Satisfiable::No ? ranking : std::nullopt;
        ranking = fit_ranking(templates, seen);
        if (!ranking && !std::exchange(has_weighted, true)) {
            for (const Term& sum : weighted_templates(rules)) templates.push_back(sum);
            ranking = fit_ranking(templates, seen);
        }
    }
    return std::nullopt;
}

}  // namespace grundy::proof
