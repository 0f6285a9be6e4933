#include <algorithm>

#include "runtime/value/collections/listed_set.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/core/sort.h"

namespace grundy {
namespace {

/// What seek() gives for an operand with no more members; the further, the fewer searches.
Integer well_beyond(const Integer& high) { return high + std::max(high, -high) + 1024; }

/// ListedSet::seek, on any operand.
Integer seek_in(const Value& operand, const Integer& low, const Integer& high) {
    if (operand.is<Endless>()) return operand.as<ListedSet>().seek(low, high);
    if (operand.is<Range>()) {
        const auto& range = operand.as<Range>();
        const Integer item = range_item_from(range, low);
        return range.last.is_none() || item <= Integer(range.last) ? item : well_beyond(high);
    }
    const Values members = set_members(operand);
    const auto found = std::lower_bound(members.begin(), members.end(), low.value(), sorts_before);
    return found != members.end() ? Integer(*found) : well_beyond(high);
}

Integer lower_bound_of(const Value& operand) {
    if (operand.is<Endless>()) return operand.as<ListedSet>().lower_bound();
    if (operand.is<Range>()) return Integer(operand.as<Range>().first);
    return set_members(operand).empty() ? 0 : Integer(set_members(operand).front());
}

bool is_changeable(const Value& operand) { return operand.is<Endless>() && operand.as<ListedSet>().can_change; }

std::uint64_t edition_of(const Value& operand) {
    return is_changeable(operand) ? operand.as<ListedSet>().edition() : 0;
}

class CombinedSet : public ListedSet {
public:
    CombinedSet(Shape shape, const Value& left, const Value& right)
        : ListedSet(shape, {left, right}, is_changeable(left) || is_changeable(right)) {}

    [[nodiscard]] std::uint64_t edition() const override {
        descend();
        return edition_of(left()) + edition_of(right());
    }

    [[nodiscard]] Integer lower_bound() const override {
        descend();
        if (shape == Shape::Difference) return lower_bound_of(left());
        const Integer a = lower_bound_of(left());
        const Integer b = lower_bound_of(right());
        return shape == Shape::Union ? std::min(a, b) : std::max(a, b);
    }

    [[nodiscard]] Integer seek(const Integer& low, const Integer& high) const override {
        descend();
        Integer candidate = seek_in(left(), low, high);
        if (shape == Shape::Union) return std::min(candidate, seek_in(right(), low, std::min(candidate, high)));
        while (candidate <= high) {
            poll_budget();
            Integer next =
                shape == Shape::Intersection ? seek_in(right(), candidate, candidate) : past_right(candidate);
            if (next == candidate || next > high) return next;
            candidate = seek_in(left(), next, high);
        }
        return candidate;
    }

private:
    [[nodiscard]] const Value& left() const { return ingredients()[0]; }
    [[nodiscard]] const Value& right() const { return ingredients()[1]; }

    /// A loop can nest combinations to any depth, and share them.
    static void descend() {
        check_stack();
        poll_budget();
    }

    [[nodiscard]] bool has(const Integer& number) const override {
        descend();
        const bool in_left = grundy::contains(left(), number.value());
        if (in_left == (shape == Shape::Union)) return in_left;
        return grundy::contains(right(), number.value()) != (shape == Shape::Difference);
    }

    /// The number itself if the right side lacks it; else a greater one, skipping only members of that side.
    [[nodiscard]] Integer past_right(const Integer& number) const {
        if (!grundy::contains(right(), number.value())) return number;
        if (!right().is<Range>() || is_endless(right())) return number + 1;
        const auto& range = right().as<Range>();
        return (Integer(range.step) == 1 ? Integer(range.last) : number) + 1;
    }
};

}  // namespace

Value make_combined_set(Endless::Shape shape, const Value& left, const Value& right) {
    return Value::adopt(new CombinedSet(shape, left, right));
}

}  // namespace grundy
