// The checks on the items of a list. The work is in proportion to what a move changes, where that is plain.

#include <algorithm>

#include "runtime/schema/reader/frame.h"

namespace grundy::schema {
namespace {

/// Without those that it plainly shares with `checked`.
Symbols items_to_check(const Symbol& list, const Symbol& checked) {
    if (const auto* indexed = list.as<LongList>()) {
        Symbols edited;
        for (const Change& edit : indexed->edits) edited.emplace_back(edit.value);
        return edited;
    }
    const Items *items = list.as<Items>(), *old = checked.as<Items>();
    if (items == nullptr || old == nullptr || items->base != old->base) return items_of(list);
    Symbols changed;
    for (const auto& edit : items->edits) {
        changed.push_back(item_at(*items, Value::small(static_cast<std::int64_t>(edit.first))));
    }
    return changed;
}

/// The same for a list of rows.
Symbols items_in_rows(const Symbol& list, const Symbol& checked) {
    const Symbols rows = items_of(list), old = is_list(checked) ? items_of(checked) : Symbols();
    Symbols items;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!is_list(rows[row])) throw Unreadable();
        const Symbols more = items_to_check(rows[row], row < old.size() ? old[row] : Symbol());
        items.insert(items.end(), more.begin(), more.end());
    }
    return items;
}

}  // namespace

void Frame::bound_items(const Instruction& instruction) {
    const Game& game = game_of(trace_, callee_);
    const Symbol value = operand(instruction, 0), set = operand(instruction, 1);
    const Symbol& list = value.as<Unsorted>() != nullptr ? value.as<Unsorted>()->list : value;
    const auto* indexed = list.as<LongList>();
    const int depth = definition_of(game).coordinates[instruction.detail].item_depth;
    if ((!is_list(list) && indexed == nullptr) || depth > (indexed == nullptr ? 2 : 1)) throw Unreadable();
    const bool is_read_game = &game == trace_.game && !trace_.coordinates.empty();
    const Symbol present = is_read_game ? trace_.coordinates[instruction.detail] : Symbol();
    // The bounds of the position being read go straight to its axes, since a path could not hold them all.
    const bool finds_bounds = trace_.call_depth == 1 && function_.kind == ir::Function::Kind::Construct;
    // Only the bounds of the first coordinate are sure to stay as they were.
    const bool is_same_set = !finds_bounds && instruction.detail == 0;

    if (indexed != nullptr) {
        if (!is_read_game || indexed->coordinate != instruction.detail || !set.is_constant()) throw Unreadable();
        if (finds_bounds && !set.is_unset()) trace_.item_bounds[instruction.detail] = set;
    }

    Terms conditions;
    for (const Symbol& item : (depth == 1 ? items_to_check : items_in_rows)(list, is_same_set ? present : Symbol())) {
        trace_.spend();
        const Term number = int_of(item);
        if (set.is_unset()) continue;
        Terms* bounds = is_read_game && number.op() == Op::Axis ? &trace_.schema.axes[number.index()].bounds : nullptr;
        for (Term& condition : conjuncts(truth_of(apply_binary(site(), ir::Op::In, number, set)))) {
            if (bounds != nullptr && std::ranges::count(*bounds, condition) > 0) continue;
            (bounds != nullptr && finds_bounds ? *bounds : conditions).push_back(std::move(condition));
        }
    }
    jump_if(!all_of(std::move(conditions)), instruction.target);
    if (is_live_) state_.slots[instruction.out] = value;
}

/// Items are assumed to be piles, so offering a negative one is a hazard anyway.
void Frame::check_piles(const Instruction& instruction) {
    if (trace_.schema.shapes[instruction.detail].kind == Shape::Kind::Fixed) throw Unreadable();
    state_.slots[instruction.out] = operand(instruction, 0);
}

}  // namespace grundy::schema
