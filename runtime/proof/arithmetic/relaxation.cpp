#include "runtime/proof/arithmetic/relaxation.h"

#include "base/budget.h"

namespace grundy::proof {
namespace {

/// As `(a | b) % 4` does, which is `a % 4 | b % 4`.
bool keeps_low_bits(const Term& remainder) {
    const std::int64_t modulus = small_constant(remainder[1]).value_or(0);
    const Op op = remainder[0].op();
    return (op == Op::BitAnd || op == Op::BitOr) && modulus > 0 && (modulus & (modulus - 1)) == 0;
}

}  // namespace

Relaxation::Relaxation(const Term& condition, Divisions constant_divisions)
    : constant_divisions_(constant_divisions), variable_count_(leaf_count(condition, Op::Variable)) {
    const Term lowered = lower(condition);
    facts_.push_back(lowered);
    relate_nim_sums();
    describe_endless_sets();
}

std::optional<Term> Relaxation::exactly(const Term& term) {
    Relaxation relaxation(Term::truth(true), Divisions::Kept);
    const std::size_t own_variables = relaxation.variable_count_ = leaf_count(term, Op::Variable);
    Term lowered = relaxation.lower(term);
    return relaxation.variable_count_ == own_variables ? std::optional(std::move(lowered)) : std::nullopt;
}

Term Relaxation::lower(const Term& term) {
    if (term.operands().empty()) return term;
    if (const auto known = lowered_.find(term); known != lowered_.end()) return known->second;
    poll_budget();
    check_stack();
    Term result = lower_operation(term);
    lowered_.emplace(term, result);
    return result;
}

Term Relaxation::lower_operation(const Term& term) {
    const auto power_of_two = [&] { return make_term(Op::Power, {2, term[1]}); };
    switch (term.op()) {
        case Op::BitXor: return lower_xor(term);
        case Op::BitAnd: return lower_and(term[0], term[1]);
        case Op::BitOr: return lower(term[0] + term[1]) - lower_and(term[0], term[1]);
        case Op::Modulo:
            if (!keeps_low_bits(term)) break;
            return lower(make_term(term[0].op(), {term[0][0] % term[1], term[0][1] % term[1]}));
        case Op::ShiftLeft: return lower(term[0] * power_of_two());
        case Op::ShiftRight: return lower(term[0] / power_of_two());
        case Op::Index: return lower_index(term[0].value(), lower(term[1]));
        case Op::In: return lower_member(lower(term[0]), term[1].value());
        default: break;
    }
    Terms operands = lower_all(term.operands());
    switch (term.op()) {
        case Op::Multiply: return multiply(operands[0], operands[1]);
        case Op::FloorDivide: return divide(operands[0], operands[1]).quotient;
        case Op::Modulo: return divide(operands[0], operands[1]).remainder;
        case Op::Isqrt: return square_root(operands[0]);
        case Op::Power:
        case Op::Gcd:
        case Op::Automaton:
        case Op::Popcount:
        case Op::BitLength: return stand_in(term.op(), std::move(operands));
        default: return make_term(term.op(), std::move(operands));
    }
}

Terms Relaxation::lower_all(std::span<const Term> terms) {
    return mapped(terms, [&](const Term& term) { return lower(term); });
}

Term Relaxation::fresh_variable() { return Term::variable(static_cast<int>(variable_count_++)); }

Term Relaxation::stand_in(Op op, Terms operands) {
    for (const StandIn& known : stand_ins_) {
        if (known.op == op && known.operands == operands) return known.variable;
    }
    stand_ins_.push_back({fresh_variable(), op, std::move(operands)});
    return stand_ins_.back().variable;
}

bool Relaxation::refine(const Assignment& solution) {
    const std::size_t facts_before = facts_.size();
    for (const auto& [variable, op, operands] : std::vector(stand_ins_)) {
        const std::optional<Integer> truth =
            value_at(op == Op::BitXor ? xor_of(operands) : make_term(op, operands), solution);
        if (!truth || truth == value_at(variable, solution)) continue;
        const auto value_of = [&](const Term& operand) { return Term(value_at(operand, solution).value_or(0)); };
        const auto stays = [&](const Term& operand) {
            return operand.is_constant() ? Term::truth(true) : equals(operand, value_of(operand));
        };
        if (op == Op::Multiply) {
            pin_product(variable, operands[0], value_of(operands[0]), operands[1]);
            pin_product(variable, operands[1], value_of(operands[1]), operands[0]);
        } else {
            facts_.push_back(implies(all_of(mapped(operands, stays)), equals(variable, *truth)));
        }
    }
    if (facts_.size() > facts_before && !std::exchange(knows_low_bits_, true)) describe_low_bits();
    return facts_.size() > facts_before;
}

Terms Relaxation::exact_products() const {
    Terms equations;
    for (const auto& [variable, op, operands] : stand_ins_) {
        if (op == Op::Multiply) equations.push_back(equals(variable, operands[0] * operands[1]));
    }
    return equations;
}

}  // namespace grundy::proof
