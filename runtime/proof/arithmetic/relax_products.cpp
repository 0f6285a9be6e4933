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

/// Where one factor has this value the product is linear, and where it has this value's residue, so is its residue.
void Relaxation::pin_product(const Term& product, const Term& factor, const Term& value, const Term& other) {
    constexpr std::int64_t kLargestPinnedModulus = 8;
    facts_.push_back(implies(equals(factor, value), equals(product, value * other)));
    for (const std::int64_t modulus : Numbers(moduli_.lower_bound(2), moduli_.upper_bound(kLargestPinnedModulus))) {
        const Term residue = value % modulus;
        facts_.push_back(implies(equals(divide(factor, modulus).remainder, residue),
                                 equals(divide(product - residue * other, modulus).remainder, 0)));
    }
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
    const std::int64_t modulus = small_constant(key.second).value_or(0);
    Division division = modulus > 0 ? divide_by_constant(key.first, modulus) : divide_afresh(key.first, key.second);
    divisions_.emplace(key, division);
    if (modulus > 0) moduli_.insert(modulus);
    if (!key.second.is_constant()) relate_to_summands(key.first, key.second, division);
    return division;
}

/// The quotient of a sum is the sum of the quotients, and a carry from the remainders that has only a few values.
void Relaxation::relate_to_summands(const Term& dividend, const Term& divisor, const Division& division) {
    constexpr std::int64_t kWidestCarry = 8;
    const schema::Linear form = schema::linear(dividend);
    Integer least = std::min(form.constant, Integer(0)), most = std::max(form.constant, Integer(0));
    for (const auto& [unknown, coefficient] : form.summands) (coefficient < 0 ? least : most) += coefficient;
    if (most - least > kWidestCarry || form.is_constant() || form.summands[0].unknown == dividend) return;
    Term quotient = 0, rest = form.constant;
    for (const auto& [unknown, coefficient] : form.summands) {
        const Division part = divide(unknown, divisor);
        quotient = quotient + coefficient * part.quotient;
        rest = rest + coefficient * part.remainder;
    }
    Terms carries;
    for (Integer carry = least; carry <= most; carry += 1) {
        carries.push_back(
            both(equals(division.quotient, quotient + carry), equals(division.remainder, rest - carry * divisor)));
    }
    facts_.push_back(implies(at_least(divisor, 1), any_of(carries)));
}

/// Divides each unknown on its own, once for the whole condition. What remains to divide is a sum of remainders, so
/// Z3 branches over a finite range instead of chasing unbounded quotients.
Relaxation::Division Relaxation::divide_by_constant(const Term& dividend, const Integer& divisor) {
    if (constant_divisions_ == Divisions::Kept) return {dividend / divisor, dividend % divisor};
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
