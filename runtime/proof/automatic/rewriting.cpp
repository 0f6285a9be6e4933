#include "runtime/proof/automatic/rewriting.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/automata/relations.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

using automata::Numeration;
using schema::Linear;

bool has_shape(const Term& set, Endless::Shape shape) {
    return set.value().is<Endless>() && set.value().as<Endless>().shape == shape;
}

/// Where the operation itself fails, once its operands have values.
Term own_error(const Term& term) {
    switch (term.op()) {
        case Op::FloorDivide:
        case Op::Modulo: return equals(term[1], 0);
        case Op::Power:
        case Op::ShiftLeft:
        case Op::ShiftRight: return less_than(term[1], 0);
        case Op::Isqrt:
        case Op::Popcount:
        case Op::BitLength: return less_than(term[0], 0);
        case Op::Index: {
            const Integer size(length(term[0].value()));
            return !is_in_range(term[1], -size, size - 1, 1);
        }
        case Op::Automaton:
            return any_of(mapped(term.operands().subspan(2), [](const Term& number) { return less_than(number, 0); }));
        default: return Term::truth(false);
    }
}

class DigitRewriter {
public:
    explicit DigitRewriter(const Numeration& system) : system_(system) {}

    Term rewrite(const Term& term) {
        if (!uses_any(term, {Op::Modulo, Op::ShiftLeft, Op::ShiftRight})) return term;
        poll_budget();
        check_stack();
        const std::size_t known_before = memberships_.size();
        for (const Term& fact : term.op() == Op::And ? term.operands() : std::span<const Term>()) {
            if (fact.op() == Op::In && has_shape(fact[1], Endless::Shape::Powers)) memberships_.push_back(fact);
        }
        Terms operands = mapped(term.operands(), [&](const Term& operand) { return rewrite(operand); });
        memberships_.resize(known_before);
        switch (term.op()) {
            case Op::ShiftLeft: return operands[0] * make_term(Op::Power, {2, operands[1]});
            case Op::ShiftRight: return operands[0] / make_term(Op::Power, {2, operands[1]});
            case Op::Modulo: return remainder(operands[0], operands[1]);
            default: return make_term(term.op(), std::move(operands));
        }
    }

private:
    [[nodiscard]] Term remainder(const Term& number, const Term& divisor) const {
        if (!divisor.is_constant()) require_power(divisor);
        const std::int64_t values = small_constant(divisor).value_or(0);
        const bool picks_digit = number.op() == Op::FloorDivide && !number[1].is_constant();
        if (!picks_digit || values < 1 || values > Numeration::kLargestP) return number % divisor;
        const Term& place = number[1];
        require_power(place);
        require_power(values * place);
        Term digit = values - 1;
        for (std::int64_t value = values - 1; value > 0; --value) {
            digit = if_else(less_than(number[0] % (values * place), value * place), value - 1, digit);
        }
        return digit;
    }

    void require_power(const Term& divisor) const {
        const Linear form = schema::linear(divisor);
        if (form.constant != 0 || form.summands.size() != 1) throw NotAutomatic{};
        const auto& [unknown, coefficient] = form.summands[0];
        const auto fact =
            std::ranges::find(memberships_, unknown, [](const Term& membership) { return membership[0]; });
        const bool is_power_of_two = unknown.op() == Op::Power && unknown[0] == Term(2);
        if (!is_power_of_two && fact == memberships_.end()) throw NotAutomatic{};
        const Integer base = is_power_of_two ? 2 : Integer((*fact)[1].value().as<Endless>().ingredients()[0]);
        const std::optional<int> root = automata::root_of(base);
        if (!root || (coefficient != 1 && automata::root_of(coefficient) != root)) throw NotAutomatic{};
        if (system_ != Numeration{*root, 0}) throw NotAutomatic{Numeration{*root, 0}};
    }

    Numeration system_;
    Terms memberships_;  // In `powers`. Where one is false, so is an And around the term at hand.
};

/// The variable's value, if the condition is a linear equation that gives it.
std::optional<Term> solved_for(const Term& variable, const Term& condition) {
    if (condition.op() != Op::Equal) return std::nullopt;
    const Linear form = schema::linear(condition[0] - condition[1]);
    const Integer coefficient = form.coefficient(variable);
    const auto is_leaf = [](const Linear::Summand& summand) { return summand.unknown.operands().empty(); };
    if (coefficient * coefficient != 1 || !std::ranges::all_of(form.summands, is_leaf)) return std::nullopt;
    return (form.without(variable) * -coefficient).term();
}

bool is_plainly_natural(const Term& variable, const Term& condition) {
    return std::ranges::any_of(conjuncts(condition), [&](const Term& fact) {
        if (fact.op() == Op::In) return fact[0] == variable && has_shape(fact[1], Endless::Shape::Powers);
        return fact.op() == Op::LessEqual && fact[1] == variable && small_constant(fact[0]).value_or(-1) >= 0;
    });
}

/// The form is (root**2 - rest) / scale.
struct CompletedSquare {
    Linear root, rest;
    Integer scale;
};

std::optional<CompletedSquare> completed_square(const Linear& form) {
    const auto square = std::ranges::find_if(form.summands, [](const Linear::Summand& summand) {
        return summand.unknown.op() == Op::Multiply && summand.unknown[0] == summand.unknown[1];
    });
    if (square == form.summands.end()) return std::nullopt;
    const Term& side = square->unknown[0];
    Linear root{form.coefficient(side)};
    for (const auto& [unknown, coefficient] : form.summands) {
        for (std::size_t i = 0; i < 2 && unknown.op() == Op::Multiply; ++i) {
            if (unknown[i] == side) root = root + schema::linear(unknown[1 - i]) * coefficient;
        }
    }
    const auto is_product = [](const Linear::Summand& summand) { return summand.unknown.op() == Op::Multiply; };
    if (std::ranges::any_of(root.summands, is_product)) return std::nullopt;
    const Integer scale = 4 * square->coefficient;
    return CompletedSquare{root, schema::linear(root.term() * root.term()) - form * scale, scale};
}

}  // namespace

bool needs_a_system(const Term& term) {
    return uses_any(term, {Op::Power, Op::BitAnd, Op::BitOr, Op::BitXor, Op::ShiftLeft, Op::ShiftRight, Op::Isqrt,
                           Op::Popcount, Op::BitLength, Op::Automaton}) ||
           uses_place_values(term);
}

Term error_condition(const Term& term) {
    poll_budget();
    check_stack();
    if (term.op() == Op::If) {
        return schema::any_of({error_condition(term[0]), both(term[0], error_condition(term[1])),
                               both(!term[0], error_condition(term[2]))});
    }
    Terms errors;
    Term is_reached = Term::truth(true);
    for (const Term& operand : term.operands()) {
        errors.push_back(both(is_reached, error_condition(operand)));
        if (term.op() == Op::And || term.op() == Op::Or) {
            is_reached = both(is_reached, term.op() == Op::And ? operand : !operand);
        }
    }
    errors.push_back(own_error(term));
    return any_of(errors);
}

Term with_plain_digits(const Term& condition, const Numeration& system) {
    return DigitRewriter(system).rewrite(condition);
}

Term without_determined_variables(Term condition) {
    for (std::size_t index = leaf_count(condition, Op::Variable); index-- > 0;) {
        const Term variable = Term::variable(static_cast<int>(index));
        for (const Term& fact : conjuncts(condition)) {
            const std::optional<Term> value = solved_for(variable, fact);
            if (!value) continue;
            condition = substitute(condition, variable, *value);
            break;
        }
    }
    return condition;
}

std::vector<NaturalCase> natural_cases(const Term& condition, int first_axis) {
    constexpr std::size_t kMostCases = 256;
    std::vector<NaturalCase> cases = {{condition, {}}};
    for (int index = 0, count = static_cast<int>(leaf_count(condition, Op::Variable)); index < count; ++index) {
        const Term variable = Term::variable(index), axis = Term::axis(first_axis + index);
        const auto is_its_power = [&](const Term& part) {
            return part.op() == Op::Power && part[1].contains(variable);
        };
        // No automaton relates i to 2**i. But every i from 0 up is some number's bit length, and one relates that.
        Terms values = {find_part(condition, is_its_power) != nullptr ? make_term(Op::BitLength, {axis}) : axis};
        if (condition.contains(variable) && !is_plainly_natural(variable, condition)) values.push_back(-1 - axis);
        for (const NaturalCase& earlier : std::exchange(cases, {})) {
            for (const Term& value : values) {
                cases.push_back({substitute(earlier.condition, variable, value), earlier.variables});
                cases.back().variables.push_back(value);
            }
        }
        if (cases.size() > kMostCases) throw automata::TooLarge{};
    }
    return cases;
}

std::optional<ScaledSquare> as_scaled_square(const Linear& form) {
    std::optional<CompletedSquare> square = completed_square(form);
    if (!square || square->rest != Linear{} || square->scale < 0) return std::nullopt;
    Linear& root = square->root;
    Integer common = root.constant;
    for (const Linear::Summand& summand : root.summands) common = gcd(common, summand.coefficient);
    if (common * common % square->scale != 0) return std::nullopt;
    root.constant = root.constant / common;
    for (Linear::Summand& summand : root.summands) summand.coefficient = summand.coefficient / common;
    return ScaledSquare{common * common / square->scale, root.term()};
}

std::optional<Term> without_squares(const Linear& form) {
    const std::optional<CompletedSquare> square = completed_square(form);
    if (!square) return std::nullopt;
    if (square->scale < 0) {
        const std::optional<Term> is_positive = without_squares(Linear{1} - form);
        return is_positive ? std::optional(!*is_positive) : std::nullopt;
    }
    const auto is_within = [&](const Linear& bound) {
        return at_most(absolute(square->root.term()), make_term(Op::Isqrt, {bound.term()}));
    };
    const Linear& rest = square->rest;
    if (rest.is_constant() && rest.constant < 0) return Term::truth(false);
    if (rest.is_constant() || as_scaled_square(rest)) return is_within(rest);
    // The condition is also form < 1, or root**2 < rest + scale. An irrational root is never met exactly.
    const Linear bound = rest + Linear{square->scale};
    const std::optional<ScaledSquare> scaled = as_scaled_square(bound);
    if (!scaled) return std::nullopt;
    const Integer factor = isqrt(scaled->factor);
    if (factor * factor == scaled->factor) {
        return less_than(absolute(square->root.term()), factor * absolute(scaled->base));
    }
    return both(!equals(scaled->base, 0), is_within(bound));
}

}  // namespace grundy::proof
