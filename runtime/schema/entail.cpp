#include "runtime/schema/entail.h"

#include <algorithm>
#include <utility>

#include "base/budget.h"
#include "runtime/schema/linear.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"

namespace grundy::schema {
namespace {

Term is_negative(const Term& term) { return at_most(term, -1); }

Terms quotient_axioms(const Term& quotient) {
    const Term &dividend = quotient[0], &divisor = quotient[1];
    const Term remainder = dividend - divisor * quotient;
    const Term bracketed = all_of({at_least(remainder, 0), at_most(remainder, divisor - 1)});
    if (divisor.is_constant()) return {any_of({at_most(divisor, 0), bracketed})};
    const Term shrunk = all_of({at_least(quotient, 0), at_most(quotient, dividend)});
    return {any_of({at_most(divisor, 0), is_negative(dividend), shrunk}), any_of({at_most(divisor, 0), bracketed})};
}

Terms remainder_axioms(const Term& remainder) {
    const Term &dividend = remainder[0], &divisor = remainder[1];
    const Term defined = all_of({at_least(remainder, 0), at_most(remainder, divisor - 1),
                                 equals(remainder, dividend - divisor * (dividend / divisor))});
    return {any_of({at_most(divisor, 0), defined})};
}

Terms product_axioms(const Term& product) {
    const Term &a = product[0], &b = product[1];
    if (a == b) return {at_least(product, a), at_least(product, 0 - a)};
    const Term vanishes = all_of({any_of({equals(a, 0), equals(b, 0)}), is_in_range(product, 0, Term(0), 1)});
    const Term grows = all_of({at_least(a, 1), at_least(b, 1), at_least(product, a + b - 1)});
    const auto is_kept_by = [&](const Term& one, const Term& other) {
        return any_of({at_most(one, 0), at_least(one, 2), equals(product, other)});
    };
    return {any_of({is_negative(a), is_negative(b), vanishes, grows}), is_kept_by(a, b), is_kept_by(b, a)};
}

Terms bit_axioms(const Term& bits) {
    const Term &a = bits[0], &b = bits[1];
    const Term upper = bits.op() == Op::BitAnd ? all_of({at_most(bits, a), at_most(bits, b)}) : at_most(bits, a + b);
    return {any_of({is_negative(a), is_negative(b), all_of({at_least(bits, 0), upper})})};
}

Terms element_axioms(const Term& element) {
    const Values items = element[0].value().as<List>().items();
    if (items.empty()) return {};
    const auto [least, most] = std::minmax_element(items.begin(), items.end(), ValueOrder());
    return {at_least(element, Term(*least)), at_most(element, Term(*most))};
}

/// True conditions on one unknown of a linear form, such as 0 <= x % 3 <= 2. None of them rules out the operands for
/// which the operation is undefined.
Terms axioms_about(const Term& u) {
    switch (u.op()) {
        case Op::Parameter: return {at_least(u, 1)};
        case Op::Multiply: return product_axioms(u);
        case Op::FloorDivide: return quotient_axioms(u);
        case Op::Modulo: return remainder_axioms(u);
        case Op::Power: return {any_of({at_most(u[0], 0), at_least(u, 1)})};
        case Op::BitAnd:
        case Op::BitOr:
        case Op::BitXor: return bit_axioms(u);
        case Op::ShiftLeft: return {any_of({is_negative(u[0]), at_least(u, u[0])})};
        case Op::ShiftRight: return {any_of({is_negative(u[0]), at_least(u, 0)})};
        case Op::Min: return {at_most(u, u[0]), at_most(u, u[1]), any_of({at_least(u, u[0]), at_least(u, u[1])})};
        case Op::Max: return {at_least(u, u[0]), at_least(u, u[1]), any_of({at_most(u, u[0]), at_most(u, u[1])})};
        case Op::Abs:
            return {at_least(u, u[0]), at_least(u, 0 - u[0]), any_of({at_most(u, u[0]), at_most(u, 0 - u[0])})};
        case Op::Gcd: return {at_least(u, 0)};
        case Op::Isqrt:
        case Op::Popcount:
        case Op::BitLength: return {at_least(u, 0), any_of({is_negative(u[0]), at_most(u, u[0])})};
        case Op::Index: return element_axioms(u);
        case Op::If: return {if_else(u[0], equals(u, u[1]), equals(u, u[2]))};
        default: return {};
    }
}

/// A set of conditions, which may leave some things out: that only makes it harder to refute.
class Hypothesis {
public:
    explicit Hypothesis(const Schema& schema) : schema_(&schema) {}

    /// `depth` counts the axioms and bounds that led to this condition.
    void add(const Term& condition, int depth = 0) {
        constexpr std::size_t kLargestCondition = 400;
        if (condition.size() > kLargestCondition && condition.op() != Op::And) return;
        switch (condition.op()) {
            case Op::Constant: is_false_ = is_false_ || condition.is_false(); break;
            case Op::And:
                for (const Term& part : condition.operands()) add(part, depth);
                break;
            case Op::Or: cases_.push_back({condition, depth}); break;
            case Op::LessEqual: add_row(linear(condition[1]) - linear(condition[0]), depth); break;
            case Op::Equal: add_row(linear(condition[1]) - linear(condition[0]), depth, true); break;
            case Op::In: add_membership(condition, true, depth); break;
            default:
                if (condition[0].op() == Op::In) return add_membership(condition[0], false, depth);
                add(any_of({!at_most(condition[0][0], condition[0][1]), !at_least(condition[0][0], condition[0][1])}),
                    depth);
        }
    }

    /// Tries at most `attempts` systems of inequalities.
    bool refute(int& attempts) {
        if (is_false_) return true;
        if (--attempts < 0) return false;
        if (cases_.empty() && products_.empty()) return are_contradictory(std::move(rows_));
        if (are_contradictory(rows_)) return true;
        if (!products_.empty()) {
            for (const auto& [product, depth] : std::exchange(products_, {})) {
                for (const Term& axiom : axioms_about(product)) add(axiom, depth);
            }
            return refute(++attempts);
        }
        const auto next = std::min_element(cases_.begin(), cases_.end(),
                                           [](const Cases& a, const Cases& b) { return a.depth < b.depth; });
        const Cases cases = *next;
        cases_.erase(next);
        for (const Term& one_case : cases.any.operands()) {
            Hypothesis narrower = *this;
            narrower.add(one_case, cases.depth);
            if (!narrower.refute(attempts)) return false;
        }
        return true;
    }

private:
    struct Cases {
        Term any;
        int depth;
    };
    struct Membership {
        Linear item;
        Term set;
        bool holds;
    };

    void add_row(const Linear& form, int depth, bool is_equation = false) {
        constexpr std::size_t kMostUnknowns = 48;
        constexpr int kDeepest = 5;
        const auto is_new = [&](const Linear::Summand& summand) {
            return std::find(unknowns_.begin(), unknowns_.end(), summand.unknown) == unknowns_.end();
        };
        if (form.summands.size() > kMostUnknowns ||
            unknowns_.size() + std::ranges::count_if(form.summands, is_new) > kMostUnknowns) {
            return;
        }
        const std::size_t known = unknowns_.size();
        Inequality row(1 + known + form.summands.size());
        row[0] = form.constant;
        for (const auto& [unknown, coefficient] : form.summands) row[column_of(unknown)] = coefficient;
        const std::size_t now_known = unknowns_.size();
        row.resize(1 + now_known);
        if (is_equation) {
            rows_.push_back(row);
            for (Integer& entry : row) entry = -entry;
        }
        rows_.push_back(std::move(row));
        for (std::size_t i = known; i < now_known && depth < kDeepest; ++i) describe(Term(unknowns_[i]), depth + 1);
    }

    std::size_t column_of(const Term& unknown) {
        const std::size_t index = std::find(unknowns_.begin(), unknowns_.end(), unknown) - unknowns_.begin();
        if (index == unknowns_.size()) unknowns_.push_back(unknown);
        return index + 1;
    }

    void describe(const Term& unknown, int depth) {
        if (unknown.op() == Op::Axis && static_cast<std::size_t>(unknown.index()) < schema_->axes.size()) {
            for (const Term& bound : schema_->axes[unknown.index()].bounds) add(bound, depth);
        }
        // A product has many cases, which seldom help, so they are tried last.
        if (unknown.op() == Op::Multiply) {
            products_.emplace_back(unknown, depth + 2);
        } else {
            for (const Term& axiom : axioms_about(unknown)) add(axiom, depth);
        }
    }

    void add_membership(const Term& test, bool holds, int depth) {
        constexpr std::size_t kMostCases = 4;
        const Linear item = linear(test[0]);
        for (const Membership& known : memberships_) {
            if (known.holds != holds && known.item == item && known.set == test[1]) is_false_ = true;
        }
        memberships_.push_back({item, test[1], holds});
        if (test[1].value().kind() != Kind::Set) return;
        const Values members = set_members(test[1].value());
        if (holds)
            add(all_of({at_least(test[0], Term(members.front())), at_most(test[0], Term(members.back()))}), depth);
        if (members.size() > kMostCases) return;
        Terms equations;
        for (const Value& member : members) equations.push_back(equals(test[0], Term(member)));
        add(holds ? any_of(equations) : !any_of(equations), depth);
    }

    const Schema* schema_;
    bool is_false_ = false;
    Terms unknowns_;
    std::vector<Inequality> rows_;
    std::vector<Cases> cases_;
    std::vector<std::pair<Term, int>> products_;  // With their depths. Their axioms wait until they are needed.
    std::vector<Membership> memberships_;
};

bool entails_all(const Schema& schema, const Terms& facts, const Terms& claims) {
    return std::ranges::all_of(claims, [&](const Term& claim) { return entails(schema, facts, claim); });
}

}  // namespace

bool is_impossible(const Schema& schema, const Terms& conditions) {
    poll_budget();
    Hypothesis hypothesis(schema);
    // The last is usually the one in question, so its cases are tried first.
    std::for_each(conditions.rbegin(), conditions.rend(), [&](const Term& condition) { hypothesis.add(condition); });
    int attempts = 120;
    return hypothesis.refute(attempts);
}

bool entails(const Schema& schema, Terms facts, const Term& claim) {
    if (claim.is_true() || std::find(facts.begin(), facts.end(), claim) != facts.end()) return true;
    if (claim.op() == Op::And) return entails_all(schema, facts, conjuncts(claim));
    facts.push_back(!claim);
    return is_impossible(schema, facts);
}

bool are_equivalent(const Schema& schema, const Terms& first, const Terms& second) {
    return entails_all(schema, first, second) && entails_all(schema, second, first);
}

bool is_plain_pile(const Schema& schema, int axis) {
    const Term pile = Term::axis(axis);
    for (std::size_t later = axis + 1; later < schema.axes.size(); ++later) {
        if (all_of(schema.axes[later].bounds).contains(pile)) return false;
    }
    return are_equivalent(Schema(), schema.axes[axis].bounds, {at_least(pile, 0)});
}

Term simplify(const Schema& schema, const Terms& facts, const Term& term) {
    if (!term.uses(Op::If) && !term.uses(Op::Min) && !term.uses(Op::Max) && !term.uses(Op::Abs)) return term;
    Term rebuilt = with_operands(term, [&](const Term& operand) { return simplify(schema, facts, operand); });
    const Term& t = rebuilt;
    const auto decide = [&](const Term& first_test, const Term& first, const Term& second_test, const Term& second) {
        return entails(schema, facts, first_test) ? first : entails(schema, facts, second_test) ? second : t;
    };
    switch (t.op()) {
        case Op::If: return decide(t[0], t[1], !t[0], t[2]);
        case Op::Min: return decide(at_most(t[0], t[1]), t[0], at_most(t[1], t[0]), t[1]);
        case Op::Max: return decide(at_most(t[0], t[1]), t[1], at_most(t[1], t[0]), t[0]);
        case Op::Abs: return decide(at_least(t[0], 0), t[0], at_most(t[0], 0), 0 - t[0]);
        default: return rebuilt;
    }
}

}  // namespace grundy::schema
