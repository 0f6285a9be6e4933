#pragma once

#include "runtime/schema/reader/trace.h"

namespace grundy::schema {

/// The turns of a loop, all at once.
struct Turns {
    Term variable;
    Term is_member;  // Whether `variable` stands for a turn, if the loop is never left early.

    /// The turns come in the order of some sequence of ints, each `step` after the last, within `extent`. There is no
    /// step if no such order is known.
    Term extent;
    std::optional<Term> step;
    bool is_endless;
};

/// A turn for each member of a range, a set or a list of ints.
Turns turns_over(const Site& site, const Term& variable, const Symbol& source);

/// Whether a loop that is left where `is_left` holds makes just those turns at which it does not: once true it stays
/// true, and it does come true if the turns are endless.
bool is_left_for_good(const Site& site, const Turns& turns, const Term& is_left);

}  // namespace grundy::schema
