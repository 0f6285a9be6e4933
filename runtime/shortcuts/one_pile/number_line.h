// Sets of ints, and terms as functions of one int. Such a term has Variable 0 as its only leaf.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/budget.h"
#include "runtime/schema/linear_move.h"

namespace grundy::one_pile {

/// From `first` to `last`, both included.
struct Span {
    Integer first, last;

    [[nodiscard]] bool is_empty() const { return first > last; }
    [[nodiscard]] bool contains(const Integer& number) const { return first <= number && number <= last; }
};

inline Span overlap(const Span& a, const Span& b) { return {std::max(a.first, b.first), std::min(a.last, b.last)}; }

/// A set of ints, as spans that are ascending, disjoint and not empty.
using Spans = std::vector<Span>;

Spans without(const Spans& all, const Spans& some);

/// All the ints from `lowest` to `highest`, where there are such bounds.
struct Sizes {
    std::optional<Integer> lowest, highest;

    /// Narrows them to those at which a condition on `size` holds. If those form no interval, it changes nothing and
    /// returns false.
    bool narrow(const schema::Term& condition, const schema::Term& size);
    [[nodiscard]] schema::Terms conditions(const schema::Term& size) const;
};

inline Integer value_at(const schema::Term& function, const Integer& argument) {
    return Integer(evaluate(function, {.variables = {&argument, 1}}));
}

inline bool is_true_at(const schema::Term& condition, const Integer& argument) {
    return evaluate(condition, {.variables = {&argument, 1}}).as_bool();
}

/// The members of `within` at which a condition holds. It gives nothing unless the condition only compares the variable
/// with constants and looks it up in finite sets.
std::optional<Spans> spans_where(const schema::Term& condition, const Spans& within);

/// Whether function(n + 1) >= function(n) was shown, for all n and n + 1 in the domain.
bool never_falls(const schema::Term& function, const Sizes& domain);

/// The last n of the span at which `holds`, which is true up to some point and false after it; span.first is taken to
/// hold. The work grows with the logarithm of the distance from span.first.
template <class Test>
Integer last_where(const Span& span, Test holds) {
    Integer good = span.first, bad = span.last + 1;
    for (Integer step = 1; good + step < bad; step += step) {
        poll_budget();
        if (holds(good + step)) {
            good += step;
        } else {
            bad = good + step;
        }
    }
    while (good + 1 < bad) {
        poll_budget();
        const Integer middle = (good + bad) / 2;
        (holds(middle) ? good : bad) = middle;
    }
    return good;
}

}  // namespace grundy::one_pile
