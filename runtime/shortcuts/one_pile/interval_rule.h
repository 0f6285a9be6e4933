#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/shortcuts/one_pile/pile.h"

namespace grundy::one_pile {

/// A move takes any amount from least(n) to most(n), and at least 1, so the options of a pile form an interval.
/// The piles up to `floor` have no move, and the floor stands for them all.
struct IntervalRule {
    Pile pile;
    Integer floor;
    Sizes domain;               // From the floor up.
    schema::Terms least, most;  // Functions of the size: the greatest of the first counts, and the least of the second.
    schema::Names names;
    /// Whether that end of the options was shown never to fall as the pile grows.
    bool lowest_option_rises = false, highest_option_rises = false;

    /// Whether the amounts start at 1.
    [[nodiscard]] bool starts_at_one() const { return least.size() == 1 && least[0] == schema::Term(1); }

    // Each of these requires size > floor, and gives no less than the floor.
    [[nodiscard]] Integer lowest_option(const Integer& size) const;
    [[nodiscard]] Integer highest_option(const Integer& size) const;

    /// As the rules give them, perhaps below the floor.
    [[nodiscard]] Span real_options(const Integer& size) const;
    /// Empty if there is no move.
    [[nodiscard]] Span options(const Integer& size) const;
};

using SharedRule = std::shared_ptr<const IntervalRule>;

/// Null unless the rules are of this kind.
SharedRule as_interval_rule(const PileRules& rules, const schema::Names& names);

/// What the methods for intervals share: a subclass gives the values of sizes from the floor up, and this class turns
/// them into answers about positions.
class IntervalMethod : public Method {
public:
    explicit IntervalMethod(SharedRule rule) : rule_(std::move(rule)) {}

    std::optional<Integer> sg(Values coordinates) final;
    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) final;

protected:
    [[nodiscard]] const IntervalRule& rule() const { return *rule_; }
    [[nodiscard]] std::optional<Integer> size_in(Values coordinates) const;
    /// The evidence of a theorem that has one condition besides the amounts.
    [[nodiscard]] Evidence evidence_for(const char* theorem, const char* condition, const char* conclusion) const;
    /// The options that lie in these spans.
    [[nodiscard]] Options options_among(Values coordinates, const std::vector<Span>& sizes, Wanted wanted) const;

private:
    virtual std::optional<Integer> value_of(const Integer& /*size*/) { return std::nullopt; }
    /// At least all the options with this value. Asked only after value_of(size) has answered, and if there is a move.
    virtual std::vector<Span> sizes_worth(const Integer& /*size*/, const Integer& /*value*/) { return {}; }

    SharedRule rule_;
};

}  // namespace grundy::one_pile
