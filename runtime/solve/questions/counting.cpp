// A long range of piles is counted by a method that knows how, or else from a period; anything else pile by pile.
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/allowance.h"
#include "base/fail.h"
#include "runtime/solve/questions/bulk.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/two_sides.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

constexpr std::int64_t kFewPiles = 4096;                   // Asking about each is as quick as anything.
constexpr std::int64_t kMostPilesAsked = 100'000'000'000;  // This would take about an hour.
constexpr std::int64_t kPilesForAPeriod = 10'000'000;
constexpr std::int64_t kPilesForAProof = 1'000'000'000;  // Asking about each takes longer than a proof may.
constexpr double kSecondsForAnOutcome = 1e-7;

/// first, first + step, ..., ascending.
struct PileSizes {
    [[nodiscard]] Integer at(const Integer& place) const { return first + place * step; }
    [[nodiscard]] Integer last() const { return at(count - 1); }

    Integer first, step, count;
};

class PileCounter {
public:
    PileCounter(PartSolver& parts, const Game& game) : parts_(parts), game_(game.in_normal_play()) {
        if (!takes_coordinates(game_, 1)) {
            fail(fmt::format("counting needs a game with one pile, but {} has {} coordinates", game_.signature->name,
                             definition_of(game_).coordinates.size()),
                 "a function may stand for the game, as in `n => Wythoff(n, 5)`");
        }
    }

    [[nodiscard]] std::optional<Value> pile(const Value& size) const {
        return parts_.shared.machine.try_position(game_, {&size, 1});
    }

    /// Nothing if the sizes are few, or no theorem helps.
    std::optional<SgCounts> by_theorem(const Value& collection) {
        const SolverOptions& options = parts_.shared.options;
        if (options.plain || !collection.is<Range>()) return std::nullopt;
        const Value ascending = ascending_range(collection.as<Range>());
        const auto& range = ascending.as<Range>();
        PileSizes sizes{Integer(range.first), Integer(range.step), range_size(range)};
        if (sizes.count <= (options.eager ? 0 : kFewPiles) || !trim_to_bounds(sizes)) return std::nullopt;
        // The race for the largest pile brings in whatever method can reach that far.
        const Value largest = pile(sizes.last().value()).value_or(Value());
        parts_.sg(largest);
        std::optional<Period> period;
        std::optional<SgCounts> counts = parts_.visit(largest, [&](Instance& instance) {
            const auto count = [&](Method& method) { return method.sg_counts(sizes.first, sizes.last(), sizes.step); };
            const bool is_one_pile = definition_of(game_).coordinates.size() == 1;
            auto found = is_one_pile ? parts_.ask_methods(instance, count) : std::nullopt;
            const Integer limit = sizes.count > kMostPilesAsked ? kPilesForAPeriod : sizes.count + kFewPiles;
            if (!found) period = parts_.ask_methods(instance, [&](Method& method) { return method.period(limit); });
            const bool may_prove = is_one_pile && sizes.count > kPilesForAProof && !parts_.shared.is_frugal;
            if (found || period || !may_prove) return found;
            // Where moves divide the pile, search answers each one at once, so no proof has entered the race.
            parts_.explainer.withhold_during(
                [&] { instance.try_last_resort(largest.as<Position>().coordinates(), {Question::Sg}); });
            return parts_.ask_methods(instance, count);
        });
        return period ? by_period(sizes, *period) : counts;
    }

    SgCounts one_by_one(const Value& sizes) {
        require_few_enough(sizes);
        std::map<Integer, std::int64_t> piles;
        for_each_item(sizes, [&](const Value& size) {
            if (const std::optional<Value> position = pile(size)) ++piles[parts_.sg(*position)];
            return true;
        });
        SgCounts counts;
        reserve_memory(piles.size(), sizeof(SgCount));
        for (const auto& [value, count] : piles) counts.push_back({value, value, count});
        return counts;
    }

    void require_few_enough(const Value& sizes) const {
        if (!sizes.is<Range>() || range_size(sizes.as<Range>()) <= kMostPilesAsked) return;
        throw Error(Failure::Size,
                    fmt::format("the piles {} of {} are too many to count one by one", brief(sizes),
                                brief(Value::share(&game_))),
                    parts_.shared.options.plain ? "`--plain` turns off the theorems that could count them"
                                                : "such a range needs SG values with a proved period, or in long runs");
    }

private:
    /// Drops the few sizes at either end that are no piles, as 0 is none for `n: 1..`. False if more are not.
    bool trim_to_bounds(PileSizes& sizes) const {
        for (std::int64_t dropped = 0; sizes.count > 0 && dropped < kFewPiles; ++dropped, sizes.count -= 1) {
            if (!pile(sizes.first.value())) {
                sizes.first += sizes.step;
            } else if (pile(sizes.last().value())) {
                return true;
            }
        }
        return false;
    }

    SgCounts among(const PileSizes& sizes, const Integer& begin, const Integer& end) {
        return one_by_one(make_range(sizes.at(begin).value(), sizes.at(end).value(), sizes.step.value(), true));
    }

    /// After the start of the period, the sizes fall into rounds with the same values, but for a rise by some saltuses.
    SgCounts by_period(const PileSizes& sizes, const Period& period) {
        const Integer early =
            std::clamp<Integer>((period.start - sizes.first + sizes.step - 1) / sizes.step, 0, sizes.count);
        const Integer length = period.period / gcd(period.period, sizes.step);
        const Integer rounds = (sizes.count - early) / length;
        SgCounts counts = among(sizes, 0, early);
        const SgCounts late = among(sizes, early + rounds * length, sizes.count);
        counts.insert(counts.end(), late.begin(), late.end());
        if (rounds == 0) return counts;
        add_rounds(counts, among(sizes, early, early + length), rounds,
                   period.saltus * length * sizes.step / period.period);
        return counts;
    }

    /// `round` has one value in each count, ascending.
    static void add_rounds(SgCounts& counts, const SgCounts& round, const Integer& rounds, const Integer& rise) {
        if (rise == 0) {
            for (const SgCount& count : round) counts.push_back({count.least, count.least, count.piles * rounds});
            return;
        }
        // If all remainders modulo the rise come equally often, so do all values but a few at either end.
        std::map<Integer, Integer> by_remainder;
        for (const SgCount& count : round) by_remainder[count.least % rise] += count.piles;
        const Integer each = by_remainder.begin()->second;
        const Integer low = round.back().least, high = round.front().least + rounds * rise - 1;
        const bool is_even = low <= high && rise == std::ssize(by_remainder) &&
                             std::ranges::all_of(by_remainder, [&](const auto& entry) { return entry.second == each; });
        if (is_even) counts.push_back({low, high, each});
        if (!is_even) reserve_memory(size_to_allocate(rounds * std::ssize(round)), sizeof(SgCount));
        for (const SgCount& count : round) {
            for (Integer value = count.least; value < count.least + rounds * rise; poll_budget()) {
                if (is_even && low <= value && value <= high) {
                    value += ((high - value) / rise + 1) * rise;
                } else {
                    counts.push_back({value, value, count.piles});
                    value += rise;
                }
            }
        }
    }

    PartSolver& parts_;
    const Game& game_;
};

}  // namespace

SgCounts sg_counts_in(PartSolver& parts, const Game& game, const Value& sizes) {
    if (game.is_misere()) refuse_sg_of_misere(Value::share(&game));
    require_sg(game);
    PileCounter counter(parts, game);
    std::optional<SgCounts> counts = counter.by_theorem(sizes);
    return counts ? *std::move(counts) : counter.one_by_one(sizes);
}

Integer count_losing_in(PartSolver& parts, const Game& game, const Value& sizes) {
    require_outcome(game.in_normal_play());
    if (game.signature->is_partizan() && !game.first) refuse_without_turn(Value::share(&game));
    PileCounter counter(parts, game);
    Integer losing = 0;
    std::optional<SgCounts> counts;
    if (!game.is_wrapped() && !has_verdict(game) && sizes.is<Range>()) {
        // Outcomes can be far cheaper than SG values, or exist without them, so those get no more than their due.
        const auto piles = static_cast<double>(size_to_allocate(range_size(sizes.as<Range>())));
        try_within({.seconds = kSecondsForAnOutcome * piles}, OnError::GiveUp,
                   [&] { counts = counter.by_theorem(sizes); });
    }
    if (counts) {
        for (const SgCount& count : *counts) losing += count.least == 0 ? count.piles : 0;
        return losing;
    }
    counter.require_few_enough(sizes);
    for_each_item(sizes, [&](const Value& size) {
        const std::optional<Value> pile = counter.pile(size);
        if (pile && parts.shared.solver.outcome(played_as(game, *pile)) == Outcome::P) losing += 1;
        return true;
    });
    return losing;
}

}  // namespace grundy::solve
