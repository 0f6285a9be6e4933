// A few amounts, some of them huge, as in {1, 2, k}.
//
// Condition: there are finitely many amounts, and they do not depend on the heap.
// Theorem: call the amounts up to some w near, and the others far. While the options by far amounts stay within
// stretches whose values repeat every c heaps, a value follows from the w before it and from the heap modulo c. So once
// w values have come again, a multiple of c later, they repeat until a far option leaves its stretch. And once as many
// values as the greatest amount have come again, they repeat for ever.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/shortcuts/one_pile/repetition.h"
#include "runtime/shortcuts/one_pile/stretches.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

/// With at most this many amounts every value is a bit of one word, and one bit is left over for heaps below 0.
constexpr std::uint8_t kMostAmounts = 62, kBelowZero = 63;
/// A table handles amounts up to this in microseconds.
constexpr std::int64_t kLargestNear = 1 << 16;

class FarAmounts final : public SubtractionMethod {
public:
    FarAmounts(const Subtraction& rules, std::vector<Integer> amounts, std::size_t near_count, bool eager)
        : SubtractionMethod(rules),
          amounts_(std::move(amounts)),
          near_count_(near_count),
          eager_(eager),
          values_(amounts_.back(), kBelowZero) {}

private:
    [[nodiscard]] Evidence evidence_for_heaps() const override {
        return {"stretches of repeating values",
                {fmt::format("There are {} amounts, {} of them far greater than the rest.", amounts_.size(),
                             amounts_.size() - near_count_)},
                {"So the values repeat for as long as those that the great amounts reach do, and a stretch takes one "
                 "step."}};
    }

    std::optional<Integer> value_of(const Integer& heap) override {
        // Once the questions have cost as much as a table would, the table takes over, since it is quicker to read.
        constexpr std::int64_t kHeapsPerQuestion = 32, kFewQuestions = 1000;
        if (!eager_ && ++questions_ > kFewQuestions && heap < kHeapsPerQuestion * questions_) return std::nullopt;
        while (heap >= values_.end() && !period_) advance();
        return known_value(heap);
    }

    [[nodiscard]] std::int64_t known_value(const Integer& heap) const {
        const Integer& end = values_.end();
        return values_.at(heap < end || !period_ ? heap : end - *period_ + (heap - end) % *period_);
    }

    std::vector<Span> options_worth(const Integer& heap, const Integer& value) override {
        std::vector<Span> options;
        for (const Integer& amount : amounts_) {
            if (amount <= heap && value == known_value(heap - amount))
                options.push_back({heap - amount, heap - amount});
        }
        return options;
    }

    std::optional<Period> period_of_heaps(const Integer& /*limit*/) override { return std::nullopt; }

    /// Works out the heaps up to where a far option leaves its stretch, or a good many if their values do not repeat.
    void advance() {
        constexpr std::int64_t kLongestBatch = 1 << 22;
        std::vector<Stretches::Piece> sources;
        Integer room = amounts_.back();
        std::int64_t cycle = 1;
        for (const Integer& amount : std::span(amounts_).subspan(near_count_)) {
            sources.push_back(values_.piece_from(values_.end() - amount));
            room = std::min(room, sources.back().length);
            if (cycle <= kLongestBatch) cycle = std::lcm(cycle, std::ssize(sources.back().pattern));
        }
        const std::int64_t window = near_count_ == 0 ? 1 : amounts_[near_count_ - 1].as_small();
        const std::int64_t most = std::min<Integer>(room, kLongestBatch).as_small();
        Stretches::Pattern batch = values_.read(values_.end() - window, window);
        std::optional<std::int64_t> distance;
        while (!distance && std::ssize(batch) < window + most) {
            fill(batch, std::min(2 * std::ssize(batch), window + most), sources);
            distance = distance_to_repeat<std::uint8_t>(batch, window, 0, cycle);
        }
        values_.append(std::span(batch).subspan(window));
        if (distance) values_.repeat(*distance, room - (std::ssize(batch) - window));
        look_for_period(distance);
    }

    void fill(Stretches::Pattern& batch, std::int64_t size, std::vector<Stretches::Piece>& sources) const {
        for (auto heap = std::ssize(batch); heap < size; ++heap) {
            poll_budget();
            std::uint64_t seen = 0;
            for (const Integer& amount : std::span(amounts_).first(near_count_))
                seen |= std::uint64_t{1} << batch[heap - amount.as_small()];
            for (Stretches::Piece& source : sources) {
                seen |= std::uint64_t{1} << source.pattern[source.offset];
                if (++source.offset == source.pattern.size()) source.offset = 0;
            }
            batch.push_back(std::countr_one(seen));
        }
    }

    /// The period may be that of the last stretch. Otherwise Brent's method finds it: each end is compared with the one
    /// after the last power of two of steps.
    void look_for_period(const std::optional<std::int64_t>& of_last_stretch) {
        const Integer& end = values_.end();
        for (const Integer& earlier : {marked_, of_last_stretch ? end - *of_last_stretch : marked_}) {
            if (values_.agreement(earlier, end, amounts_.back()) == amounts_.back()) period_ = end - earlier;
        }
        if (std::has_single_bit(++steps_)) marked_ = end;
    }

    const std::vector<Integer> amounts_;  // Ascending.
    const std::size_t near_count_;
    const bool eager_;
    Stretches values_;
    std::optional<Integer> period_;  // The last so many values repeat for ever.
    Integer marked_ = 0;
    std::uint64_t steps_ = 0;
    std::int64_t questions_ = 0;
};

}  // namespace

std::unique_ptr<Method> recognise_far_amounts(const Rulebook& rules) {
    constexpr std::int64_t kLeastGap = 4;
    if (!rules.subtraction || !rules.subtraction->irregular.empty()) return nullptr;
    std::vector<Integer> amounts;
    for (const Progression& one : rules.subtraction->progressions) {
        if (!one.last) return nullptr;
        for (Integer amount = one.first; amount <= *one.last; amount += one.step) {
            if (amounts.size() == kMostAmounts) return nullptr;
            amounts.push_back(amount);
        }
    }
    std::ranges::sort(amounts);
    // The near amounts end at the widest gap, as a ratio.
    std::size_t near_count = 0;
    const auto gap_at = [&](std::size_t i) { return i == 0 ? amounts[0] : amounts[i] / amounts[i - 1]; };
    for (std::size_t i = 1; i < amounts.size() && amounts[i - 1] <= kLargestNear; ++i) {
        if (gap_at(i) > gap_at(near_count)) near_count = i;
    }
    if (gap_at(near_count) < kLeastGap || (amounts.back() <= kLargestNear && !rules.subject.eager)) return nullptr;
    return std::make_unique<FarAmounts>(*rules.subtraction, std::move(amounts), near_count, rules.subject.eager);
}

}  // namespace grundy::one_pile
