// Any subtraction set, by a table that grows as the questions do.
//
// Condition: the amounts do not depend on the heap.
// Theorem: if no amount exceeds m, each value follows from the m before it. So once a window of m values has come
// again, p heaps later, the values repeat with period p for ever.
//
// If instead the amounts from m on repeat every c, let p be a multiple of c. A period p that holds for the heaps from s
// to s + 2 * p + m holds for ever, as each later heap has the same options, by value, as the heap p before it.

#include <fmt/core.h>

#include "base/allowance.h"
#include "runtime/shortcuts/one_pile/heap_table.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/numbers/number.h"

namespace grundy::one_pile {
namespace {

class SubtractionTable final : public SubtractionMethod {
public:
    using SubtractionMethod::SubtractionMethod;

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        if (play == Play::Normal && is_left_to_a_sieve(coordinates)) return std::nullopt;
        return SubtractionMethod::outcome(coordinates, play);
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        if (sg == 0 && is_left_to_a_sieve(coordinates)) return std::nullopt;
        return SubtractionMethod::options_with_sg(coordinates, sg, wanted);
    }

    [[nodiscard]] std::optional<AnswerView> sg_view() const override { return view_of(table_.view()); }

private:
    static constexpr std::int64_t kFirstSize = 256;

    [[nodiscard]] Evidence evidence_for_heaps() const override {
        if (!repetition_)
            return {"a table of a subtraction game", {}, {"So the values are filled in order, many at a time."}};
        return {"a repeated window",
                {fmt::format("No amount exceeds {}.", window())},
                {fmt::format("So each value follows from the {} before it.", window()),
                 fmt::format("The {} values from heap {} come again {} heaps later, so they repeat for ever.", window(),
                             repetition_->start, repetition_->period)}};
    }

    /// Outcomes alone may have a cheaper method. If none answers, the solver comes back for the SG value.
    [[nodiscard]] bool is_left_to_a_sieve(Values coordinates) const {
        const std::optional<Integer> heap = heap_in(coordinates);
        return !largest_ && heap && *heap >= table_.size();
    }

    std::optional<Integer> value_of(const Integer& heap) override {
        // Heaps that are asked for one after another are put in the table even once its period is known.
        const bool is_near = heap < 2 * table_.size() && table_.size() < (1 << 24) && amounts_.size() < 64;
        if (heap >= table_.size() && repetition_ && is_near) grow_to(2 * table_.size());
        while (heap >= table_.size() && !repetition_) {
            if (!is_within_reach(heap) || !grow_toward(heap)) return std::nullopt;
        }
        return known_value(heap);
    }

    [[nodiscard]] std::int64_t known_value(const Integer& heap) const {
        return table_[heap < table_.size() || !repetition_ ? heap.as_small() : repetition_->fold(heap)];
    }

    std::vector<Span> options_worth(const Integer& heap, const Integer& value) override {
        std::vector<Span> options;
        for (const std::int64_t amount : amounts_) {
            const Integer option = heap - amount;
            if (option >= 0 && value == known_value(option)) options.push_back({option, option});
        }
        return options;
    }

    std::optional<Period> period_of_heaps(const Integer& limit) override {
        if (!largest_) return period_of_endless_set(limit);
        if (*largest_ >= limit) return std::nullopt;
        if (!repetition_) look_for_repetition();
        while (!repetition_ && table_.size() < limit) {
            if (!grow_to(std::min<Integer>(std::max(kFirstSize, 2 * table_.size()), limit))) return std::nullopt;
        }
        if (!repetition_) return std::nullopt;
        Period least = least_period(*repetition_, 0, [&](std::int64_t heap) { return known_value(heap); });
        return least.start + least.period + window() <= limit ? std::optional(least) : std::nullopt;
    }

    /// This period does not serve later questions, since a heap beyond the table would have more options than can be
    /// listed.
    std::optional<Period> period_of_endless_set(const Integer& limit) {
        constexpr std::int64_t kLongestTable = 1 << 15;  // The work is quadratic.
        Integer steady = 0, cycle = 1;
        for (const Progression& one : game.progressions) {
            steady = std::max(steady, one.last.value_or(one.first) + 1);
            if (!one.last) cycle = cycle / gcd(cycle, one.step) * one.step;
        }
        const Integer most = std::min<Integer>(limit, kLongestTable);
        if (!game.irregular.empty() || steady + cycle > most) return std::nullopt;
        for (std::int64_t size = 0; size < most;) {
            size = std::min(std::max(kFirstSize, 2 * size), most.as_small());
            if (!grow_to(size)) return std::nullopt;
            const std::int64_t half = size / 2;
            const auto distance = table_.distance_to_repeat(size, half, cycle.as_small());
            if (!distance || *distance + steady > half) continue;
            const PileCycle known{size - half - *distance, *distance};
            return least_period(known, 0, [&](std::int64_t heap) { return table_[known.fold(heap)]; });
        }
        return std::nullopt;
    }

    [[nodiscard]] bool is_within_reach(const Integer& heap) const {
        const Integer needed = largest_ ? std::min(heap, 2 * *largest_) : heap;
        if (!fits_in_memory(needed - table_.size(), 1)) return false;
        return estimated_work(needed) < kMostWork;
    }

    /// In moves. A table that needs more would take hours, as a long progression makes it quadratic.
    static constexpr double kMostWork = 1e13;
    [[nodiscard]] double estimated_work(const Integer& heaps) const {
        Integer amounts = 0;
        for (const Progression& one : game.progressions) {
            if (one.first <= heaps) amounts += (std::min(one.last.value_or(heaps), heaps) - one.first) / one.step + 1;
        }
        return to_double((amounts * heaps).value());
    }

    /// The table at most doubles, since a finite set may show its period long before `heap`. An endless one is read a
    /// little further than needed, unless that raises an error.
    bool grow_toward(const Integer& heap) {
        const std::int64_t size = table_.size();
        const Integer doubled = std::max(kFirstSize, 2 * size);
        const Integer ahead = std::max<Integer>(heap + 1, size + size / 16 + kFirstSize);
        if (largest_) return grow_to(std::min(doubled, ahead + size / 2));
        return grow_to(std::min(doubled, ahead)) || grow_to(std::min(doubled, heap + 1));
    }

    bool grow_to(const Integer& size) {
        if (size <= table_.size()) return true;
        if (!fits_in_memory(table_.is_wide() ? size : size - table_.size(), table_.is_wide() ? 4 : 1)) return false;
        const bool has_grown = try_within({}, OnError::GiveUp, [&] {
            amounts_ = game.members_up_to(size.as_small() - 1);
            table_.grow(size.as_small(), amounts_);
        });
        if (has_grown && !repetition_) look_for_repetition();
        return has_grown;
    }

    [[nodiscard]] std::int64_t window() const { return amounts_.empty() ? 1 : amounts_.back(); }

    void look_for_repetition() {
        if (!largest_ || *largest_ >= table_.size()) return;
        const auto distance = table_.distance_to_repeat(table_.size(), window(), 1);
        if (distance) repetition_ = PileCycle{table_.size() - window() - *distance, *distance};
    }

    const std::optional<Integer> largest_ = game.upper_bound();
    std::vector<std::int64_t> amounts_;  // At least all those below the table's size.
    HeapTable table_;
    std::optional<PileCycle> repetition_;
};

}  // namespace

std::unique_ptr<Method> recognise_subtraction_table(const Rulebook& rules) {
    return rules.subtraction ? std::make_unique<SubtractionTable>(*rules.subtraction) : nullptr;
}

}  // namespace grundy::one_pile
