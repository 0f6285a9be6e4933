#include "runtime/proof/formulas/table.h"

#include <cmath>

namespace grundy::proof {

Numbers low_corner(const Box& box) { return mapped(box, std::mem_fn(&Side::low)); }

bool next_point(const Box& box, Numbers& point) {
    for (std::size_t axis = box.size(); axis-- > 0;) {
        if (++point[axis] <= box[axis].high) return true;
        point[axis] = box[axis].low;
    }
    return false;
}

std::vector<std::size_t> Examples::mistakes(const Term& formula) const {
    const Numbers values = points.evaluate(formula);
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (values[row] != labels[row]) rows.push_back(row);
    }
    return rows;
}

std::int64_t Table::at(const Numbers& point) const {
    std::int64_t cell = 0;
    for (std::size_t axis = 0; axis < box.size(); ++axis) {
        if (point[axis] < box[axis].low || point[axis] > box[axis].high) return kNoPosition;
        cell = cell * box[axis].length() + point[axis] - box[axis].low;
    }
    return cells[cell];
}

Examples Table::examples() const {
    Examples examples{Columns(box.size())};
    Numbers point = low_corner(box);
    for (const std::int64_t label : cells) {
        if (label != kNoPosition) examples.add(point, label);
        next_point(box, point);
    }
    return examples;
}

Table Table::part(const Box& inner) const {
    Table table{inner, holds_sg, likely_periods};
    Numbers point = low_corner(inner);
    do {
        table.cells.push_back(at(point));
    } while (next_point(inner, point));
    return table;
}

Table Table::slice(int axis, std::int64_t value) const {
    Box inner = box;
    inner[axis].low = inner[axis].high = value;
    return part(inner);
}

Numbers Table::line(Numbers point, const Numbers& direction) const {
    Numbers labels;
    for (std::int64_t label = at(point); label != kNoPosition; label = at(point)) {
        labels.push_back(label);
        for (std::size_t axis = 0; axis < point.size(); ++axis) point[axis] += direction[axis];
    }
    return labels;
}

Terms Table::varying_axes() const {
    Terms axes = first_axes(box.size());
    std::erase_if(axes, [&](const Term& axis) { return box[axis.index()].length() == 1; });
    return axes;
}

Fit with_case(const std::optional<Fit>& later, const Fit& condition, const Fit& then, bool holds_sg) {
    Fit rest = later.value_or(Fit{Term::truth(false)});
    if (then.formula.is_false()) return rest;
    const double cost = condition.cost + then.cost + rest.cost;
    if (!holds_sg) return {either(both(condition.formula, then.formula), rest.formula), cost};
    return {later ? if_else(condition.formula, then.formula, rest.formula) : then.formula, cost};
}

double number_cost(std::int64_t number) { return 0.6 * std::log2(1 + std::abs(static_cast<double>(number))); }

}  // namespace grundy::proof
