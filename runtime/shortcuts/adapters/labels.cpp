// Finds the labels of the moves that a theorem has picked, without going through the other moves.
//
// Conditions: every move is a step with no hazard and at most one loop variable, and some coordinate changes by a
// non-zero multiple of that variable plus terms free of it. The position reached then fixes the variable.
#include "base/allowance.h"
#include "runtime/schema/linear.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

using Axes = std::vector<Integer>;

/// The only value of the move's variable that could lead from `before` to `after`; nothing if that is not plain.
std::optional<Integer> variable_leading_to(const schema::MoveSchema& move, const Axes& before, const Axes& after) {
    if (move.variables.empty()) return 0;
    if (move.variables.size() > 1) return std::nullopt;
    const schema::Term variable = schema::Term::variable(0);
    const auto at_position = [&](const schema::Term& leaf) {
        return leaf.op() == schema::Op::Axis ? schema::Term(before[leaf.index()]) : leaf;
    };
    for (const schema::Change& change : move.changes) {
        const schema::Linear form = schema::linear(schema::substitute(change.value, at_position));
        if (form.summands.size() == 1 && form.summands[0].unknown == variable) {
            return (after[change.axis] - form.constant) / form.summands[0].coefficient;
        }
    }
    return std::nullopt;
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
        if (!option.is<Position>() || !read_for(coordinates)) return std::nullopt;
        const auto before = schema::axes_of(*schema_, coordinates);
        const auto after = schema::axes_of(*schema_, option.as<Position>().coordinates());
        std::optional<std::vector<Value>> labels;
        if (before && after) try_within({}, OnError::GiveUp, [&] { labels = labels_between(*before, *after); });
        return labels;
    }

private:
    bool read_for(Values coordinates) {
        if (schema_ && schema::axes_of(*schema_, coordinates)) return true;
        const auto shapes = schema::shapes_of(coordinates);
        schema_ = shapes ? schema::read_schema(subject_.machine, subject_.game, {.shapes = *shapes, .labels = true})
                         : std::nullopt;
        // Sorting would hide which element a move has changed.
        if (schema_ && (!has_only_steps(*schema_) || schema_->has_sorted_list())) schema_.reset();
        return schema_.has_value();
    }

    [[nodiscard]] std::optional<std::vector<Value>> labels_between(const Axes& before, const Axes& after) const {
        std::vector<Value> labels;
        for (const schema::MoveSchema& move : schema_->moves) {
            const std::optional<Integer> variable = variable_leading_to(move, before, after);
            if (!variable) return std::nullopt;
            const schema::Bindings bindings{.axes = before, .variables = {&*variable, 1}};
            if (axes_after(move, bindings) == after) labels.push_back(label_at(move, bindings));
        }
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
