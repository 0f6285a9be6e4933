#include "runtime/value/collections/set_algebra.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "runtime/value/collections/key_table.h"
#include "runtime/value/collections/listed_set.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

using Shape = Endless::Shape;

bool is_set(const Value& value) { return value.kind() == Kind::Set; }
bool is_set_like(const Value& value) { return is_set(value) || value.is<Range>() || value.is<Endless>(); }
std::size_t size_of(const Value& set) { return set.as<KeyTable>().size(); }

/// In any order, so that a set need not be sorted.
template <class Visit>
void for_each_member(const Value& finite, Visit visit) {
    const Value list = is_set(finite) ? Value::none() : to_list(finite);
    for (const Value& member : is_set(finite) ? finite.as<KeyTable>().keys() : list.as<List>().items()) {
        poll_budget();
        visit(member);
    }
}

/// The members of `set` that are in `other`, or that are not.
Value filtered(const Value& set, const Value& other, bool wanted) {
    Value result = make_set();
    for_each_member(set, [&](const Value& member) {
        if (contains(other, member) == wanted) set_insert(result, member);
    });
    return result;
}

/// As make_combined_set takes it. Members that are not ints are dropped, or in a union refused.
Value ascending_ints(const Value& operand, Shape shape) {
    if (operand.is<Endless>()) return operand;
    if (operand.is<Range>()) return ascending_range(operand.as<Range>());
    Value ints = make_set();
    for_each_member(operand, [&](const Value& member) {
        if (const std::optional<Integer> number = equal_int(member)) return set_insert(ints, number->value());
        if (shape == Shape::Union) fail(fmt::format("an endless set holds only ints, not {}", described(member)));
    });
    return ints;
}

Value combined(Shape shape, const Value& left, const Value& right) {
    return make_combined_set(shape, ascending_ints(left, shape), ascending_ints(right, shape));
}

Value finite_part(const Value& combination, const Value& most) {
    return make_set(combination.as<Endless>().members_up_to(most));
}

/// The greatest item, or less than all of them if there is none.
Value greatest_of(const Value& finite_range) { return ascending_range(finite_range.as<Range>()).as<Range>().last; }

void unite(Value& target, const Value& right) {
    if (is_endless(target) || is_endless(right)) {
        target = combined(Shape::Union, target, right);
        return;
    }
    if (!is_set(target)) target = to_set(target);
    for_each_member(right, [&](const Value& member) { set_insert(target, member); });
}

Value intersection(const Value& left, const Value& right) {
    if (is_set(left) && (!is_set(right) || size_of(left) <= size_of(right))) return filtered(left, right, true);
    if (is_set(right)) return filtered(right, left, true);
    if (left.is<Range>() && right.is<Range>()) {
        const Value common = intersect_ranges(ascending_range(left.as<Range>()).as<Range>(),
                                              ascending_range(right.as<Range>()).as<Range>());
        return is_endless(common) ? common : to_set(common);
    }
    Value lazy = combined(Shape::Intersection, left, right);
    if (is_endless(left) && is_endless(right)) return lazy;
    return finite_part(lazy, greatest_of(is_endless(left) ? right : left));
}

/// Whether the ascending range `right` holds every member of `left` from its own start to its end.
bool covers(const Value& right, const Value& left) {
    if (!right.is<Range>()) return false;
    const auto& cover = right.as<Range>();
    const Integer step(cover.step);
    if (step == 1 || !left.is<Range>()) return step == 1;
    const auto& covered = left.as<Range>();
    return Integer(covered.step) % step == 0 && (Integer(covered.first) - Integer(cover.first)) % step == 0;
}

/// `left` is a range or an endless set.
Value lazy_difference(const Value& left, const Value& right) {
    if (equal(left, right)) return make_set();
    Value lazy = combined(Shape::Difference, left, right);
    const Value& kept = lazy.as<Endless>().ingredients()[0];
    const Value& removed = lazy.as<Endless>().ingredients()[1];
    if (is_endless(removed) && covers(removed, kept)) {
        const Value before = subtract(removed.as<Range>().first, Value::small(1));
        return finite_part(lazy, is_endless(kept) ? before : std::min(before, greatest_of(kept), ValueOrder()));
    }
    if (is_endless(kept)) return lazy;
    if (!is_endless(removed)) {
        reserve_memory(size_to_allocate(Integer(length(kept)) - Integer(length(removed))), sizeof(Value));
    }
    return finite_part(lazy, greatest_of(kept));
}

void remove_members(Value& target, const Value& right) {
    if (!is_set(target)) {
        target = lazy_difference(target, right);
    } else if (!is_endless(right) && less_equal(length(right), length(target))) {
        for_each_member(right, [&](const Value& member) { set_erase(target, member); });
    } else {
        target = filtered(target, right, false);
    }
}

void toggle_members(Value& target, const Value& right) {
    const Value toggled = to_set(right);
    if (!is_set(target)) target = to_set(target);
    for_each_member(toggled, [&](const Value& member) {
        contains(target, member) ? set_erase(target, member) : set_insert(target, member);
    });
}

}  // namespace

bool can_combine(const Value& left, const Value& right) {
    return is_set_like(left) ? is_set_like(right) || right.is<List>() : left.is<List>() && is_set_like(right);
}

void combine_sets(Operation operation, Value& target, const Value& right) {
    if (operation == Operation::Or) return unite(target, right);
    if (operation == Operation::Xor) return toggle_members(target, right);
    if (target.is<List>()) {
        Value set = to_set(target);
        combine_sets(operation, set, right);
        target = std::move(set);
    } else if (right.is<List>()) {
        combine_sets(operation, target, to_set(right));
    } else if (operation == Operation::And) {
        target = intersection(target, right);
    } else {
        remove_members(target, right);
    }
}

}  // namespace grundy
