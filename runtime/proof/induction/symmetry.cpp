#include "runtime/proof/induction/symmetry.h"

#include <algorithm>
#include <set>

#include "base/budget.h"
#include "runtime/schema/linear.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostSymmetricAxes = 5, kMostRenamedVariables = 3;

/// The same for most spellings of a conjunction.
std::set<Term> plain_conjuncts(const Term& condition) {
    std::set<Term> plain;
    for (const Term& part : conjuncts(condition)) {
        plain.insert(part.op() == Op::LessEqual ? at_most(normalised(part[0] - part[1]), 0) : part);
    }
    return plain;
}

bool follows_from(const Term& conclusion, const Term& premise, Oracle& oracle) {
    const std::set<Term> wanted = plain_conjuncts(conclusion), given = plain_conjuncts(premise);
    return std::includes(given.begin(), given.end(), wanted.begin(), wanted.end()) ||
           oracle.solve(both(premise, !conclusion), 0).is_impossible();
}

/// What the step leaves, regardless of the order of the coordinates. No move changes the parameters.
std::vector<Terms> unordered_parts(const Rules& rules, const Step& step, const Terms& axes, const Terms& variables) {
    std::vector<Terms> parts;
    for (const Terms& part : step.parts) {
        Terms& coordinates = parts.emplace_back();
        for (std::size_t i = rules.parameters; i < part.size(); ++i) {
            coordinates.push_back(normalised(with_variables(with_axes(part[i], axes), variables)));
        }
        std::sort(coordinates.begin(), coordinates.end());
    }
    return parts;
}

/// Swaps of neighbours make up every order. Each undoes itself, so what it maps into a set, it maps onto it.
bool has_symmetric_rules(const Rules& rules, Oracle& oracle) {
    for (std::size_t i = rules.parameters + 1; i < rules.dimension(); ++i) {
        Terms swapped = first_axes(rules.dimension());
        std::swap(swapped[i - 1], swapped[i]);
        for (const Term& condition : {Term::truth(true), rules.wins, rules.loses}) {
            const Term here = both(rules.domain, condition);
            if (!follows_from(with_axes(here, swapped), here, oracle)) return false;
        }
        const auto is_mirrored = [&](const Step& step) { return find_twin(rules, step, swapped, oracle).has_value(); };
        if (!std::all_of(rules.steps.begin(), rules.steps.end(), is_mirrored)) return false;
    }
    return true;
}

bool has_symmetric_formula(const Rules& rules, const Term& formula, Oracle& oracle) {
    AscendingOrder order(rules);
    const Term sorted = order.simplified(formula);
    std::set<Term> agreeing = {sorted};
    Terms axes = first_axes(rules.dimension());
    while (std::next_permutation(axes.begin() + static_cast<std::ptrdiff_t>(rules.parameters), axes.end())) {
        const Term other = order.simplified(with_axes(formula, axes));
        if (!agreeing.insert(other).second) continue;
        if (!follows_from(are_same(sorted, other), both(rules.domain, order.condition()), oracle)) return false;
    }
    return true;
}

}  // namespace

Term AscendingOrder::condition() const {
    const Terms axes = first_axes(end_);
    Terms pairs;
    for (std::size_t i = first_ + 1; i < end_; ++i) pairs.push_back(at_most(axes[i - 1], axes[i]));
    return all_of(pairs);
}

Term AscendingOrder::simplified(const Term& term) {
    if (term.operands().empty()) return term;
    if (const auto known = known_.find(term); known != known_.end()) return known->second;
    poll_budget();
    Terms operands = mapped(term.operands(), [&](const Term& operand) { return simplified(operand); });
    Term result = make_term(term.op(), operands);
    if (term.op() == Op::Min || term.op() == Op::Max || term.op() == Op::Abs) {
        if (term.op() == Op::Abs) operands.push_back(0 - operands[0]);
        const bool ascends = is_at_most(operands[0], operands[1]);
        if (ascends || is_at_most(operands[1], operands[0]))
            result = operands[ascends == (term.op() == Op::Min) ? 0 : 1];
    }
    return known_[term] = result;
}

bool AscendingOrder::is_at_most(const Term& a, const Term& b) const {
    if (a.op() == Op::Max) return is_at_most(a[0], b) && is_at_most(a[1], b);
    if (b.op() == Op::Min) return is_at_most(a, b[0]) && is_at_most(a, b[1]);
    if (a.op() == Op::Min) return is_at_most(a[0], b) || is_at_most(a[1], b);
    if (b.op() == Op::Max) return is_at_most(a, b[0]) || is_at_most(a, b[1]);
    // The difference must be a sum of gaps between neighbours, and a constant, with no negative weight.
    schema::Linear rest = schema::linear(b - a);
    Integer weight = 0;
    for (std::size_t i = end_; i-- > first_;) {
        const Term axis = Term::axis(static_cast<int>(i));
        weight += rest.coefficient(axis);
        if (weight < 0) return false;
        rest = rest.without(axis);
    }
    return weight == 0 && rest.is_constant() && rest.constant >= 0;
}

std::optional<Twin> find_twin(const Rules& rules, const Step& step, const Terms& swapped, Oracle& oracle) {
    Terms variables = first_variables(step.variables);
    do {
        const std::vector<Terms> parts = unordered_parts(rules, step, swapped, variables);
        const Term is_offered = both(rules.domain, with_variables(with_axes(step.guard, swapped), variables));
        for (const Step& twin : rules.steps) {
            poll_budget();
            if (unordered_parts(rules, twin, {}, {}) == parts && follows_from(twin.guard, is_offered, oracle))
                return Twin{static_cast<std::size_t>(&twin - rules.steps.data()), variables};
        }
    } while (step.variables <= kMostRenamedVariables && std::next_permutation(variables.begin(), variables.end()));
    return std::nullopt;
}

bool is_symmetric(const Rules& rules, const Term& formula, Oracle& oracle) {
    const std::size_t coordinates = rules.dimension() - rules.parameters;
    return coordinates >= 2 && coordinates <= kMostSymmetricAxes && has_symmetric_rules(rules, oracle) &&
           has_symmetric_formula(rules, formula, oracle);
}

}  // namespace grundy::proof
