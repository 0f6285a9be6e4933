#include "runtime/proof/lists/finder.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "base/shared_time.h"
#include "runtime/proof/arena.h"
#include "runtime/proof/formulas/pieces.h"
#include "runtime/proof/lists/combination.h"

namespace grundy::proof {

struct MeasureFinder::Tier {
    std::size_t measures;
    std::size_t paired;   // So many of the cheapest are also added to, and compared with, each other.
    double plain_enough;  // A formula this cheap makes the later tiers needless.
};

namespace {

constexpr double kMostListCost = 64;
/// The sample has three parts of this size: the smallest rows, random ones, and those with the rarer label.
constexpr std::size_t kListSamplePart = 220, kMistakesAdded = 64;
constexpr int kMostListRounds = 7;

Features features_of(const std::vector<const Measure*>& measures, std::size_t paired) {
    Features features;
    const auto axis = [](std::size_t i) { return Term::axis(static_cast<int>(i)); };
    for (std::size_t i = 0; i < measures.size(); ++i) features.push_back({axis(i), 0, measures[i]->cost, true});
    paired = std::min(paired, measures.size());
    for (std::size_t i = 0; i < paired; ++i) {
        for (std::size_t j = 0; j < paired; ++j) {
            const double cost = measures[i]->cost + measures[j]->cost + 0.3;
            const bool are_plainest = 2 * std::max(i, j) < paired;
            if (j < i) features.push_back({axis(j), axis(i), cost, true});
            if (j < i && are_plainest) features.push_back({axis(j) + axis(i), 0, cost + 0.1, true});
            if (j < i && are_plainest) features.push_back({xor_of({axis(j), axis(i)}), 0, cost + 1});
            if (j != i && are_plainest) features.push_back({2 * axis(i), axis(j), cost + 0.8});
            if (j == i || !measures[j]->is_natural_argument) continue;
            features.push_back({axis(i) % (axis(j) + 1), 0, cost + 0.8, true});
        }
    }
    return features;
}

/// The formula with just the axes that it uses.
MeasureFit compacted(const Fit& fit, const std::vector<std::size_t>& measures) {
    MeasureFit compact{fit, {}};
    compact.formula = substitute(fit.formula, [&](const Term& axis) {
        const std::size_t measure = measures[axis.index()];
        if (std::ranges::count(compact.measures, measure) == 0) compact.measures.push_back(measure);
        return Term::axis(static_cast<int>(std::ranges::find(compact.measures, measure) - compact.measures.begin()));
    });
    return compact;
}

}  // namespace

void MeasureFinder::add(Row row, std::int64_t label) {
    rows_.push_back(std::move(row));
    labels_.push_back(label);
}

void MeasureFinder::choose_sample() {
    std::minstd_rand random;
    const auto [others, zeros] = sides_of(labels_);
    const Rows& rarer = zeros.size() < others.size() ? zeros : others;
    std::set<std::size_t> chosen(sample_.begin(), sample_.end());
    for (std::size_t i = 0; i < std::min(rows_.size(), kListSamplePart); ++i) {
        chosen.insert({i, random() / 16 % rows_.size()});
        if (!rarer.empty()) chosen.insert(rarer[random() / 16 % rarer.size()]);
    }
    sample_.assign(chosen.begin(), chosen.end());
}

std::optional<MeasureFit> MeasureFinder::find() {
    constexpr Tier kTiers[] = {{250, 14, 11}, {1500, 24, 17}, {6000, 32, 0}};
    if (rows_.empty()) return std::nullopt;
    if (sample_.empty()) choose_sample();
    std::optional<MeasureFit> best;
    for (std::size_t i = first_tier_; i < std::size(kTiers); ++i) {
        std::optional<MeasureFit> fit;
        // Once there is a formula, some time is kept for testing it.
        if (!try_with_share(best ? 0.5 : 1, [&] { fit = train(kTiers[i], best ? best->cost - 1 : kMostListCost); }))
            break;
        if (fit) best = fit;
        if (!best) first_tier_ = i + 1;
        if (best && best->cost <= kTiers[i].plain_enough) break;
    }
    return best;
}

std::optional<MeasureFit> MeasureFinder::train(const Tier& tier, double most_cost) {
    for (int round = 0; round < kMostListRounds; ++round) {
        std::optional<MeasureFit> fit = fit_sample(tier, most_cost);
        if (!fit) break;
        const std::vector<std::size_t> wrong = mistakes(*fit);
        if (wrong.empty()) return fit;
        for (std::size_t i = 0; i < wrong.size(); i += wrong.size() / kMistakesAdded + 1) sample_.push_back(wrong[i]);
    }
    return std::nullopt;
}

std::optional<MeasureFit> MeasureFinder::fit_sample(const Tier& tier, double most_cost) const {
    const auto rows = mapped(sample_, [&](std::size_t row) { return &rows_[row]; });
    const Numbers labels = mapped(sample_, [&](std::size_t row) { return labels_[row]; });
    std::vector<std::size_t> tried(std::min(tier.measures, grammar_.measures().size()));
    std::iota(tried.begin(), tried.end(), 0);

    // Of measures that agree at all these rows, only the cheapest is kept.
    std::vector<std::size_t> kept;
    std::vector<const Measure*> measures;
    std::vector<double> costs;
    std::vector<Numbers> columns;
    std::set<Numbers> seen;
    std::vector<Numbers> all = grammar_.evaluate(tried, rows);
    for (const std::size_t i : tried) {
        const bool varies = std::ranges::adjacent_find(all[i], std::not_equal_to()) != all[i].end();
        if (!varies || !seen.insert(all[i]).second) continue;
        kept.push_back(i);
        measures.push_back(&grammar_.measures()[i]);
        costs.push_back(measures.back()->cost);
        columns.push_back(std::move(all[i]));
    }

    std::optional<Fit> best = wants_numbers_ ? fit_combination(columns, costs, labels) : std::nullopt;
    if (best && best->cost >= most_cost) best.reset();
    const Examples examples{{std::move(columns), rows.size()}, labels};
    const Vocabulary vocabulary{features_of(measures, tier.paired), {2, 3, 4}};
    ClauseMemory memory;
    const std::optional<Fit> fit =
        fit_examples(vocabulary, examples, wants_numbers_, best ? best->cost : most_cost, memory);
    if (fit) best = fit;
    return best ? std::optional(compacted(*best, kept)) : std::nullopt;
}

std::vector<std::size_t> MeasureFinder::mistakes(const MeasureFit& fit) const {
    const auto rows = mapped(rows_, [](const Row& row) { return &row; });
    return Examples{{grammar_.evaluate(fit.measures, rows), rows.size()}, labels_}.mistakes(fit.formula);
}

bool MeasureFinder::is_convincing(const MeasureFit& fit) const {
    // Among thousands of measures, each unit of cost buys about three bits of freedom.
    constexpr double kBitsPerCost = 4, kFreeCost = 3;
    std::map<std::int64_t, double> counts;
    for (const std::int64_t label : labels_) ++counts[label];
    double bits = 0;
    for (const auto& [label, count] : counts) bits += count * std::log2(static_cast<double>(labels_.size()) / count);
    return fit.cost <= kFreeCost + bits / kBitsPerCost;
}

std::string MeasureFinder::source_of(const MeasureFit& fit, const std::vector<std::string>& names) const {
    schema::Names spelling;
    std::map<Term, Term> replacements;
    const auto spell_as = [&](const Term& condition, const std::string& source) {
        replacements.emplace(condition, Term::variable(static_cast<int>(spelling.variables.size())));
        spelling.variables.push_back(source);
    };
    for (const std::size_t index : fit.measures) {
        const Measure& measure = grammar_.measures()[index];
        const Term axis = Term::axis(static_cast<int>(spelling.axes.size()));
        spelling.axes.push_back(measure.source);
        if (measure.if_none.empty()) continue;
        for (const Term& is_none : {equals(axis, 0), at_most(axis, 0)}) {
            spell_as(is_none, measure.if_none);
            spell_as(!is_none, measure.if_any);
        }
    }
    const std::string body = to_source(with_parts_replaced(fit.formula, replacements), spelling);
    return function_source(names, [&](const std::vector<std::string>& own) { return Grammar::with_names(body, own); });
}

}  // namespace grundy::proof
