// The Sprague-Grundy values of a take-and-split game: a table that grows on demand, until it proves itself periodic.
#pragma once

#include <memory>
#include <optional>

#include "runtime/shortcuts/splitting/guy_smith.h"

namespace grundy::splitting {

/// Works out the value of each pile from those of the smaller piles.
class Recurrence {
public:
    virtual ~Recurrence() = default;
    /// The value of pile values.size(). Between calls `values` either stays the same or gains the value returned.
    virtual Nimber next_value(const PileValues& values) = 0;
    /// A rough measure of the work for that pile, in nanoseconds, that is the same on every machine.
    virtual Pile effort(const PileValues& values) const = 0;
};

/// The fast recurrence for rules with few amounts that leave at most two piles, or null for other rules.
std::unique_ptr<Recurrence> two_part_recurrence(const SplitRule& rule);

/// A recurrence for any rule. A pile n costs O(n) for each cut, however many amounts the cut may take.
std::unique_ptr<Recurrence> general_recurrence(const SplitRule& rule);

class SplitTable {
public:
    explicit SplitTable(SplitRule rule);

    /// Works until the piles below `count` are known. If the budget stops it, it can be called again.
    void grow_to(Pile count);
    /// The period, if the values of at most `limit` piles prove it.
    std::optional<ProvedPeriod> find_period(Pile limit);

    /// Works until a period is proved, or until all the work so far comes to this Recurrence::effort.
    void seek_period(Pile effort);

    /// The value of a pile that the table knows.
    Nimber operator[](Pile pile) const {
        return values_[pile < values_.size() ? pile : period_->start + (pile - period_->start) % period_->period];
    }

    const SplitRule& rule() const { return rule_; }
    /// How many piles have been worked out.
    Pile size() const { return values_.size(); }
    DenseView view() const { return values_.view(); }
    /// The period, if one has been proved so far.
    const std::optional<ProvedPeriod>& period() const { return period_; }

private:
    void add_pile();

    SplitRule rule_;
    std::unique_ptr<Recurrence> recurrence_;
    PileValues values_;
    std::optional<ProvedPeriod> period_;
    Pile effort_ = 0;
    Pile next_proof_attempt_ = 16;
};

}  // namespace grundy::splitting
