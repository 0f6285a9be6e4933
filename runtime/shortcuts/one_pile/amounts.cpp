#include "runtime/shortcuts/one_pile/amounts.h"

#include <algorithm>

#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"

namespace grundy::one_pile {

using schema::amount;

Amounts::Amounts(const schema::Terms& guard, bool has_amount) {
    if (!has_amount) bounds = {0, 0};
    for (const schema::Term& condition : guard) add(condition);
}

void Amounts::add(const schema::Term& condition) {
    if (condition.uses(schema::Op::Axis)) return on_position.push_back(condition);
    if (bounds.narrow(condition, amount())) return;
    filters.push_back(condition);
    if (condition.op() != schema::Op::In || !source_.is_none()) return;
    const schema::Linear offset = linear(condition[0] - amount());
    if (!offset.is_constant()) return;
    source_ = condition[1].value();
    source_offset_ = offset.constant;
    std::swap(filters.front(), filters.back());
    if (source_.kind() != Kind::Set) return;
    bounds.narrow(at_least(condition[0], schema::Term(set_members(source_).front())), amount());
    bounds.narrow(at_most(condition[0], schema::Term(set_members(source_).back())), amount());
}

bool Amounts::contains(const Integer& choice) const {
    return choice >= bounds.lowest.value_or(choice) && choice <= bounds.highest.value_or(choice) &&
           is_true_at(all_of(filters), choice);
}

void Amounts::for_each(const Integer& most, const std::function<void(const Integer&)>& visit) const {
    const Integer first = bounds.lowest.value_or(0), last = std::min(bounds.highest.value_or(most), most);
    const auto tests = std::span(filters).subspan(source_.is_none() ? 0 : 1);
    const auto offer = [&](const Integer& choice) {
        poll_budget();
        const auto holds = [&](const schema::Term& test) { return is_true_at(test, choice); };
        if (first <= choice && choice <= last && std::ranges::all_of(tests, holds)) visit(choice);
    };
    if (source_.is_none()) {
        for (Integer choice = first; choice <= last; choice += 1) offer(choice);
        return;
    }
    const Values members = source_.is<Endless>() ? source_.as<Endless>().members_up_to((last + source_offset_).value())
                                                 : set_members(source_);
    // A filter may read the same endless set, which would move its members.
    for (const Value& member : std::vector(members.begin(), members.end())) offer(Integer(member) - source_offset_);
}

std::optional<Integer> Amounts::most_count() const {
    if (source_.kind() == Kind::Set) return std::ssize(set_members(source_));
    if (!bounds.lowest || !bounds.highest) return std::nullopt;
    return *bounds.highest - *bounds.lowest + 1;
}

std::optional<Taken> taken_by(const schema::LinearMove& move, int axis) {
    const schema::Linear change = move.change_of(axis);
    if (!change.without(amount()).is_constant()) return std::nullopt;
    return Taken{-change.coefficient(amount()), -change.constant};
}

}  // namespace grundy::one_pile
