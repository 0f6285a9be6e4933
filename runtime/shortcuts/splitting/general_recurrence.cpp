// Rules with many amounts, or that leave three or more piles.
//
// The Nim-sums into which a total can be split are listed once, when that total first comes into a cut's range. The cut
// then remembers, for each Nim-sum, the latest total that gave it: it is an option for as long as that is in range.
#include <algorithm>
#include <boost/dynamic_bitset.hpp>
#include <vector>

#include "base/budget.h"
#include "runtime/shortcuts/splitting/split_table.h"

namespace grundy::splitting {
namespace {

/// Which totals can be split into a given number of piles with a given Nim-sum: a knapsack over the piles' sizes.
class PartitionSums {
public:
    explicit PartitionSums(const Cut& cut) : parts_(cut.parts), unequal_(cut.unequal), or_more_(cut.or_more) {}

    /// Sets seen[x] for each Nim-sum x of a partition of `total`, which is at most values.size().
    void mark(const PileValues& values, Pile total, std::uint8_t* seen) {
        if (total >= capacity_ || values.bound() > bound_) restart(total + total / 2 + 64, values.bound());
        for (; next_part_ < total; ++next_part_) {
            poll_budget();
            add_part(next_part_, values[next_part_]);
        }
        for (Nimber sum = 0; sum < bound_; ++sum) seen[sum] |= totals(parts_, sum).test(total);
    }

private:
    boost::dynamic_bitset<>& totals(int parts, Nimber sum) { return totals_[std::size_t{bound_} * parts + sum]; }

    void restart(Pile capacity, Nimber bound) {
        const std::size_t sets = std::size_t{bound} * (parts_ + 1);
        reserve_memory(sets * (capacity / 8 + sizeof(boost::dynamic_bitset<>)));
        totals_ = std::vector(sets, boost::dynamic_bitset<>(capacity));
        capacity_ = capacity;
        bound_ = bound;
        next_part_ = 1;
        totals(0, 0).set(0);
    }

    void add_part(Pile part, Nimber value) {
        if (or_more_ && unequal_) add_to_longest(part, value);
        for (int round = 1; round <= parts_; ++round) {
            // Counting down uses the new part at most once; counting up, any number of times.
            const int parts = unequal_ ? parts_ + 1 - round : round;
            for (Nimber sum = 0; sum < bound_; ++sum) {
                if (totals(parts - 1, sum).none()) continue;
                shifted_ = totals(parts - 1, sum);
                totals(parts, sum ^ value) |= shifted_ <<= part;
            }
        }
        if (!or_more_ || unequal_) return;
        // Any number of copies is a sum of powers of two, and an even number of them has the Nim-sum 0.
        for (Pile copies = 1; copies * part < capacity_; copies *= 2)
            add_to_longest(copies * part, copies == 1 ? value : 0);
    }

    /// Adds at most one more part to each partition that has enough parts already.
    void add_to_longest(Pile part, Nimber value) {
        for (Nimber sum = 0; sum < bound_; ++sum) {
            if ((sum ^ value) < sum) continue;
            boost::dynamic_bitset<>&one = totals(parts_, sum), &other = totals(parts_, sum ^ value);
            (shifted_ = one) <<= part;
            if (value != 0) one |= (other_shifted_ = other) <<= part;
            other |= shifted_;
        }
    }

    int parts_;
    bool unequal_;
    bool or_more_;  // If so, the sets for the most parts stand for any greater number too.
    Pile capacity_ = 0;
    Nimber bound_ = 0;
    Pile next_part_ = 1;
    std::vector<boost::dynamic_bitset<>> totals_;
    boost::dynamic_bitset<> shifted_, other_shifted_;
};

/// The options that one cut gives.
class CutOptions {
public:
    explicit CutOptions(const Cut& cut) : cut_(cut), partitions_(cut) {}

    /// Sets seen[x] for each option x of pile values.size().
    void mark(const PileValues& values, std::vector<std::uint8_t>& seen) {
        const Pile total = values.size() - cut_.least;
        if (total < 0) return;
        if (cut_.least == cut_.most) return mark_total(values, total, seen.data());

        fresh_.assign(values.bound(), 0);
        mark_total(values, total, fresh_.data());
        std::vector<Pile>& latest = latest_totals(total % cut_.step, values.bound());
        const Pile least_total = std::max<Pile>(values.size() - cut_.most, 0);
        for (Nimber sum = 0; sum < values.bound(); ++sum) {
            if (fresh_[sum] != 0) latest[sum] = total;
            seen[sum] |= latest[sum] >= least_total;
        }
    }

    Pile effort(const PileValues& values) const {
        if (cut_.parts > 2) return Pile{values.bound()} * cut_.parts * (values.size() / 32 + 20);
        return values.bound() + (cut_.parts == 2 ? values.size() / 2 : 0) + 20;
    }

private:
    void mark_total(const PileValues& values, Pile total, std::uint8_t* seen) {
        if (cut_.parts == 0 && total == 0) seen[0] = 1;
        if (cut_.parts == 1 && total > 0) seen[values[total]] = 1;
        if (cut_.parts == 2) values.mark_splits(splits_of(total, cut_.unequal), seen);
        if (cut_.parts > 2) partitions_.mark(values, total, seen);
    }

    std::vector<Pile>& latest_totals(std::size_t residue, Nimber bound) {
        if (residue == latest_.size()) latest_.emplace_back();
        if (latest_[residue].size() < bound) {
            reserve_memory(bound * sizeof(Pile));
            latest_[residue].resize(bound, -1);
        }
        return latest_[residue];
    }

    Cut cut_;
    PartitionSums partitions_;
    std::vector<std::uint8_t> fresh_;
    std::vector<std::vector<Pile>> latest_;  // By the total modulo the cut's step, then by Nim-sum.
};

class GeneralRecurrence final : public Recurrence {
public:
    explicit GeneralRecurrence(const SplitRule& rule) : cuts_(rule.begin(), rule.end()) {}

    Nimber next_value(const PileValues& values) override {
        seen_.assign(values.bound() + 1, 0);
        for (CutOptions& cut : cuts_) {
            poll_budget();
            cut.mark(values, seen_);
        }
        return std::find(seen_.begin(), seen_.end(), 0) - seen_.begin();
    }

    Pile effort(const PileValues& values) const override {
        Pile effort = 0;
        for (const CutOptions& cut : cuts_) effort += cut.effort(values);
        return effort;
    }

private:
    std::vector<CutOptions> cuts_;
    std::vector<std::uint8_t> seen_;
};

}  // namespace

std::unique_ptr<Recurrence> general_recurrence(const SplitRule& rule) {
    return std::make_unique<GeneralRecurrence>(rule);
}

}  // namespace grundy::splitting
