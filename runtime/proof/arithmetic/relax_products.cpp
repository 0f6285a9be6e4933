// Products, roots, quotients and remainders.

#include <algorithm>

#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/schema/linear.h"

namespace grundy::proof {

Term Relaxation::multiply(const Term& left, const Term& right) {
    Terms factors = {normalised(left), normalised(right)};
    if (factors[0].is_constant() || factors[1].is_constant()) return factors[0] * factors[1];
    std::sort(factors.begin(), factors.end());
    const std::size_t variables_before = variable_count_;
    Term product = stand_in(Op::Multiply, factors);
    if (variable_count_ > variables_before) {
        add_multiple(factors[0], {factors[1], product});
        if (factors[0] != factors[1]) add_multiple(factors[1], {factors[0], product});
    }
    return product;
}

/// Multiples of one factor keep the order of their multipliers, and lie whole factors apart.
void Relaxation::add_multiple(const Term& factor, const Multiple& multiple) {
    std::vector<Multiple>& others = multiples_.try_emplace(factor, 1, Multiple{0, 0}).first->second;
    for (const Multiple& other : others) {
        const Term steps = multiple.multiplier - other.multiplier;
        const Term distance = multiple.product - other.product;
        for (const int count : {-1, 0, 1}) {
            facts_.push_back(implies(equals(steps, count), equals(distance, count * factor)));
        }
        facts_.push_back(implies(both(at_least(factor, 0), at_least(steps, 2)), at_least(distance, 2 * factor)));
        facts_.push_back(implies(both(at_least(factor, 0), at_most(steps, -2)), at_most(distance, -2 * factor)));
    }
    others.push_back(multiple);
}

Term Relaxation::square_root(const Term& number) {
    Term root = stand_in(Op::Isqrt, {number});
    const Term square = multiply(root, root);
    facts_.push_back(implies(at_least(number, 0), schema::all_of({at_least(root, 0), at_most(square, number),
                                                                  at_most(number, square + 2 * root)})));
    return root;
}

Relaxation::Division Relaxation::divide(const Term& dividend, const Term& divisor) {
    const std::pair key(normalised(dividend), normalised(divisor));
    if (const auto known = divisions_.find(key); known != divisions_.end()) return known->second;
    const bool is_positive_constant = key.second.is_constant() && Integer(key.second.value()) > 0;
    Division division = is_positive_constant ? divide_by_constant(key.first, Integer(key.second.value()))
                                             : divide_afresh(key.first, key.second);
    divisions_.emplace(key, division);
    return division;
}

/// Divides each unknown on its own, once for the whole condition. What remains to divide is a sum of remainders, so
/// Z3 branches over a finite range instead of chasing unbounded quotients.
Relaxation::Division Relaxation::divide_by_constant(const Term& dividend, const Integer& divisor) {
    const schema::Linear form = schema::linear(dividend);
    if (form.summands.size() == 1 && form.summands[0].coefficient == 1 && form.constant == 0) {
        return divide_afresh(dividend, divisor);
    }
    Term quotient = form.constant / divisor;
    Term rest = form.constant % divisor;
    Integer least = form.constant % divisor;
    Integer most = least;
    for (const auto& [unknown, coefficient] : form.summands) {
        const Integer half = (divisor - 1) / 2;
        const Integer weight = (coefficient + half) % divisor - half;
        quotient = quotient + (coefficient - weight) / divisor * unknown;
        if (weight == 0) continue;
        const Division part = divide(unknown, divisor);
        quotient = quotient + weight * part.quotient;
        rest = rest + weight * part.remainder;
        (weight < 0 ? least : most) += weight * (divisor - 1);
    }
    if (least >= 0 && most < divisor) return {quotient, rest};
    const Division carry = divide_afresh(rest, divisor);
    facts_.push_back(both(at_least(carry.quotient, least / divisor), at_most(carry.quotient, most / divisor)));
    return {quotient + carry.quotient, carry.remainder};
}

Relaxation::Division Relaxation::divide_afresh(const Term& dividend, const Term& divisor) {
    const Term quotient = fresh_variable();
    const Term remainder = fresh_variable();
    const Term multiple = multiply(quotient, divisor);
    facts_.push_back(equals(dividend, multiple + remainder));
    facts_.push_back(implies(at_least(divisor, 1), both(at_least(remainder, 0), less_than(remainder, divisor))));
    facts_.push_back(implies(at_most(divisor, -1), both(at_most(remainder, 0), less_than(divisor, remainder))));
    return {quotient, remainder};
}

}  // namespace grundy::proof
