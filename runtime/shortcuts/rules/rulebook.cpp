#include "runtime/shortcuts/rules/rulebook.h"

#include <algorithm>
#include <numeric>

namespace grundy {

Rulebook::Rulebook(const Subject& subject, const schema::Schema& schema, Steps steps, bool is_bare)
    : subject(subject), schema(schema), steps(std::move(steps)), is_bare(is_bare) {
    if (schema.count(schema::Shape::Kind::List) > 0) return;
    const auto is_step = [](const schema::MoveSchema& move) { return move.kind == schema::MoveSchema::Kind::Step; };
    if (!std::ranges::all_of(schema.moves, is_step)) splits = read_split_rules(schema);
    if (!this->steps) return;
    pile = one_pile::pile_rules(is_bare ? nullptr : &subject.game, schema, *this->steps);
    if (pile) subtraction = one_pile::as_subtraction(*pile);
    if (pile && !subtraction) interval = one_pile::as_interval_rule(*pile, names_of(schema));
}

std::size_t Rulebook::axis_count() const {
    std::size_t count = 0;
    for (const schema::Shape& shape : schema.shapes) count += shape.length;
    return count;
}

void Rulebook::for_each_placement(const std::function<void(int, std::span<const int>)>& visit) const {
    std::vector<int> unmoved(schema.axes.size());
    std::iota(unmoved.begin(), unmoved.end(), 0);
    const std::size_t count = placements != nullptr ? placements->steps.size() : steps ? steps->size() : 0;
    for (std::size_t i = 0; i < count; ++i) {
        poll_budget();
        visit(placements ? placements->steps[i] : static_cast<int>(i), placements ? placements->axes_at(i) : unmoved);
    }
}

}  // namespace grundy
