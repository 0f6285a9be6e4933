// Finds the labels of the moves that a theorem has picked, without going through the other moves.
//
// Conditions: no move has a hazard or a gain, or leaves another game, and what a move leaves fixes its loop variables
// one after another: each, with those before it known, is the only unknown of some coordinate that is linear in it.
#include <algorithm>

#include "base/allowance.h"
#include "runtime/schema/linear.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

using Axes = std::vector<Integer>;
using MoveKind = schema::MoveSchema::Kind;

struct Equation {
    schema::Term term;
    Integer value;
};

/// Whether `split` may leave these piles, which are in ascending order, if their total is right.
bool are_piles_of(const schema::MoveSchema& split, const std::vector<Axes>& piles) {
    const Value count = Value::small(std::ssize(piles));
    return (is_number(split.counts) ? equal(split.counts, count) : contains(split.counts, count)) &&
           (piles.empty() || piles[0][0] > 0) && (!split.unequal || std::ranges::adjacent_find(piles) == piles.end());
}

/// What must hold for the move to leave these parts, in this order. Nothing if it never leaves such parts.
std::optional<std::vector<Equation>> equations_to_leave(const schema::MoveSchema& move,
                                                        const std::vector<Axes>& parts) {
    std::vector<Equation> equations;
    if (move.kind == MoveKind::Step) {
        if (parts.size() != 1) return std::nullopt;
        for (const schema::Change& change : move.changes) equations.push_back({change.value, parts[0][change.axis]});
    } else if (move.kind == MoveKind::Split) {
        if (!std::ranges::is_sorted(parts) || !are_piles_of(move, parts)) return std::nullopt;
        equations.push_back({move.rest, 0});
        for (const Axes& pile : parts) equations[0].value += pile[0];
    } else {
        if (parts.size() != move.parts.size()) return std::nullopt;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            for (std::size_t axis = 0; axis < parts[part].size(); ++axis) {
                equations.push_back({move.parts[part].axes.at(axis), parts[part][axis]});
            }
        }
    }
    return equations;
}

/// The only values of the move's variables that could meet the equations; nothing if that is not plain.
std::optional<Axes> variables_to_meet(const std::vector<Equation>& equations, const schema::MoveSchema& move,
                                      const Axes& before) {
    Axes values(move.variables.size());
    std::vector<bool> is_known(values.size());
    const auto as_known = [&](const schema::Term& leaf) {
        if (leaf.op() == schema::Op::Axis) return schema::Term(before[leaf.index()]);
        return leaf.op() == schema::Op::Variable && is_known[leaf.index()] ? schema::Term(values[leaf.index()]) : leaf;
    };
    const auto fixes_another = [&](const Equation& equation) {
        const schema::Linear form = schema::linear(schema::substitute(equation.term, as_known));
        if (form.summands.size() != 1 || form.summands[0].unknown.op() != schema::Op::Variable) return false;
        const auto& [variable, coefficient] = form.summands[0];
        values[variable.index()] = (equation.value - form.constant) / coefficient;
        is_known[variable.index()] = true;
        return true;
    };
    for (std::size_t known = 0; known < values.size(); ++known) {
        if (std::ranges::none_of(equations, fixes_another)) return std::nullopt;
    }
    return values;
}

bool does_leave(const schema::MoveSchema& move, const schema::Bindings& bindings,
                const std::vector<Equation>& equations, const std::vector<Axes>& parts) {
    if (move.kind == MoveKind::Step) return axes_after(move, bindings) == parts[0];
    const auto holds = [&](const Equation& equation) {
        return Integer(schema::evaluate(equation.term, bindings)) == equation.value;
    };
    return is_true(schema::evaluate(schema::all_of(move.guard), bindings)) && std::ranges::all_of(equations, holds);
}

bool has_only_plain_moves(const schema::Schema& schema) {
    const auto is_own = [](const schema::Part& part) { return part.game.is_none(); };
    const auto is_plain = [&](const schema::MoveSchema& move) {
        return !move.gain && std::ranges::all_of(move.parts, is_own);
    };
    return schema.hazards.empty() && schema.verdicts.empty() && std::ranges::all_of(schema.moves, is_plain);
}

Value label_at(const schema::MoveSchema& move, const schema::Bindings& bindings) {
    std::vector<Value> items;
    items.reserve(move.label.size());
    for (const schema::Term& item : move.label) {
        items.push_back(item.is_constant() ? item.value() : schema::evaluate(item, bindings));
    }
    if (move.label_form == schema::MoveSchema::LabelForm::Whole) return items[0];
    if (move.label_form == schema::MoveSchema::LabelForm::List) return make_list(items);
    std::string text;
    for (const Value& piece : items) text += format_value(piece, "");
    return make_string(text);
}

class LabelFinder final : public Method {
public:
    explicit LabelFinder(const Subject& subject) : subject_(subject) {}

    [[nodiscard]] Evidence evidence() const override { return {}; }

    std::optional<std::vector<Value>> labels_of(Values coordinates, const Value& option) override {
        constexpr std::size_t kMostParts = 5;  // They are tried in every order.
        if (has_counts(option) || parts_of(option).size() > kMostParts || !read_for(coordinates)) return std::nullopt;
        const auto before = schema::axes_of(*schema_, coordinates);
        std::vector<Axes> parts;
        for (const Value& part : parts_of(option)) {
            std::optional<Axes> axes = schema::axes_of(*schema_, part.as<Position>().coordinates());
            if (!axes) return std::nullopt;
            parts.push_back(*std::move(axes));
        }
        std::optional<std::vector<Value>> labels;
        if (before) try_within({}, OnError::GiveUp, [&] { labels = labels_between(*before, parts); });
        return labels;
    }

private:
    bool read_for(Values coordinates) {
        if (schema_ && schema::axes_of(*schema_, coordinates)) return true;
        const auto shapes = schema::shapes_of(coordinates);
        schema_ = shapes ? schema::read_schema(subject_.machine, subject_.game, {.shapes = *shapes, .labels = true})
                         : std::nullopt;
        // Sorting would hide which element a move has changed.
        if (schema_ && (!has_only_plain_moves(*schema_) || schema_->has_sorted_list())) schema_.reset();
        return schema_.has_value();
    }

    [[nodiscard]] std::optional<std::vector<Value>> labels_between(const Axes& before, std::vector<Axes> parts) const {
        std::vector<Value> labels;
        std::ranges::sort(parts);
        do {
            for (const schema::MoveSchema& move : schema_->moves) {
                const auto equations = equations_to_leave(move, parts);
                if (!equations) continue;
                const std::optional<Axes> variables = variables_to_meet(*equations, move, before);
                if (!variables) return std::nullopt;
                const schema::Bindings bindings{.axes = before, .variables = *variables};
                if (does_leave(move, bindings, *equations, parts)) labels.push_back(label_at(move, bindings));
            }
        } while (std::ranges::next_permutation(parts).found);
        if (labels.empty()) return std::nullopt;
        return labels;
    }

    Subject subject_;
    std::optional<schema::Schema> schema_;
};

}  // namespace

std::unique_ptr<Method> recognise_labels(const Subject& subject) {
    return has_label(subject.game) ? std::make_unique<LabelFinder>(subject) : nullptr;
}

}  // namespace grundy
