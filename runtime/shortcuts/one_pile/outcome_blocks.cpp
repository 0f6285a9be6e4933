// Outcomes when the options form an interval, a block of piles at a time.
//
// Conditions: neither end of the interval ever falls as the pile grows. Either the amounts start at 1, or all but a few
// small piles have a move.
// Theorem: after an N pile, the piles are N for as long as their lowest option is not past the block of P piles that
// it reached. After a P pile, they are P until their highest option meets the next such block, which may be their own.

#include <algorithm>
#include <array>

#include "base/allowance.h"
#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

/// The P piles of one kind of play, as far as they are known.
class LosingBlocks {
public:
    LosingBlocks(const IntervalRule& rule, Play play, Integer steady)
        : rule_(rule), play_(play), steady_(std::move(steady)), next_(rule.floor) {}

    /// False if the blocks are too short to get there soon.
    bool reach(const Integer& size) {
        constexpr std::int64_t kMostSteps = 1 << 21, kStepsBetweenChecks = 1 << 10;
        Integer checked_at = next_;
        for (std::int64_t steps = 1; next_ <= size; ++steps) {
            poll_budget();
            advance(size);
            if (steps % kStepsBetweenChecks != 0) continue;
            // Blocks that grow in step with the pile get anywhere soon; the others are judged by their present pace.
            const Integer pace = next_ - checked_at;
            const bool is_speeding = pace * 16 > next_ - rule_.floor;
            if (steps > kMostSteps || (!is_speeding && size - next_ > pace * kMostSteps)) return false;
            checked_at = next_;
        }
        return true;
    }

    [[nodiscard]] std::span<const Span> meeting(const Span& sizes) const {
        const auto first = first_ending_from(sizes.first);
        if (sizes.is_empty()) return {};
        return {first,
                std::partition_point(first, blocks_.end(), [&](const Span& b) { return b.first <= sizes.last; })};
    }

private:
    [[nodiscard]] std::vector<Span>::const_iterator first_ending_from(const Integer& size) const {
        return std::partition_point(blocks_.begin(), blocks_.end(),
                                    [&](const Span& block) { return block.last < size; });
    }

    void advance(const Integer& most) {
        const Span options = rule_.options(next_);
        const std::span<const Span> reached = meeting(options);
        const Span ahead{next_, next_ < steady_ || options.is_empty() ? next_ : most};
        Integer last = next_;
        if (!reached.empty()) {
            last = last_where(ahead, [&](const Integer& n) { return rule_.lowest_option(n) <= reached.back().last; });
        } else if (play_ == Play::Normal || !options.is_empty()) {
            const auto later = first_ending_from(options.first);
            const Integer wall = later == blocks_.end() ? next_ : later->first;
            last = last_where(ahead, [&](const Integer& n) { return rule_.highest_option(n) < wall; });
            if (blocks_.empty() || blocks_.back().last + 1 < next_) blocks_.push_back({next_, last});
            blocks_.back().last = last;
        }
        next_ = last + 1;
    }

    const IntervalRule& rule_;
    const Play play_;
    const Integer steady_;  // Below this, piles are taken one by one.
    Integer next_;
    std::vector<Span> blocks_;
};

class OutcomeBlocks final : public IntervalMethod {
public:
    OutcomeBlocks(const SharedRule& rule, const Integer& steady)
        : IntervalMethod(rule), blocks_{{{*rule, Play::Normal, steady}, {*rule, Play::Misere, steady}}} {}

    [[nodiscard]] Evidence evidence() const override {
        return evidence_for("blocks of P positions", "The options form an interval that only slides one way.",
                            "So P and N piles come in blocks, and the end of each is found by bisection.");
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Integer> size = size_in(coordinates);
        const LosingBlocks* const blocks = size ? blocks_up_to(*size, play) : nullptr;
        if (!size || blocks == nullptr) return std::nullopt;
        return outcome_if_losing(!blocks->meeting({*size, *size}).empty());
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        const std::optional<Integer> size = size_in(coordinates);
        const LosingBlocks* const blocks = size ? blocks_up_to(*size, play) : nullptr;
        if (!size || blocks == nullptr) return std::nullopt;
        const std::span<const Span> reached = blocks->meeting(rule().options(*size));
        return options_among(coordinates, {reached.begin(), reached.end()}, wanted);
    }

private:
    const LosingBlocks* blocks_up_to(const Integer& size, Play play) {
        if (too_far_ && size >= *too_far_) return nullptr;
        LosingBlocks& blocks = blocks_[static_cast<int>(play)];
        bool has_reached = false;
        try_within({}, OnError::GiveUp, [&] { has_reached = blocks.reach(size); });
        if (!has_reached) too_far_ = size;
        return has_reached ? &blocks : nullptr;
    }

    std::array<LosingBlocks, 2> blocks_;
    std::optional<Integer> too_far_;
};

bool always_has_moves(const IntervalRule& rule, const Integer& from) {
    schema::Terms claims;
    for (const schema::Term& least : rule.least) {
        for (const schema::Term& most : rule.most) claims.push_back(at_most(least, most));
    }
    return entails({}, Sizes{from, rule.domain.highest}.conditions(schema::Term::variable(0)), all_of(claims));
}

}  // namespace

std::unique_ptr<Method> recognise_outcome_blocks(const Rulebook& rules) {
    const SharedRule& rule = rules.interval;
    if (!rule || !rule->lowest_option_rises || !rule->highest_option_rises) return nullptr;
    if (rule->starts_at_one()) return std::make_unique<OutcomeBlocks>(rule, rule->floor);
    for (const std::int64_t few : {16, 4096}) {
        if (always_has_moves(*rule, rule->floor + few)) return std::make_unique<OutcomeBlocks>(rule, rule->floor + few);
    }
    return nullptr;
}

}  // namespace grundy::one_pile
