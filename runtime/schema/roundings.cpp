// Multiplies out the quotients and roots that bound a number.

#include "runtime/schema/entail.h"
#include "runtime/schema/linear.h"

namespace grundy::schema {
namespace {

/// `condition` multiplied out, given the `others`.
Term without_rounding(const Schema& schema, const Terms& others, const Term& condition) {
    const Linear slack = linear(condition[1]) - linear(condition[0]);
    for (const auto& [rounded, coefficient] : slack.summands) {
        if (coefficient != 1) continue;
        const Term bounded = (slack.without(rounded) * -1).term();  // The condition is bounded <= rounded.
        if (rounded.op() == Op::FloorDivide && entails(schema, others, at_least(rounded[1], 1))) {
            return at_most(bounded * rounded[1], rounded[0]);
        }
        if (rounded.op() == Op::Isqrt && entails(schema, others, at_least(bounded, 0))) {
            return at_most(bounded * bounded, rounded[0]);
        }
    }
    return condition;
}

/// A product with a positive factor is positive just if the other is.
Term divided_out(const Schema& schema, const Terms& others, const Term& condition) {
    const Linear slack = linear(condition[1]) - linear(condition[0]);
    if (slack.summands.size() != 1 || slack.summands[0].coefficient != 1 || slack.constant != -1) return condition;
    const Term& product = slack.summands[0].unknown;
    for (const int factor : {0, 1}) {
        if (product.op() == Op::Multiply && entails(schema, others, at_least(product[factor], 1))) {
            return at_least(product[1 - factor], 1);
        }
    }
    return condition;
}

}  // namespace

Terms without_roundings(const Schema& schema, Terms conditions) {
    for (Term& place : conditions) {
        if (place.op() != Op::LessEqual || !(place.uses(Op::FloorDivide) || place.uses(Op::Isqrt))) continue;
        const Term condition = std::exchange(place, Term::truth(true));
        const Term exact = without_rounding(schema, conditions, condition);
        place = exact.op() == Op::LessEqual ? divided_out(schema, conditions, exact) : exact;
    }
    return conditions;
}

}  // namespace grundy::schema
