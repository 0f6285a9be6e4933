#include "runtime/schema/linear_move.h"

#include <algorithm>

#include "runtime/schema/cases.h"
#include "runtime/schema/entail.h"

namespace grundy::schema {
namespace {

bool is_unit(const Integer& number) { return number == 1 || number == -1; }

MoveSchema with_amount_replaced(MoveSchema move, const Term& replacement) {
    if (replacement == amount()) return move;
    return transformed(std::move(move), [&](const Term& term) { return substitute(term, amount(), replacement); });
}

/// Turns `x % m == r`, where x is the amount plus anything, into x = m * amount + r.
MoveSchema without_residues(const Schema& schema, MoveSchema move, const Terms& assumptions) {
    for (std::size_t i = 0; i < move.guard.size(); ++i) {
        const Term test = move.guard[i];
        if (test.op() != Op::Equal || test[0].op() != Op::Modulo) continue;
        const Term &modulus = test[0][1], &residue = test[1];
        if (modulus.uses(Op::Variable) || residue.uses(Op::Variable)) continue;
        const auto value = solved_for(amount(), linear(test[0][0]), modulus * amount() + residue);
        MoveSchema rest = move;
        rest.guard.erase(rest.guard.begin() + static_cast<std::ptrdiff_t>(i));
        const Term is_residue = all_of({at_least(residue, 0), at_most(residue, modulus - 1)});
        if (!value || !entails(schema, joined(assumptions, rest.guard), is_residue)) continue;
        return without_residues(schema, with_amount_replaced(std::move(rest), *value), assumptions);
    }
    return move;
}

Linear delta_of(const Change& change) { return linear(change.value) - linear(Term::axis(change.axis)); }

/// The form as slope * amount() + its value at 0, if it is that.
struct Line {
    Linear slope, offset;
};

std::optional<Line> as_line(const Linear& form) {
    Line line{{form.coefficient(amount())}, {form.constant}};
    for (const Linear::Summand& summand : form.summands) {
        if (summand.unknown == amount()) continue;
        if (!summand.unknown.uses(Op::Variable)) {
            line.offset.summands.push_back(summand);
            continue;
        }
        const Term factor = substitute(summand.unknown, amount(), 1);
        if (linear(factor * amount()) != linear(summand.unknown)) return std::nullopt;
        line.slope = line.slope + linear(factor) * summand.coefficient;
    }
    return line;
}

/// What to put for the amount to shift and turn it as LinearMove promises.
Term canonical_amount(const MoveSchema& move) {
    std::optional<Line> first;
    for (const Change& change : move.changes) {
        const std::optional<Line> line = as_line(delta_of(change));
        if (!line || line->slope == Linear()) continue;
        if (line->slope.is_constant() && is_unit(line->slope.constant)) {
            return line->slope.constant * (0 - amount() - line->offset.term());
        }
        if (!first) first = line;
    }
    if (!first) return amount();
    const auto& [slope, offset] = *first;
    const Integer& lead = slope.is_constant() ? slope.constant : slope.summands[0].coefficient;
    const Integer surplus = slope.is_constant() ? offset.constant : offset.coefficient(slope.summands[0].unknown);
    return lead < 0 ? amount() - surplus / lead : -surplus / lead - amount();
}

/// Adds forms that are all >= 0 exactly when this one is, opening Min, Max, Abs and quotients where that is possible.
void gather_rows(Linear form, std::vector<Linear>& rows) {
    constexpr std::size_t kMostRows = 64;
    form = tightened(std::move(form));
    for (const auto& [unknown, times] : form.summands) {
        const Op op = unknown.op();
        if (unknown.operands().empty() || rows.size() > kMostRows) continue;
        const Linear rest = form.without(unknown);
        if (times > 0 ? op == Op::Min : op == Op::Max || op == Op::Abs) {
            gather_rows(rest + linear(unknown[0]) * times, rows);
            return gather_rows(rest + linear(op == Op::Abs ? 0 - unknown[0] : unknown[1]) * times, rows);
        }
        if (op == Op::FloorDivide && is_unit(times) && at_least(unknown[1], 1).is_true()) {
            const Integer divisor(unknown[1].value());
            const Linear slack{times > 0 ? 0 : divisor - 1};
            return gather_rows(rest * divisor + linear(unknown[0]) * times + slack, rows);
        }
    }
    const auto parallel = std::ranges::find_if(rows, [&](const Linear& row) { return row.summands == form.summands; });
    if (parallel != rows.end()) {
        parallel->constant = std::min(parallel->constant, form.constant);
    } else if (!form.is_constant() || form.constant < 0) {
        rows.push_back(std::move(form));
    }
}

/// form >= 0, with the negative summands on the left.
Term as_condition(const Linear& form) {
    Linear left{-form.constant}, right;
    for (const auto& [unknown, times] : form.summands) {
        (times < 0 ? left : right).summands.push_back({unknown, times < 0 ? -times : times});
    }
    return at_most(left.term(), right.term());
}

/// Sorts a guard into bounds on the amount and other conditions.
void file_guard(const Schema& schema, const Terms& guard, const Terms& assumptions, LinearMove& move) {
    std::vector<Linear> rows;
    for (const Term& condition : guard) {
        if (condition.op() == Op::LessEqual) {
            gather_rows(linear(condition[1]) - linear(condition[0]), rows);
        } else {
            move.conditions.push_back(cancelled(condition));
        }
    }
    std::vector<std::pair<Line, const Linear*>> bounds;
    for (const Linear& row : rows) {
        std::optional<Line> line = move.has_amount ? as_line(row) : std::nullopt;
        if (line && line->slope != Linear()) {
            bounds.emplace_back(*std::move(line), &row);
        } else {
            move.conditions.push_back(as_condition(row));
        }
    }
    for (const auto& [line, row] : bounds) {
        const auto is_positive = [&](const Linear& form) {
            if (form.is_constant()) return form.constant > 0;
            return entails(schema, joined(assumptions, move.conditions), at_least(form.term(), 1));
        };
        const bool is_lower = is_positive(line.slope);
        const Linear divisor = is_lower ? line.slope : line.slope * -1;
        if (!is_lower && !is_positive(divisor)) {
            move.conditions.push_back(as_condition(*row));
            continue;
        }
        const Linear quotient = divisor == Linear{1} ? line.offset : linear(line.offset.term() / divisor.term());
        auto& side = is_lower ? move.at_least : move.at_most;
        side.push_back(is_lower ? quotient * -1 : quotient);
    }
}

/// Drops each of `members`, which are part of the move, whose `meaning` follows from all that is left.
template <class Member, class Meaning>
void drop_implied(const Schema& schema, const Terms& assumptions, LinearMove& move, std::vector<Member>& members,
                  Meaning meaning) {
    for (auto i = std::ssize(members) - 1; i >= 0; --i) {
        Member member = std::move(members[i]);
        members.erase(members.begin() + i);
        if (!entails(schema, joined(move.guard(), assumptions), meaning(member))) {
            members.insert(members.begin() + i, std::move(member));
        }
    }
}

void drop_all_implied(const Schema& schema, const Terms& assumptions, LinearMove& move) {
    drop_implied(schema, assumptions, move, move.conditions, [](const Term& condition) { return condition; });
    // A lone bound can follow from a set of amounts. It stays if it is a constant, which tells where they start or end.
    const auto may_drop = [&](const std::vector<Linear>& bounds) {
        const auto is_on_amount = [](const Term& condition) { return condition.uses(Op::Variable); };
        return bounds.size() > 1 ||
               (bounds.size() == 1 && !bounds[0].is_constant() && std::ranges::any_of(move.conditions, is_on_amount));
    };
    if (may_drop(move.at_least)) {
        drop_implied(schema, assumptions, move, move.at_least,
                     [](const Linear& bound) { return at_least(amount(), bound.term()); });
    }
    if (may_drop(move.at_most)) {
        drop_implied(schema, assumptions, move, move.at_most,
                     [](const Linear& bound) { return at_most(amount(), bound.term()); });
    }
}

/// A pile that stops at a limit, as in max(0, n - 3), shifts by a constant in each of its cases.
std::vector<MoveSchema> cases_of_lone_pile(const Schema& schema, const MoveSchema& move) {
    constexpr std::size_t kMostOrigins = 64;
    if (!move.variables.empty() || move.changes.size() != 1) return {};
    const Shape& shape = schema.shapes[schema.axes[move.changes[0].axis].coordinate];
    if (shape.kind != Shape::Kind::Int || schema.count(Shape::Kind::Fixed) + 1 < std::ssize(schema.shapes)) return {};
    MoveSchema bounded = move;
    bounded.guard = joined(move.guard, schema.axes[move.changes[0].axis].bounds);
    return move.changes[0].value.is_constant() ? cases_by_origin(bounded, kMostOrigins) : cases_by_clamp(move);
}

/// No theorem reads such a move, and the guards of a board of bits are slow to go through.
bool only_changes_bits(const MoveSchema& move) {
    const auto is_bitwise = [](const Change& change) {
        return change.value.op() == Op::BitAnd || change.value.op() == Op::BitOr || change.value.op() == Op::BitXor;
    };
    const auto passes_turn = [](const Change& change) {
        return !change.value.is_constant() && linear(change.value) + linear(Term::axis(change.axis)) == Linear{1};
    };
    return std::ranges::any_of(move.changes, is_bitwise) &&
           std::ranges::all_of(move.changes,
                               [&](const Change& change) { return is_bitwise(change) || passes_turn(change); });
}

bool add_cases(const Schema& schema, const MoveSchema& move, const Terms& assumptions, int splits_left,
               std::vector<LinearMove>& moves) {
    constexpr std::size_t kMostUnrolled = 256;
    const auto add_each = [&](const std::vector<MoveSchema>& cases, int splits) {
        return std::ranges::all_of(
            cases, [&](const MoveSchema& one) { return add_cases(schema, one, assumptions, splits, moves); });
    };
    if (is_impossible(schema, joined(assumptions, move.guard))) return true;
    if (splits_left > 0) {
        std::vector<MoveSchema> cases = cases_by_condition(move);
        if (cases.empty()) cases = cases_of_lone_pile(schema, move);
        if (!cases.empty()) return add_each(cases, splits_left - 1);
    }
    std::optional<LinearMove> normal = linear_move(schema, move, assumptions);
    const auto is_line = [](const LinearMove::Delta& delta) { return as_line(delta.change).has_value(); };
    const bool is_curved = !normal || !std::ranges::all_of(normal->deltas, is_line);
    if (const auto each = is_curved && !move.variables.empty() ? unroll(move, kMostUnrolled) : std::nullopt) {
        return add_each(*each, splits_left);
    }
    if (!normal) {
        constexpr std::int64_t kWidestBand = 64;
        const std::vector<MoveSchema> cases = cases_by_band(move, kWidestBand);
        return !cases.empty() && add_each(cases, splits_left);
    }
    moves.push_back(*std::move(normal));
    return true;
}

}  // namespace

std::vector<Linear> inequalities_of(const Term& comparison) {
    std::vector<Linear> rows;
    gather_rows(linear(comparison[1]) - linear(comparison[0]), rows);
    return rows;
}

LinearMove transformed(LinearMove move, const std::function<Term(const Term&)>& transform) {
    const auto apply = [&](Linear& form) {
        if (form.is_constant()) return;
        const Term before = form.term(), after = transform(before);
        if (!after.is_same(before)) form = linear(after);
    };
    for (LinearMove::Delta& delta : move.deltas) apply(delta.change);
    std::ranges::for_each(move.at_least, apply);
    std::ranges::for_each(move.at_most, apply);
    for (Term& condition : move.conditions) condition = transform(condition);
    return move;
}

LinearMove with_amount_moved(LinearMove move, int sign, const Linear& offset) {
    const Term replacement = sign * amount() + offset.term();
    for (LinearMove::Delta& delta : move.deltas)
        delta.change = linear(substitute(delta.change.term(), amount(), replacement));
    for (Term& condition : move.conditions) condition = substitute(condition, amount(), replacement);
    for (Linear& bound : move.at_least) bound = (bound - offset) * sign;
    for (Linear& bound : move.at_most) bound = (bound - offset) * sign;
    if (sign < 0) std::swap(move.at_least, move.at_most);
    return move;
}

Terms LinearMove::guard() const {
    Terms all = conditions;
    for (const Linear& bound : at_least) all.push_back(schema::at_least(amount(), bound.term()));
    for (const Linear& bound : at_most) all.push_back(schema::at_most(amount(), bound.term()));
    return all;
}

Linear LinearMove::change_of(int axis) const {
    const auto delta = std::ranges::find(deltas, axis, &Delta::axis);
    return delta != deltas.end() ? delta->change : Linear();
}

std::optional<LinearMove> linear_move(const Schema& schema, const MoveSchema& move, const Terms& assumptions) {
    const auto is_no_int = [](const Change& change) {
        return change.value.is_constant() && !change.value.value().is_int();
    };
    if (move.kind != MoveSchema::Kind::Step || move.gain) return std::nullopt;
    if (std::ranges::any_of(move.changes, is_no_int)) return std::nullopt;

    MoveSchema plain = without_fixed_variables(move);
    if (plain.variables.size() > 1) return std::nullopt;
    plain = transformed(std::move(plain), [&](const Term& term) { return simplify(schema, assumptions, term); });
    const Terms facts = joined(assumptions, plain.guard);
    for (Change& change : plain.changes) change.value = simplify(schema, facts, change.value);

    LinearMove normal;
    normal.has_amount = !plain.variables.empty();
    if (normal.has_amount) {
        plain = without_residues(schema, std::move(plain), assumptions);
        const Term replacement = linear(canonical_amount(plain)).term();
        plain = with_amount_replaced(std::move(plain), replacement);
    }
    for (const Change& change : plain.changes) {
        if (Linear delta = delta_of(change); delta != Linear())
            normal.deltas.push_back({change.axis, std::move(delta)});
    }
    file_guard(schema, plain.guard, assumptions, normal);
    drop_all_implied(schema, assumptions, normal);
    return normal;
}

std::optional<std::vector<LinearMove>> linear_moves(const Schema& schema, const Terms& assumptions) {
    constexpr int kMostSplits = 3;
    if (!has_only_steps(schema) || std::ranges::any_of(schema.moves, only_changes_bits)) return std::nullopt;
    std::vector<LinearMove> moves;
    for (const MoveSchema& move : schema.moves) {
        if (!add_cases(schema, move, assumptions, kMostSplits, moves)) return std::nullopt;
    }
    return moves;
}

}  // namespace grundy::schema
