#include "stdlib/explore/legal_step.h"

#include "base/budget.h"
#include "runtime/schema/linear.h"
#include "runtime/schema/read.h"

namespace grundy::explore {
namespace {

using schema::MoveSchema;
using schema::Term;

struct StepSearch {
    /// Tries each value for the next variable that would bring a changed axis to one of the wanted ints. (In a
    /// `sorted` list the axis may land anywhere.)
    bool reaches_target(const MoveSchema& move, std::vector<Integer>& variables) const {
        poll_budget();
        if (variables.size() == move.variables.size()) return is_legal_and_arrives(move, variables);
        const Term unknown = Term::variable(static_cast<int>(variables.size()));
        for (const schema::Change& change : move.changes) {
            const schema::Linear form = schema::linear(with_known_values(change.value, variables));
            const Integer slope = form.coefficient(unknown);
            if (slope == 0 || !form.without(unknown).is_constant()) continue;
            for (const Integer& wanted : to) {
                variables.push_back((wanted - form.constant) / slope);
                if (reaches_target(move, variables)) return true;
                variables.pop_back();
            }
        }
        return false;
    }

    [[nodiscard]] Term with_known_values(const Term& term, const std::vector<Integer>& variables) const {
        return schema::substitute(term, [&](const Term& leaf) {
            if (leaf.op() == schema::Op::Axis) return Term(from[leaf.index()]);
            return static_cast<std::size_t>(leaf.index()) < variables.size() ? Term(variables[leaf.index()]) : leaf;
        });
    }

    [[nodiscard]] bool is_legal_and_arrives(const MoveSchema& move, const std::vector<Integer>& variables) const {
        const auto next = axes_after(move, {from, variables});
        return next && equal(schema::position_at(rules, game, *next), target);
    }

    const schema::Schema& rules;
    const Game& game;
    const std::vector<Integer>& from;
    const std::vector<Integer>& to;
    Value target;
};

}  // namespace

std::optional<Value> confirm_step(Machine& machine, const Position& from, const std::vector<Integer>& to) {
    const auto shapes = schema::shapes_of(from.coordinates());
    if (!shapes) return std::nullopt;
    Reads reads;
    const PureScope scope(machine, reads);
    const std::optional<schema::Schema> rules = schema::read_schema(machine, from.game(), {*shapes});
    if (!rules || !rules->hazards.empty() || rules->axes.size() != to.size()) return std::nullopt;
    const auto axes = schema::axes_of(*rules, from.coordinates());
    if (!axes) return std::nullopt;

    const StepSearch search{*rules, from.game(), *axes, to, schema::position_at(*rules, from.game(), to)};
    for (const MoveSchema& move : rules->moves) {
        std::vector<Integer> variables;
        if (move.kind == MoveSchema::Kind::Step && search.reaches_target(move, variables)) return search.target;
    }
    return std::nullopt;
}

}  // namespace grundy::explore
