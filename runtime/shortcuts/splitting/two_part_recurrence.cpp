// The mex of a pile's options without listing them: flag the options that are cheap to find, then search for each
// value left unflagged, least first, until one is not there. The sparse space says where a common value can be.
#include <algorithm>
#include <cstring>
#include <optional>
#include <tuple>

#include "runtime/shortcuts/splitting/block_filter.h"
#include "runtime/shortcuts/splitting/sparse_space.h"
#include "runtime/shortcuts/splitting/split_table.h"
#include "runtime/shortcuts/splitting/witnesses.h"

namespace grundy::splitting {
namespace {

constexpr Pile kMostSplittingAmounts = 64;
constexpr Pile kMostOtherAmounts = 4096;
/// Without a filter, this many splits for each possible value are flagged before any search.
constexpr Pile kFlaggedSplitsPerValue = 3;
constexpr Pile kPilesBeforeSparseSpace = 1024;

class TwoPartRecurrence final : public Recurrence {
public:
    /// Each cut takes a single amount, and they come in ascending order.
    explicit TwoPartRecurrence(const SplitRule& cuts) {
        for (const Cut& cut : cuts) {
            (cut.parts == 2 ? splitting_cuts_ : other_cuts_).push_back(cut);
            if (cut.parts == 2) amounts_.push_back(cut.least);
        }
    }

    Nimber next_value(const PileValues& values) override {
        update_sparse_space(values);
        update_filter(values);
        witnesses_.review(values);
        flag_options(values);
        const std::uint8_t* const seen = seen_.data();
        for (Nimber value = 0;; ++value) {
            value = static_cast<const std::uint8_t*>(std::memchr(seen + value, 0, seen_.size() - value)) - seen;
            if (value == values.bound() || !is_split_option(values, value)) return value;
        }
    }

    Pile effort(const PileValues& values) const override {
        const Pile searched = space_.is_trivial() ? values.size() / 16 : std::ssize(space_.rare_piles()) / 2;
        return 500 + std::ssize(other_cuts_) + std::ssize(splitting_cuts_) * (searched + 4 * Pile{values.largest()});
    }

private:
    std::optional<int> amount_parity() const {
        const auto odd = std::ranges::count_if(amounts_, [](Pile amount) { return amount % 2 == 1; });
        if (odd != 0 && odd != std::ssize(amounts_)) return std::nullopt;
        return odd == 0 ? 0 : 1;
    }

    void update_sparse_space(const PileValues& values) {
        if (values.size() >= next_review_) {
            filter_.reset();
            space_ = SparseSpace::best_for(values, amount_parity());
            recorded_ = values.size();
            next_review_ = 2 * values.size();
        }
        for (; recorded_ < values.size(); ++recorded_) space_.record(recorded_, values[recorded_]);
    }

    void update_filter(const PileValues& values) {
        if (filter_ && filter_->serves(values)) return;
        filter_.reset();
        first_unanchored_ = 0;
        if (!BlockFilter::suits(values, amounts_)) return;
        filter_.emplace(values, space_, amounts_);
        const std::vector<Pile>& rare = space_.rare_piles();
        first_unanchored_ = std::lower_bound(rare.begin(), rare.end(), filter_->reach()) - rare.begin();
    }

    void flag_options(const PileValues& values) {
        const Pile pile = values.size();
        seen_.assign(values.bound() + 1, 0);
        const auto filtered = filter_ ? filter_->options_of_next_pile(values) : std::span<const std::uint8_t>();
        std::copy(filtered.begin(), filtered.end(), seen_.begin());
        flagged_below_ = 1 + kFlaggedSplitsPerValue * values.bound();

        for (const Cut& cut : other_cuts_) {
            if (cut.parts == 0 && pile == cut.least) seen_[0] = 1;
            if (cut.parts == 1 && pile > cut.least) seen_[values[pile - cut.least]] = 1;
        }
        for (const Cut& cut : splitting_cuts_) {
            const Splits all = splits_of(pile - cut.least, cut.unequal);
            if (!filter_) values.mark_splits({all.total, 1, std::min(all.end, flagged_below_)}, seen_.data());
            flag_unanchored_rare_piles(values, all.total, cut.unequal);
        }
    }

    void flag_unanchored_rare_piles(const PileValues& values, Pile total, bool unequal) {
        std::span<const Pile> piles = std::span(space_.rare_piles()).subspan(first_unanchored_);
        while (!piles.empty() && piles.back() >= total) piles = piles.first(piles.size() - 1);
        if (piles.empty()) return;
        if (unequal && total % 2 == 0) {
            const auto [half, past_half] = std::equal_range(piles.begin(), piles.end(), total / 2);
            values.mark_splits_at(total, {piles.begin(), half}, seen_.data());
            piles = {past_half, piles.end()};
        }
        values.mark_splits_at(total, piles, seen_.data());
    }

    /// Searches the splits that could give `value` and that flag_options has not ruled out.
    bool is_split_option(const PileValues& values, Nimber value) {
        const bool is_common = space_.is_common(value, values.size());
        if (!filter_) return !is_common && find_split(values, value, flagged_below_, kEndless);
        if (is_common && value < filter_->value_count())
            return find_split(values, value, 1, BlockFilter::kBlock).has_value();
        const bool may_learn = filter_->wants_anchor_for(value);
        std::optional<Witness> found = witnesses_.find(values, value);
        if (!found) {
            found = find_split(values, value, may_learn ? BlockFilter::kBlock : 1, kEndless);
            if (!found && may_learn) found = find_split(values, value, 1, BlockFilter::kBlock);
            if (found) witnesses_.keep(values, value, *found);
        }
        if (found && may_learn) filter_->learn(values, value, found->part, found->amount);
        return found.has_value();
    }

    /// A split of the next pile with this Nim-sum, whose smaller part is at least `first` and below `end`.
    std::optional<Witness> find_split(const PileValues& values, Nimber sum, Pile first, Pile end) const {
        for (const Cut& cut : splitting_cuts_) {
            const Splits all = splits_of(values.size() - cut.least, cut.unequal);
            const Pile part = values.find_split({all.total, first, std::min(all.end, end)}, sum);
            if (part != 0) return Witness{cut.least, part};
        }
        return std::nullopt;
    }

    std::vector<Cut> splitting_cuts_;
    std::vector<Cut> other_cuts_;
    std::vector<Pile> amounts_;  // Those of splitting_cuts_.

    SparseSpace space_;
    Pile recorded_ = 0;
    Pile next_review_ = kPilesBeforeSparseSpace;
    std::optional<BlockFilter> filter_;
    std::size_t first_unanchored_ = 0;  // The index of the first rare pile beyond the filter's reach.

    RecurringWitnesses witnesses_;
    std::vector<std::uint8_t> seen_;  // By value; the last is never set.
    Pile flagged_below_ = 1;          // Without a filter, all splits whose smaller part is below this are flagged.
};

}  // namespace

std::unique_ptr<Recurrence> two_part_recurrence(const SplitRule& rule) {
    SplitRule singles;
    Pile splitting_room = kMostSplittingAmounts;
    Pile other_room = kMostOtherAmounts;
    for (const Cut& cut : rule) {
        Pile& room = cut.parts == 2 ? splitting_room : other_room;
        if (cut.parts > 2 || cut.most == kEndless || (cut.most - cut.least) / cut.step >= room) return nullptr;
        for (Pile amount = cut.least; amount <= cut.most; amount += cut.step, --room) {
            singles.push_back({.least = amount, .parts = cut.parts, .unequal = cut.unequal});
        }
    }
    std::sort(singles.begin(), singles.end(), [](const Cut& a, const Cut& b) {
        return std::tie(a.least, a.parts, a.unequal) < std::tie(b.least, b.parts, b.unequal);
    });
    singles.erase(std::unique(singles.begin(), singles.end()), singles.end());
    return std::make_unique<TwoPartRecurrence>(singles);
}

}  // namespace grundy::splitting
