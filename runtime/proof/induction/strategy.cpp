#include "runtime/proof/induction/strategy.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "base/budget.h"
#include "runtime/proof/induction/projection.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostLearnedWitnesses = 200;
constexpr int kNeighbours = 96;
constexpr std::int64_t kLargestSampled = std::int64_t{1} << 28;

}  // namespace

Strategy::Strategy(const Term& premise, const Term& proviso, std::vector<Goal> goals, const Columns& samples)
    : open_(premise), proviso_(proviso), goals_(std::move(goals)), open_samples_(samples.dimension()) {
    keep_open_samples(samples, open_);
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        if (goals_[i].variables == 0) adopt({i, {}});
    }
}

Solution Strategy::find_gap(const Term& region, Oracle& oracle) {
    while (witnesses_.size() < goals_.size() + kMostLearnedWitnesses) {
        if (trusts_samples_ && open_samples_.size() > 0) {
            const Numbers sample = open_samples_.point(open_samples_.size() - 1);
            const std::size_t open_before = open_samples_.size();
            trusts_samples_ = learn_move_at({sample.begin(), sample.end()}, oracle) == Satisfiable::Yes &&
                              open_samples_.size() < open_before;
            continue;
        }
        Solution gap = oracle.solve(schema::all_of({region, open_, proviso_}), open_samples_.dimension());
        if (!gap.exists()) return gap;
        sample_around(gap.values.axes);
        const Satisfiable has_move = learn_move_at(gap.values.axes, oracle);
        if (has_move != Satisfiable::Yes) return has_move == Satisfiable::No ? gap : Solution{};
    }
    return {};
}

Satisfiable Strategy::learn_move_at(const Point& position, Oracle& oracle) {
    Terms here;
    std::size_t variables = 0;
    for (const Goal& goal : goals_) {
        here.push_back(with_axes(goal.condition, constants(position)));
        variables = std::max(variables, goal.variables);
    }
    const Solution move = oracle.solve(any_of(here), 0, variables);
    if (!move.exists()) return move.answer;

    const Assignment example{position, move.values.variables};
    std::optional<Witness> best;
    std::int64_t most_closed = -1;
    for (std::size_t i = 0; i < goals_.size(); ++i) {
        if (!holds(goals_[i].condition, example)) continue;
        for (Terms& values : generalise_solution(goals_[i].condition, goals_[i].variables, example)) {
            poll_budget();
            const Numbers works = open_samples_.evaluate(with_variables(goals_[i].condition, values));
            const std::int64_t closed = std::accumulate(works.begin(), works.end(), std::int64_t{0});
            if (closed <= most_closed) continue;
            most_closed = closed;
            best = {i, std::move(values)};
        }
    }
    if (!best) return Satisfiable::Unknown;
    adopt(std::move(*best));
    return Satisfiable::Yes;
}

void Strategy::adopt(Witness witness) {
    const Term fails = !with_variables(goals_[witness.goal].condition, witness.values);
    open_ = both(open_, fails);
    witnesses_.push_back(std::move(witness));
    keep_open_samples(std::exchange(open_samples_, Columns(open_samples_.dimension())), fails);
}

/// Z3 finds positions on edges and diagonals that random samples miss. Their neighbours show which witness is general.
void Strategy::sample_around(const Point& position) {
    const auto is_large = [](const Integer& axis) { return axis > kLargestSampled || axis < -kLargestSampled; };
    if (std::any_of(position.begin(), position.end(), is_large)) return;
    std::minstd_rand random(witnesses_.size() + 1);
    Columns neighbours(position.size());
    for (int i = 0; i < kNeighbours; ++i) {
        const auto stride = static_cast<std::int64_t>(random() % 12 + 1);
        Numbers neighbour;
        for (const Integer& axis : position) {
            neighbour.push_back(axis.as_small() + stride * static_cast<std::int64_t>(random() / 16 % (2 + i % 2)));
        }
        neighbours.add(neighbour);
    }
    keep_open_samples(neighbours, open_);
}

void Strategy::keep_open_samples(const Columns& candidates, const Term& condition) {
    const Numbers is_open = candidates.evaluate(condition);
    for (std::size_t row = 0; row < is_open.size(); ++row) {
        if (is_open[row] != 0) open_samples_.add(candidates.point(row));
    }
}

}  // namespace grundy::proof
