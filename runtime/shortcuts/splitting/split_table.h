// The Sprague-Grundy values of a take-and-split game: a table that grows on demand, until it proves itself periodic.
#pragma once

#include <memory>
#include <optional>

#include "runtime/shortcuts/splitting/guy_smith.h"
#include "runtime/shortcuts/splitting/recurrence.h"

namespace grundy::splitting {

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
