// The elements of an indexed list. Each different way of writing an index gives an axis of its own, so a loop over the
// list is read once, however long the list is. Two such axes may be one element. That is harmless until one of them
// has been changed, and from then on it is a hazard.

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/schema/reader/operations.h"

namespace grundy::schema {
namespace {

/// Finds or adds the element's axis, and notes the hazards of using it.
int axis_of_element(const Site& site, const LongList& list, const Term& written) {
    constexpr int kMostAxes = 32;
    if (written.uses(Op::Axis)) throw Unreadable();
    std::vector<Axis>& axes = site.trace.schema.axes;
    const std::int64_t length = site.trace.schema.shapes[list.coordinate].length;
    site.fails_if(!is_in_range(written, -length, length - 1, 1));
    const Term index = written.is_constant() ? written % length : linear(written).term();
    const auto is_it = [&](const Axis& axis) { return axis.coordinate == list.coordinate && axis.index == index; };
    const auto number = static_cast<int>(std::ranges::find_if(axes, is_it) - axes.begin());
    if (number == kMostAxes) throw Unreadable();
    if (number == std::ssize(axes)) {
        Term is_admitted = at_least(Term::axis(number), 0);
        if (const auto set = site.trace.item_bounds.find(list.coordinate); set != site.trace.item_bounds.end()) {
            is_admitted =
                all_of({is_admitted, truth_of(apply_binary(site, ir::Op::In, Term::axis(number), set->second))});
        }
        axes.push_back({"element", list.coordinate, conjuncts(is_admitted), index});
    }
    for (const Change& edit : list.edits) {
        const Term distance = linear(axes[edit.axis].index.value_or(0) - index).term();
        if (edit.axis != number) site.fails_if(equals(distance % length, 0));
    }
    return number;
}

}  // namespace

Term element_of(const Site& site, const LongList& list, const Term& index) {
    const int axis = axis_of_element(site, list, index);
    const auto edit = std::ranges::find(list.edits, axis, &Change::axis);
    return edit != list.edits.end() ? edit->value : Term::axis(axis);
}

Symbol with_element(const Site& site, LongList list, const Term& index, const Term& value) {
    const int axis = axis_of_element(site, list, index);
    std::erase_if(list.edits, [&](const Change& edit) { return edit.axis == axis; });
    list.edits.push_back({axis, value});
    return Symbol::of(std::move(list));
}

bool has_moving_element(const Schema& schema, const Term& term, std::size_t first_variable) {
    const auto moves = [&](const Term& part) {
        return part.op() == Op::Axis &&
               leaf_count(schema.axes[part.index()].index.value_or(0), Op::Variable) > first_variable;
    };
    return has_indexed_list(schema) && find_part(term, moves) != nullptr;
}

}  // namespace grundy::schema
