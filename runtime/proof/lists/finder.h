#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/proof/formulas/table.h"
#include "runtime/proof/lists/grammar.h"

namespace grundy::proof {

/// A formula whose Axes are some measures of a grammar.
struct MeasureFit : Fit {
    std::vector<std::size_t> measures;
};

/// Fits formulas in a grammar's measures to rows. The measures serve as the axes of the usual search for clauses and
/// pieces: a few cheap ones at first, and thousands if those fail.
class MeasureFinder {
public:
    /// The labels are ints if it `wants_numbers`, and else 1 for P and 0 for anything else.
    MeasureFinder(Grammar grammar, bool wants_numbers) : grammar_(std::move(grammar)), wants_numbers_(wants_numbers) {}

    /// The smallest rows should come first.
    void add(Row row, std::int64_t label);

    /// The simplest formula that agrees with every row, of those found within the SharedTime.
    std::optional<MeasureFit> find();
    /// The rows at which it gives something else.
    [[nodiscard]] std::vector<std::size_t> mistakes(const MeasureFit& fit) const;
    /// Whether the formula is much shorter than the labels are, so that it can hardly fit them by chance.
    [[nodiscard]] bool is_convincing(const MeasureFit& fit) const;
    /// As a function of arguments with these names.
    [[nodiscard]] std::string source_of(const MeasureFit& fit, const std::vector<std::string>& names) const;

private:
    struct Tier;

    void choose_sample();
    std::optional<MeasureFit> train(const Tier& tier, double most_cost);
    [[nodiscard]] std::optional<MeasureFit> fit_sample(const Tier& tier, double most_cost) const;

    Grammar grammar_;
    bool wants_numbers_;
    std::vector<Row> rows_;
    Numbers labels_;
    std::vector<std::size_t> sample_;
    std::size_t first_tier_ = 0;  // Those before it fit nothing, and more rows will not change that.
};

}  // namespace grundy::proof
