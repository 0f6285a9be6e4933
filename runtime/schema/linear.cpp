#include "runtime/schema/linear.h"

#include <algorithm>

namespace grundy::schema {
namespace {

Linear unknown_form(Term unknown) {
    if (unknown.is_constant()) return {Integer(unknown.value())};
    Linear form;
    form.summands.push_back({std::move(unknown), 1});
    return form;
}

void gather_factors(const Term& term, Terms& factors) {
    if (term.op() != Op::Multiply) return factors.push_back(term);
    gather_factors(term[0], factors);
    gather_factors(term[1], factors);
}

/// With its factors in ascending order.
Term monomial(const Term& a, const Term& b) {
    if (a.op() != Op::Multiply && b.op() != Op::Multiply) return std::min(a, b) * std::max(a, b);
    Terms factors;
    gather_factors(a, factors);
    gather_factors(b, factors);
    std::sort(factors.begin(), factors.end());
    Term product = 1;
    for (const Term& factor : factors) product = product * factor;
    return product;
}

Linear multiplied_out(const Linear& a, const Linear& b) {
    constexpr std::size_t kMostMonomials = 32;
    if (a.is_constant()) return b * a.constant;
    if (b.is_constant()) return a * b.constant;
    if (a.summands.size() * b.summands.size() > kMostMonomials) return unknown_form(a.term() * b.term());
    Linear product = a * b.constant + Linear{0, b.summands} * a.constant;
    for (const Linear::Summand& left : a.summands) {
        for (const Linear::Summand& right : b.summands) {
            const Linear part = unknown_form(monomial(left.unknown, right.unknown));
            product = product + part * (left.coefficient * right.coefficient);
        }
    }
    return product;
}

/// Takes the whole multiples of the divisor out of a quotient: (2 * a + b + 5) // 2 is a + 2 + (b + 1) // 2.
Linear divided(const Linear& dividend, const Linear& divisor) {
    if (!divisor.is_constant()) {
        const Linear::Summand& first = divisor.summands[0];
        const Integer times = dividend.coefficient(first.unknown) / first.coefficient;
        if (divisor * times == dividend) return {times};
    }
    if (!divisor.is_constant() || divisor.constant <= 0) return unknown_form(dividend.term() / divisor.term());
    const Integer& size = divisor.constant;
    Linear whole{dividend.constant / size}, rest{dividend.constant % size};
    for (const Linear::Summand& summand : dividend.summands) {
        if (summand.coefficient % size == 0) {
            whole.summands.push_back({summand.unknown, summand.coefficient / size});
        } else {
            rest.summands.push_back(summand);
        }
    }
    return whole + unknown_form(rest.term() / size);
}

/// a + sign * b, for a sign of 1 or -1.
Linear combined(const Linear& a, const Linear& b, int sign) {
    const auto with_sign = [&](const Integer& number) { return sign > 0 ? number : -number; };
    Linear sum{a.constant + with_sign(b.constant)};
    sum.summands.reserve(a.summands.size() + b.summands.size());
    auto left = a.summands.begin();
    for (const auto& [unknown, coefficient] : b.summands) {
        Integer total = with_sign(coefficient);
        for (; left != a.summands.end(); ++left) {
            const auto order = left->unknown <=> unknown;
            if (std::is_gt(order)) break;
            if (std::is_lt(order)) sum.summands.push_back(*left);
            if (std::is_eq(order)) total += left->coefficient;
        }
        if (total != 0) sum.summands.push_back({unknown, std::move(total)});
    }
    sum.summands.insert(sum.summands.end(), left, a.summands.end());
    return sum;
}

Linear other_form(const Term& term) {
    if (term.operands().empty() || term.op() == Op::If) return unknown_form(term);
    Terms operands;
    for (const Term& operand : term.operands()) {
        operands.push_back(operand.is_constant() ? operand : linear(operand).term());
    }
    const Op op = term.op();
    if (op == Op::Min || op == Op::Max || op == Op::Gcd || op == Op::BitXor)
        std::sort(operands.begin(), operands.end());
    const Term rebuilt = make_term(op, std::move(operands));
    return rebuilt.op() == op ? unknown_form(rebuilt) : linear(rebuilt);
}

}  // namespace

Integer Linear::coefficient(const Term& unknown) const {
    for (const Summand& summand : summands) {
        if (summand.unknown == unknown) return summand.coefficient;
    }
    return 0;
}

Linear Linear::without(const Term& unknown) const {
    Linear rest = *this;
    std::erase_if(rest.summands, [&](const Summand& summand) { return summand.unknown == unknown; });
    return rest;
}

Term Linear::term() const {
    Term sum = 0;
    for (const auto& [unknown, times] : summands) {
        if (times > 0) sum = sum + (times == 1 ? unknown : times * unknown);
    }
    for (const auto& [unknown, times] : summands) {
        if (times < 0) sum = sum - (times == -1 ? unknown : -times * unknown);
    }
    return constant == 0 ? sum : sum + constant;
}

Linear linear(const Term& term) {
    switch (term.op()) {
        case Op::Add: {
            Linear first = linear(term[0]);
            if (!term[1].is_constant()) return first + linear(term[1]);
            first.constant += Integer(term[1].value());
            return first;
        }
        case Op::Subtract: return linear(term[0]) - linear(term[1]);
        case Op::Multiply: return multiplied_out(linear(term[0]), linear(term[1]));
        case Op::FloorDivide: return divided(linear(term[0]), linear(term[1]));
        default: return other_form(term);
    }
}

Linear operator+(const Linear& a, const Linear& b) { return combined(a, b, 1); }
Linear operator-(const Linear& a, const Linear& b) { return combined(a, b, -1); }

Linear operator*(const Linear& form, const Integer& factor) {
    if (factor == 0) return {};
    if (factor == 1) return form;
    Linear product{form.constant * factor, form.summands};
    for (Linear::Summand& summand : product.summands) summand.coefficient *= factor;
    return product;
}

Term cancelled(const Term& condition) {
    const Op op = condition.op();
    if (op == Op::In) return make_term(op, {linear(condition[0]).term(), condition[1]});
    if (op == Op::LessEqual || op == Op::Equal) {
        Linear gap = linear(condition[0]) - linear(condition[1]);
        const Integer constant = std::exchange(gap.constant, 0);
        return make_term(op, {gap.term(), -constant});
    }
    return with_operands(condition, cancelled);
}

Linear tightened(Linear form) {
    Integer common = 0;
    for (const Linear::Summand& summand : form.summands) {
        if (summand.coefficient == 1 || summand.coefficient == -1) return form;
        common = gcd(common, summand.coefficient);
    }
    if (common <= 1) return form;
    for (Linear::Summand& summand : form.summands) summand.coefficient = summand.coefficient / common;
    form.constant = form.constant / common;
    return form;
}

std::optional<Term> solved_for(const Term& variable, const Linear& form, const Term& target) {
    const Integer sign = form.coefficient(variable);
    const Term rest = form.without(variable).term();
    if ((sign != 1 && sign != -1) || rest.contains(variable)) return std::nullopt;
    return sign * (target - rest);
}

}  // namespace grundy::schema
