#pragma once

#include <memory>

#include "runtime/shortcuts/splitting/pile_values.h"
#include "runtime/shortcuts/splitting/split_rule.h"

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

}  // namespace grundy::splitting
