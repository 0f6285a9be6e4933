#include "runtime/schema/cases.h"

#include <algorithm>

#include "runtime/schema/linear_move.h"

namespace grundy::schema {
namespace {

/// `term` where the condition of some Ifs is known.
Term decided(const Term& term, const Term& condition, bool holds) {
    if (!term.uses(Op::If)) return term;
    if (term.op() == Op::If && term[0] == condition) return decided(term[holds ? 1 : 2], condition, holds);
    return with_operands(term, [&](const Term& operand) { return decided(operand, condition, holds); });
}

/// The move where a condition holds, with its terms made simpler by that knowledge.
MoveSchema only_where(const MoveSchema& move, const Term& condition, const std::function<Term(const Term&)>& simplify) {
    MoveSchema narrower = transformed(move, simplify);
    narrower.guard = joined(std::move(narrower.guard), conjuncts(condition));
    return narrower;
}

Terms terms_left_by(const MoveSchema& move) {
    Terms terms;
    for (const Change& change : move.changes) terms.push_back(change.value);
    for (const Part& part : move.parts) terms.insert(terms.end(), part.axes.begin(), part.axes.end());
    return terms;
}

std::optional<Term> first_part(const Terms& terms, Op op) {
    for (const Term& term : terms) {
        if (term.uses(op)) return *find_part(term, [&](const Term& part) { return part.op() == op; });
    }
    return std::nullopt;
}

std::vector<MoveSchema> cases_by_side(const MoveSchema& move) {
    constexpr std::size_t kMostSides = 4;
    const auto either = std::ranges::find_if(move.guard, [&](const Term& test) {
        return test.op() == Op::Or && test.operands().size() <= kMostSides && test.uses(Op::Variable) &&
               (test.uses(Op::Axis) || move.variables.size() > 1);
    });
    std::vector<MoveSchema> cases;
    if (either == move.guard.end()) return cases;
    for (const Term& side : either->operands()) {
        cases.push_back(transformed(move, [&](const Term& term) { return term == *either ? side : term; }));
    }
    return cases;
}

}  // namespace

std::vector<MoveSchema> cases_by_condition(const MoveSchema& move) {
    std::optional<Term> choice = first_part(move.guard, Op::If);
    if (!choice) choice = first_part(terms_left_by(move), Op::If);
    if (!choice) return cases_by_side(move);
    const Term condition = (*choice)[0];
    const auto where = [&](bool holds) {
        return only_where(move, holds ? condition : !condition,
                          [&](const Term& term) { return decided(term, condition, holds); });
    };
    return {where(true), where(false)};
}

std::vector<MoveSchema> cases_by_clamp(const MoveSchema& move) {
    std::optional<Term> found = first_part(terms_left_by(move), Op::Max);
    if (!found) found = first_part(terms_left_by(move), Op::Min);
    if (!found) return {};
    const Term clamp = *std::move(found);
    const auto where = [&](const Term& side, const Term& condition) {
        return only_where(move, condition, [&](const Term& term) { return substitute(term, clamp, side); });
    };
    const Term is_first = clamp.op() == Op::Min ? at_most(clamp[0], clamp[1]) : at_least(clamp[0], clamp[1]);
    return {where(clamp[0], is_first), where(clamp[1], !is_first)};
}

std::vector<MoveSchema> cases_by_band(const MoveSchema& move, std::int64_t most) {
    std::vector<MoveSchema> cases;
    if (move.variables.size() != 2) return cases;
    std::vector<Linear> rows;
    for (const Term& condition : move.guard) {
        if (condition.op() == Op::LessEqual) std::ranges::move(inequalities_of(condition), std::back_inserter(rows));
    }
    for (const int variable : {1, 0}) {
        for (const Linear& lower : rows) {
            const Term least = (lower.without(Term::variable(variable)) * -1).term();
            if (lower.coefficient(Term::variable(variable)) != 1 || least.contains(Term::variable(variable))) continue;
            for (const Linear& upper : rows) {
                const Linear width = lower + upper;
                if (!width.is_constant() || width.constant >= most) continue;
                for (std::int64_t offset = 0; offset <= width.constant; ++offset)
                    cases.push_back(with_variable_fixed(move, variable, least + offset));
                return cases;
            }
        }
    }
    return cases;
}

std::vector<MoveSchema> cases_by_origin(const MoveSchema& move, std::size_t most) {
    if (!move.variables.empty() || move.changes.size() != 1 || !move.changes[0].value.is_constant() ||
        !move.changes[0].value.value().is_int()) {
        return {};
    }
    const Term axis = Term::axis(move.changes[0].axis), origin = Term::variable(0);
    MoveSchema shift = transformed(move, [&](const Term& term) { return substitute(term, axis, origin); });
    shift.variables = {"origin"};
    shift.guard.insert(shift.guard.end(), {at_least(axis, origin), at_most(axis, origin)});
    shift.changes[0].value = axis + (move.changes[0].value - origin);
    return unroll(shift, most).value_or(std::vector<MoveSchema>());
}

}  // namespace grundy::schema
