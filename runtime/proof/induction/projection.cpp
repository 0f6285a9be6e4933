#include "runtime/proof/induction/projection.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/budget.h"
#include "runtime/schema/linear.h"
#include "runtime/value/collections/iterate.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLongestReach = 48;
constexpr std::size_t kMostChoices = 32;
constexpr std::size_t kMostMembersTried = 8;
constexpr std::size_t kMostAnchors = 6;
/// Below this, trying each offset is as good as a formula for the residue.
constexpr std::int64_t kLeastSolvedModulus = 4;

/// The terms for one variable, in the other leaves, at which some comparison in a condition turns.
class TurningPoints {
public:
    TurningPoints(const Term& condition, Term variable, const Assignment& example)
        : variable_(std::move(variable)), example_(example) {
        for_each_part(condition, [&](const Term& part) {
            if (part.contains(variable_)) read(part);
        });
        solve_congruences();
    }

    [[nodiscard]] const std::set<Term>& points() const { return points_; }
    /// How far from a turning point the nearest solution can lie.
    [[nodiscard]] std::int64_t reach() const { return std::min(kLongestReach, period_ + 1); }

private:
    void read(const Term& part) {
        switch (part.op()) {
            case Op::Equal:
            case Op::LessEqual:
            case Op::Min:
            case Op::Max: return add_root(part[0] - part[1]);
            case Op::Abs: return add_root(part[0]);
            case Op::In: return read_members(part[0], part[1].value());
            case Op::Index: return note_period(std::ssize(part[0].value().as<List>().items()));
            case Op::Modulo:
            case Op::FloorDivide: return note_period(small_constant(part[1]).value_or(1));
            default: return;
        }
    }

    void read_members(const Term& number, const Value& set) {
        std::size_t left = kMostMembersTried;
        for_each_item(set, [&](const Value& member) {
            if (member.is_int()) add_root(number - Term(member));
            return --left > 0;
        });
    }

    void note_period(std::int64_t period) {
        if (period != 0)
            period_ = std::min(kLongestReach, std::lcm(period_, std::min(kLongestReach, std::abs(period))));
    }

    /// Each If, Min, Max and Abs that holds the variable becomes the branch that the example takes. Within a xor so do
    /// the others, since the order of its operands does not matter.
    [[nodiscard]] Term resolved(const Term& term, bool is_in_xor = false) const {
        const bool has_order = is_in_xor && (term.uses(Op::Min) || term.uses(Op::Max)) && !term.uses(Op::Modulo);
        if (term.operands().empty() || (!has_order && !term.contains(variable_))) return term;
        const auto resolved = [&](const Term& part) {
            return this->resolved(part, is_in_xor || term.op() == Op::BitXor);
        };
        if (has_branches(term)) {
            const Terms branches = branches_of(term);
            return resolved(branches[holds(branches[0], example_) ? 1 : 2]);
        }
        return with_operands(term, resolved);
    }

    /// Adds the value of the variable at which the term is about 0.
    void add_root(const Term& term) {
        poll_budget();
        const schema::Linear form = schema::linear(resolved(term));
        for (const auto& [unknown, coefficient] : form.summands) {
            if (!unknown.contains(variable_) || unknown == variable_ || unknown.op() == Op::Multiply) continue;
            return unwrap(unknown, coefficient, form.without(unknown).term());
        }
        const Term intercept = at_variable(form.term(), 0);
        const Term slope = normalised(at_variable(form.term(), 1) - intercept);
        const Integer rise = value_at(slope, example_).value_or(0);
        if (rise > 0) points_.insert(normalised(0 - intercept) / slope);
        if (rise < 0) points_.insert(intercept / normalised(0 - slope));
    }

    /// Goes on with coefficient * operation + rest == 0, where the variable stands inside the operation.
    void unwrap(const Term& operation, const Integer& coefficient, const Term& rest) {
        const bool is_isolated = !rest.contains(variable_) && coefficient * coefficient == 1;
        const Term target = normalised(-coefficient * rest);
        const Term now = value_at(operation, example_).value_or(0);
        if (operation.op() == Op::FloorDivide && !operation[1].contains(variable_)) {
            add_root(coefficient * operation[0] + rest * operation[1]);
        } else if (operation.op() == Op::BitXor && is_isolated) {
            Terms others = xor_operands(operation);
            const auto inner = std::find_if(others.begin(), others.end(),
                                            [&](const Term& operand) { return operand.contains(variable_); });
            if (inner == others.end()) return;
            const Term operand = std::exchange(*inner, target);
            if (!xor_of(others).contains(variable_)) add_root(operand - xor_of(others));
        } else if (operation.op() == Op::Modulo && !operation[1].contains(variable_)) {
            add_congruence(operation[0] - (is_isolated ? target : now), operation[1]);
            if (!is_isolated) add_root(coefficient * now + rest);
        } else if (rest.contains(variable_)) {
            add_root(coefficient * now + rest);
        }
    }

    void add_congruence(const Term& multiple, const Term& modulus) {
        if (small_constant(modulus).value_or(kLeastSolvedModulus) < kLeastSolvedModulus) return;
        const schema::Linear form = schema::linear(multiple);
        const Integer sign = form.coefficient(variable_);
        const Term rest = form.without(variable_).term();
        if (sign * sign == 1 && !rest.contains(variable_)) congruences_.insert({normalised(-sign * rest), modulus});
    }

    /// The nearest values on either side of each simple turning point that have the right residue.
    void solve_congruences() {
        Terms anchors(points_.begin(), points_.end());
        std::stable_sort(anchors.begin(), anchors.end(),
                         [](const Term& a, const Term& b) { return a.size() < b.size(); });
        anchors.resize(std::min(anchors.size(), kMostAnchors));
        for (const auto& [residue, modulus] : congruences_) {
            for (const Term& anchor : anchors) {
                points_.insert(anchor + normalised(residue - anchor) % modulus);
                points_.insert(anchor - normalised(anchor - residue) % modulus);
            }
        }
    }

    [[nodiscard]] Term at_variable(const Term& term, std::int64_t value) const {
        return normalised(substitute(term, variable_, value));
    }

    Term variable_;
    const Assignment& example_;
    std::set<Term> points_ = {Term(0)};
    std::set<std::pair<Term, Term>> congruences_;  // Each a residue and a modulus.
    std::int64_t period_ = 2;
};

struct Choice {
    Integer distance;  // From its turning point.
    Term term;
    Integer value;
};

/// Terms for the variable under which the condition still holds at the example, the likeliest first.
std::vector<Choice> choices_for(const Term& condition, const Term& variable, const Assignment& example) {
    const TurningPoints turning(condition, variable, example);
    const Integer given = example.variables[variable.index()];
    Assignment trial = example;
    std::map<Integer, bool> works;
    const auto is_solution = [&](const Integer& value) {
        const auto [entry, is_new] = works.try_emplace(value, false);
        trial.variables[variable.index()] = value;
        if (is_new) entry->second = holds(condition, trial);
        return entry->second;
    };
    std::vector<Choice> choices;
    for (const Term& point : turning.points()) {
        poll_budget();
        const std::optional<Integer> base = value_at(point, example);
        if (!base) continue;
        const std::size_t before = choices.size();
        for (std::int64_t i = 0; i <= 2 * turning.reach() && choices.size() < before + 2; ++i) {
            const std::int64_t offset = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
            if (is_solution(*base + offset)) choices.push_back({std::abs(offset), plus(point, offset), *base + offset});
        }
        const Integer offset = given - *base;
        if (choices.size() == before) choices.push_back({std::max(offset, -offset), point + offset, given});
    }
    std::stable_sort(choices.begin(), choices.end(), [](const Choice& a, const Choice& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.term.size() < b.term.size();
    });
    return choices;
}

/// Replaces the last of the `left` variables in each way, and goes on with the others.
void eliminate(const Term& condition, std::size_t left, const Assignment& example, const Terms& values,
               std::size_t room, std::vector<Terms>& results) {
    if (left == 0) return results.push_back(values);
    const Term variable = Term::variable(static_cast<int>(left - 1));
    std::vector<Choice> choices = choices_for(condition, variable, example);
    choices.resize(std::min(choices.size(), left == 1 ? room : std::min<std::size_t>(room, 4)));
    for (const Choice& choice : choices) {
        Assignment moved = example;
        moved.variables[left - 1] = choice.value;
        Terms chosen;
        for (const Term& value : values) chosen.push_back(normalised(substitute(value, variable, choice.term)));
        eliminate(substitute(condition, variable, choice.term), left - 1, moved, chosen,
                  std::max<std::size_t>(1, room / choices.size()), results);
    }
}

}  // namespace

std::vector<Terms> generalise_solution(const Term& condition, std::size_t variables, const Assignment& example) {
    std::vector<Terms> results;
    eliminate(condition, variables, example, first_variables(variables), kMostChoices, results);
    return results;
}

}  // namespace grundy::proof
