#include "runtime/schema/schema.h"

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"

namespace grundy::schema {
namespace {

bool is_list_of_ints(const Value& value) {
    return value.is<List>() && std::ranges::all_of(value.as<List>().items(), &Value::is_int);
}

bool append_axes(const Shape& shape, const Value& coordinate, std::vector<Integer>& axes) {
    if (shape.kind == Shape::Kind::List) {
        if (!is_list_of_ints(coordinate) || std::ssize(coordinate.as<List>().items()) != shape.length) return false;
        for (const Value& item : coordinate.as<List>().items()) axes.emplace_back(item);
        return true;
    }
    if (shape.kind == Shape::Kind::Fixed ? !equal(coordinate, shape.value) : !coordinate.is_int()) return false;
    axes.push_back(shape.kind == Shape::Kind::Int ? Integer(coordinate) : 0);
    return true;
}

bool unroll_into(const MoveSchema& move, std::size_t room, std::vector<MoveSchema>& moves) {
    if (std::ranges::any_of(move.guard, &Term::is_false)) return true;
    if (move.variables.empty()) {
        moves.push_back(move);
        return true;
    }
    const auto values = candidates(move.guard, Term::variable(0), room);
    if (!values) return false;
    const std::size_t each = room / std::max<std::size_t>(values->size(), 1);
    return std::ranges::all_of(
        *values, [&](const Integer& value) { return unroll_into(with_variable_fixed(move, 0, value), each, moves); });
}

/// Nearly every bound is a constant floor, which each question would otherwise pay a general evaluation for.
bool holds_at(const Term& bound, std::span<const Integer> axes) {
    if (bound.op() == Op::LessEqual) {
        const Term &floor = bound[0], &axis = bound[1];
        if (floor.op() == Op::Constant && axis.op() == Op::Axis) return Integer(floor.value()) <= axes[axis.index()];
    }
    return evaluate(bound, {.axes = axes}).as_bool();
}

}  // namespace

bool has_only_steps(const Schema& schema) {
    const auto is_step = [](const MoveSchema& move) { return move.kind == MoveSchema::Kind::Step && !move.gain; };
    return schema.hazards.empty() && schema.verdicts.empty() && std::ranges::all_of(schema.moves, is_step);
}

bool has_indexed_list(const Schema& schema) { return std::ranges::any_of(schema.shapes, &Shape::is_indexed); }

std::optional<std::vector<Shape>> shapes_of(Values coordinates) {
    std::vector<Shape> shapes;
    for (const Value& coordinate : coordinates) {
        if (coordinate.is_int()) {
            shapes.emplace_back();
        } else if (is_list_of_ints(coordinate)) {
            shapes.push_back({Shape::Kind::List, static_cast<int>(coordinate.as<List>().size)});
        } else {
            return std::nullopt;
        }
    }
    return shapes;
}

std::optional<std::vector<Integer>> axes_of(const Schema& schema, Values coordinates) {
    std::vector<Integer> axes;
    axes.reserve(schema.axes.size());
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        if (!append_axes(schema.shapes[i], coordinates[i], axes)) return std::nullopt;
    }
    if (has_indexed_list(schema)) {
        // A position is within its game's bounds, so only what the reading assumed is left to check.
        const auto is_pile = [](const Integer& size) { return size >= 0; };
        return std::ranges::all_of(axes, is_pile) ? std::optional(std::move(axes)) : std::nullopt;
    }
    return is_within_bounds(schema, axes) ? std::optional(std::move(axes)) : std::nullopt;
}

bool is_within_bounds(const Schema& schema, std::span<const Integer> axes) {
    for (const Axis& axis : schema.axes) {
        for (const Term& bound : axis.bounds) {
            if (!holds_at(bound, axes)) return false;
        }
    }
    return true;
}

Value position_at(const Schema& schema, const Game& game, std::span<const Integer> axes) {
    std::vector<Value> coordinates;
    for (const Shape& shape : schema.shapes) {
        std::vector<Value> items;
        for (const Integer& axis : axes.first(shape.length)) items.push_back(axis.value());
        if (schema.sorted[coordinates.size()]) std::sort(items.begin(), items.end(), ValueOrder());
        coordinates.push_back(shape.kind == Shape::Kind::List ? make_list(items) : items[0]);
        axes = axes.subspan(shape.length);
    }
    return make_position(game, coordinates);
}

void sort_terms(std::span<Term> terms) {
    for (std::size_t end = 1; end < terms.size(); ++end) {
        for (std::size_t i = end; i > 0; --i) {
            const Terms pair{terms[i - 1], terms[i]};
            terms[i - 1] = make_term(Op::Min, pair);
            terms[i] = make_term(Op::Max, pair);
        }
    }
}

std::optional<std::vector<Integer>> axes_after(const MoveSchema& move, const Bindings& bindings) {
    if (!evaluate(all_of(move.guard), bindings).as_bool()) return std::nullopt;
    std::vector<Integer> axes(bindings.axes.begin(), bindings.axes.end());
    for (const Change& change : move.changes) axes[change.axis] = Integer(evaluate(change.value, bindings));
    return axes;
}

Terms next_axes(const Schema& schema, const MoveSchema& move) {
    Terms axes;
    for (const Axis& axis : schema.axes) {
        const Shape& shape = schema.shapes[axis.coordinate];
        axes.push_back(shape.kind == Shape::Kind::Fixed ? Term(shape.value)
                                                        : Term::axis(static_cast<int>(axes.size())));
    }
    for (const Change& change : move.changes) axes[change.axis] = change.value;
    std::span<Term> rest = axes;
    for (std::size_t i = 0; i < schema.shapes.size(); ++i) {
        if (schema.sorted[i]) sort_terms(rest.first(schema.shapes[i].length));
        rest = rest.subspan(schema.shapes[i].length);
    }
    return axes;
}

MoveSchema transformed(MoveSchema move, const std::function<Term(const Term&)>& transform) {
    Terms guard;
    for (const Term& condition : move.guard) guard = joined(std::move(guard), conjuncts(transform(condition)));
    move.guard = std::move(guard);
    for (Change& change : move.changes) change.value = transform(change.value);
    if (move.gain) move.gain = transform(*move.gain);
    std::transform(move.label.begin(), move.label.end(), move.label.begin(), transform);
    move.rest = transform(move.rest);
    for (Part& part : move.parts) std::transform(part.axes.begin(), part.axes.end(), part.axes.begin(), transform);
    return move;
}

MoveSchema with_variable_fixed(MoveSchema move, int variable, const Term& value) {
    const auto renumber = [&](const Term& leaf) {
        return leaf.op() == Op::Variable && leaf.index() > variable ? Term::variable(leaf.index() - 1) : leaf;
    };
    const bool is_last = variable + 1 == std::ssize(move.variables);
    move.variables.erase(move.variables.begin() + variable);
    return transformed(std::move(move), [&](const Term& term) {
        const Term fixed = substitute(term, Term::variable(variable), value);
        return is_last ? fixed : substitute(fixed, renumber);
    });
}

MoveSchema without_fixed_variables(MoveSchema move, int kept) {
    for (const Term& condition : move.guard) {
        if (condition.op() != Op::Equal || !condition.uses(Op::Variable)) continue;
        for (int variable = 0; variable + kept < std::ssize(move.variables); ++variable) {
            const auto value = solved_for(Term::variable(variable), linear(condition[0] - condition[1]), 0);
            if (value) return without_fixed_variables(with_variable_fixed(move, variable, *value), kept);
        }
    }
    return move;
}

std::optional<std::vector<Integer>> candidates(const Terms& guard, const Term& variable, std::size_t most) {
    std::optional<Integer> low, high;
    for (const Term& condition : guard) {
        if (condition.op() == Op::In && condition[0] == variable && condition[1].value().kind() == Kind::Set) {
            const Values members = set_members(condition[1].value());
            if (members.size() <= most) return std::vector<Integer>(members.begin(), members.end());
        }
        if (condition.op() != Op::LessEqual && condition.op() != Op::Equal) continue;
        const Linear form = tightened(linear(condition[1] - condition[0]));
        if (form.summands.size() != 1 || form.summands[0].unknown != variable) continue;
        const bool is_lower = form.summands[0].coefficient > 0;
        const Integer bound = is_lower ? -form.constant : form.constant;
        if (condition.op() == Op::Equal) return std::vector{bound};
        if (is_lower) low = low ? std::max(*low, bound) : bound;
        if (!is_lower) high = high ? std::min(*high, bound) : bound;
    }
    if (!low || !high || *high - *low >= static_cast<std::int64_t>(most)) return std::nullopt;
    std::vector<Integer> values;
    for (Integer value = *low; value <= *high; value += 1) values.push_back(value);
    return values;
}

std::optional<std::vector<MoveSchema>> unroll(const MoveSchema& move, std::size_t most) {
    std::vector<MoveSchema> moves;
    if (!unroll_into(move, most, moves)) return std::nullopt;
    return moves;
}

}  // namespace grundy::schema
