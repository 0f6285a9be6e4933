// Take any amount but those of a finite set X.
//
// Condition: the subtraction set holds every amount from some point on.
// Theorem (Siegel; Sleator and Slusky): the SG values repeat with a saltus. Hand out the values in turn: each goes to
// the first heap n that has none yet, and then to each free n + x, x in X, that cannot move to one which just got it.
// What happens next depends only on which of the heaps n..n + max(X) are free. Once that pattern comes again, p heaps
// and s values later, sg(n + p) = sg(n) + s for ever.

#include <fmt/core.h>

#include <algorithm>

#include "runtime/shortcuts/one_pile/repetition.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

class AllBut final : public SubtractionMethod {
public:
    AllBut(const Subtraction& rules, std::vector<std::int64_t> excluded)
        : SubtractionMethod(rules), excluded_(std::move(excluded)), values_(excluded_.back() + 1, kFree) {
        is_excluded_.resize(values_.size());
        for (const std::int64_t amount : excluded_) is_excluded_[amount] = true;
    }

private:
    static constexpr std::int64_t kFree = -1;

    [[nodiscard]] Evidence evidence_for_heaps() const override {
        Evidence found{
            "a period with saltus",
            {fmt::format("All amounts but {} may be taken.", excluded_.size())},
            {fmt::format("So the values to come depend only on which of the next {} heaps have smaller ones.",
                         excluded_.back())}};
        if (repetition_) {
            found.conclusions.push_back(
                fmt::format("That pattern came again, which proves sg(n + {}) = sg(n) + {} from n = {} on.",
                            repetition_->period, saltus_, repetition_->start));
        }
        return found;
    }

    std::optional<Integer> value_of(const Integer& heap) override {
        while (heap >= first_free_ && !is_complete()) {
            if (!hand_out_value()) return std::nullopt;
        }
        return known_value(heap);
    }

    [[nodiscard]] Integer known_value(const Integer& heap) const {
        if (heap < first_free_ || !repetition_) return values_[heap.as_small()];
        const std::int64_t folded = repetition_->fold(heap);
        return values_[folded] + (heap - folded) / repetition_->period * saltus_;
    }

    std::vector<Span> options_worth(const Integer& heap, const Integer& value) override {
        std::vector<Span> options;
        const std::optional<Integer> first = first_heap_worth(value);
        const auto consider = [&](const Integer& option) {
            if (option < heap && !is_excluded(heap - option) && known_value(option) == value) {
                options.push_back({option, option});
            }
        };
        if (!first) return options;
        consider(*first);
        for (const std::int64_t amount : excluded_) consider(*first + amount);
        return options;
    }

    std::optional<Period> period_of_heaps(const Integer& limit) override {
        while (first_free_ < limit && !is_complete()) {
            if (!hand_out_value()) return std::nullopt;
        }
        if (!repetition_ || !is_complete() || first_free_ > limit) return std::nullopt;
        return least_period(*repetition_, 0, [&](std::int64_t heap) { return known_value(heap); });
    }

    [[nodiscard]] bool is_complete() const {
        return repetition_ && first_free_ >= repetition_->start + repetition_->period;
    }

    [[nodiscard]] bool is_excluded(const Integer& amount) const {
        return amount <= excluded_.back() && is_excluded_[amount.as_small()];
    }

    /// Nothing if it lies beyond all the heaps asked about.
    [[nodiscard]] std::optional<Integer> first_heap_worth(const Integer& value) const {
        const std::int64_t known = std::ssize(firsts_);
        if (value < known) return firsts_[value.as_small()];
        if (!repetition_) return std::nullopt;
        const Integer rounds = (value - known) / saltus_ + 1;
        return firsts_[(value - rounds * saltus_).as_small()] + rounds * repetition_->period;
    }

    /// False if there is no room to go on.
    bool hand_out_value() {
        const std::size_t needed = first_free_ + 2 * (excluded_.back() + 1);
        if (values_.size() < needed) {
            if (!fits_in_memory(static_cast<std::int64_t>(needed), 4 * sizeof(std::int64_t))) return false;
            values_.resize(2 * needed, kFree);
        }
        std::vector<std::int64_t> heaps{first_free_};
        for (const std::int64_t amount : excluded_) {
            poll_budget();
            const std::int64_t heap = first_free_ + amount;
            const auto is_out_of_reach = [&](std::int64_t earlier) { return is_excluded_[heap - earlier]; };
            if (values_[heap] == kFree && std::ranges::all_of(heaps, is_out_of_reach)) heaps.push_back(heap);
        }
        for (const std::int64_t heap : heaps) values_[heap] = std::ssize(firsts_);
        firsts_.push_back(first_free_);
        while (values_[first_free_] != kFree) ++first_free_;
        if (!repetition_) look_for_repetition();
        return true;
    }

    /// Brent's method: each pattern is compared with the one after the last power of two of values.
    void look_for_repetition() {
        const std::int64_t count = std::ssize(firsts_), width = excluded_.back();
        const auto matches = [](bool was_free, std::int64_t value) { return was_free == (value == kFree); };
        if (count > 1 && std::equal(marked_free_.begin(), marked_free_.end(), &values_[first_free_], matches)) {
            const std::int64_t heap = firsts_[marked_count_];
            repetition_ = PileCycle{heap + width, first_free_ - heap};
            saltus_ = count - marked_count_;
        } else if (count >= 2 * marked_count_) {
            marked_count_ = count;
            marked_free_.resize(width + 1);
            for (std::int64_t i = 0; i <= width; ++i) marked_free_[i] = values_[first_free_ + i] == kFree;
        }
    }

    const std::vector<std::int64_t> excluded_;
    std::vector<bool> is_excluded_;
    std::vector<std::int64_t> values_;  // By heap.
    std::vector<std::int64_t> firsts_;  // By value: the first heap that has it.
    std::int64_t first_free_ = 0;

    std::int64_t marked_count_ = 0;
    std::vector<bool> marked_free_;
    std::optional<PileCycle> repetition_;
    std::int64_t saltus_ = 0;
};

}  // namespace

std::unique_ptr<Method> recognise_all_but(const Rulebook& rules) {
    constexpr std::int64_t kLargestExcluded = 100'000;
    if (!rules.subtraction || !rules.subtraction->is_made_of_intervals()) return nullptr;
    const Subtraction& game = *rules.subtraction;
    const Progression& tail = game.progressions.back();
    if (tail.last || tail.first <= 1 || tail.first > kLargestExcluded + 1) return nullptr;
    const std::vector<std::int64_t> allowed = game.members_up_to(tail.first.as_small());
    std::vector<std::int64_t> excluded;
    for (std::int64_t amount = 1; amount < tail.first; ++amount) {
        if (!std::binary_search(allowed.begin(), allowed.end(), amount)) excluded.push_back(amount);
    }
    return std::make_unique<AllBut>(game, std::move(excluded));
}

}  // namespace grundy::one_pile
