#include "runtime/schema/list_steps.h"

#include <algorithm>
#include <set>

#include "base/budget.h"

namespace grundy::schema {
namespace {

void gather_leaves(const Term& term, Op op, std::set<int>& leaves) {
    for_each_part(term, [&](const Term& part) {
        if (part.op() == op) leaves.insert(part.index());
    });
}

bool uses_only(const Term& term, const Term& leaf) {
    const auto is_other = [&](const Term& part) {
        return part.operands().empty() && !part.is_constant() && part != leaf;
    };
    return find_part(term, is_other) == nullptr;
}

/// Takes the conditions that speak only of this leaf out of the list, and gives them as one condition on Variable 0.
Term take_conditions_on(const Term& leaf, Terms& conditions) {
    const auto others = std::stable_partition(conditions.begin(), conditions.end(),
                                              [&](const Term& one) { return uses_only(one, leaf); });
    const Term taken = all_of({conditions.begin(), others});
    conditions.erase(conditions.begin(), others);
    return substitute(taken, leaf, Term::variable(0));
}

Value at_index(const Term& term, const Integer& index) { return evaluate(term, {.variables = {&index, 1}}); }

class Placer {
public:
    explicit Placer(Schema schema)
        : schema_(std::move(schema)), index_(Term::axis(static_cast<int>(schema_.axes.size()))) {
        for (const Shape& shape : schema_.shapes) first_axes_.push_back(first_axes_.back() + shape.length);
        found_.placements.width = schema_.axes.size();
        schema_.axes.push_back({"index"});
    }

    std::optional<ListSteps> place_all() && {
        for (const Term& hazard : std::exchange(schema_.hazards, {})) {
            if (!is_ruled_out(hazard)) return std::nullopt;
        }
        if (!has_only_steps(schema_)) return std::nullopt;
        for (const MoveSchema& move : std::exchange(schema_.moves, {})) {
            if (!place(move)) return std::nullopt;
        }
        return std::move(found_);
    }

private:
    [[nodiscard]] std::optional<std::vector<Integer>> indexes_for(const Terms& conditions, const Term& variable) const {
        return candidates(conditions, variable, 2 * first_axes_.back());
    }

    /// Tries every value of one of the hazard's Variables, against the conditions that look at nothing else.
    [[nodiscard]] bool is_ruled_out(const Term& hazard) const {
        std::set<int> variables;
        gather_leaves(hazard, Op::Variable, variables);
        return std::ranges::any_of(variables, [&](int variable) {
            Terms conditions = conjuncts(hazard);
            const auto indexes = indexes_for(conditions, Term::variable(variable));
            const Term arises = take_conditions_on(Term::variable(variable), conditions);
            return indexes && std::ranges::none_of(*indexes, [&](const Integer& index) {
                       poll_budget();
                       return at_index(arises, index).as_bool();
                   });
        });
    }

    /// The move's index becomes the last axis, so that the variable which is left is its amount.
    bool place(MoveSchema move) {
        std::set<int> axes, variables;
        gather_leaves(all_of(move.guard), Op::Axis, axes);
        for (const auto& [axis, value] : move.changes) {
            axes.insert(axis);
            gather_leaves(value, Op::Axis, axes);
        }
        for (const int axis : axes) gather_leaves(schema_.axes[axis].index.value_or(0), Op::Variable, variables);
        if (variables.size() > 1) return false;
        std::optional<std::vector<Integer>> indexes = std::vector<Integer>{0};
        const Term variable = Term::variable(variables.empty() ? 0 : *variables.begin());
        if (!variables.empty()) {
            indexes = indexes_for(move.guard, variable);
            move = with_variable_fixed(std::move(move), variable.index(), index_);
        }
        schema_.moves = {std::move(move)};
        const std::optional<std::vector<LinearMove>> steps = linear_moves(schema_);
        return indexes && steps &&
               std::ranges::all_of(*steps, [&](const LinearMove& step) { return place(step, variable, *indexes); });
    }

    bool place(LinearMove step, const Term& variable, const std::vector<Integer>& indexes) {
        const Term is_offered = take_conditions_on(index_, step.conditions);
        std::set<int> axes;
        gather_leaves(all_of(step.guard()), Op::Axis, axes);
        for (const auto& [axis, change] : step.deltas) {
            axes.insert(axis);
            gather_leaves(change.term(), Op::Axis, axes);
        }
        if (axes.contains(index_.index())) return false;
        std::vector<std::pair<int, Term>> offsets;
        offsets.reserve(axes.size());
        for (const int axis : axes)
            offsets.emplace_back(axis, substitute(schema_.axes[axis].index.value_or(0), variable, Term::variable(0)));

        Placements& placements = found_.placements;
        reserve_memory(indexes.size(), 2 * (placements.width + 1) * sizeof(int));
        std::vector<int> places(placements.width);
        for (const Integer& index : indexes) {
            poll_budget();
            if (!at_index(is_offered, index).as_bool()) continue;
            std::ranges::fill(places, -1);
            for (const auto& [axis, offset] : offsets) {
                const int coordinate = schema_.axes[axis].coordinate;
                const Integer within = Integer(at_index(offset, index)) % schema_.shapes[coordinate].length;
                const int place = first_axes_[coordinate] + static_cast<int>(within.as_small());
                if (std::ranges::count(places, place) > 0) return false;
                places[axis] = place;
            }
            placements.steps.push_back(static_cast<int>(found_.steps.size()));
            placements.axes.insert(placements.axes.end(), places.begin(), places.end());
        }
        found_.steps.push_back(std::move(step));
        return true;
    }

    Schema schema_;
    const Term index_;
    std::vector<int> first_axes_{0};  // Of each coordinate in a position, and then their total.
    ListSteps found_;
};

}  // namespace

std::optional<ListSteps> list_steps(Schema schema) { return Placer(std::move(schema)).place_all(); }

}  // namespace grundy::schema
