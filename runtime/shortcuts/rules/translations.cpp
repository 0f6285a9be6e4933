#include "runtime/shortcuts/rules/translations.h"

#include <algorithm>
#include <numeric>

#include "runtime/schema/entail.h"

namespace grundy {

using namespace schema;

namespace {

std::int64_t total_of(const Point& vector) { return std::accumulate(vector.begin(), vector.end(), std::int64_t{0}); }

}  // namespace

std::optional<Translation> Translation::read(const Schema& schema, const LinearMove& move) {
    const Terms guard = without_roundings(schema, move.guard());
    Terms taken(schema.axes.size()), facts;
    one_pile::Amounts amounts(guard, move.has_amount);
    std::ranges::copy_if(guard, std::back_inserter(facts), [](const Term& test) { return !test.uses(Op::Axis); });
    for (const auto& [axis, change] : move.deltas) {
        taken[axis] = (change * -1).term();
        if (taken[axis].uses(Op::Axis)) return std::nullopt;
        facts.push_back(at_most(taken[axis], Term::axis(axis)));
    }
    if (!amounts.bounds.lowest || !entails(schema, facts, all_of(amounts.on_position))) return std::nullopt;
    Translation translation(std::move(amounts), std::move(taken));
    return translation.is_ascending() ? std::optional(std::move(translation)) : std::nullopt;
}

bool Translation::is_ascending() const {
    // The rules are only known to be free of errors for the amounts that they allow, so nothing here may be able to
    // fail.
    const auto may_fail = [](const Term& part) {
        if (part.op() == Op::FloorDivide || part.op() == Op::Modulo) return !at_least(part[1], 1).is_true();
        return part.op() == Op::Power || (part.op() >= Op::ShiftLeft && part.op() <= Op::ShiftRight) ||
               (part.op() >= Op::Isqrt && part.op() <= Op::Index);
    };
    Terms claims;
    Term total_growth = 0;
    for (const Term& taken : taken_) {
        if (find_part(taken, may_fail) != nullptr) return false;
        const Term growth = substitute(taken, amount(), amount() + 1) - taken;
        claims.push_back(at_least(growth, 0));
        total_growth = total_growth + growth;
    }
    if (find_part(all_of(amounts_.filters), may_fail) != nullptr) return false;
    const std::optional<Point> first = vector_for(least_);
    if (!first || total_of(*first) == 0) return false;
    claims.push_back(at_least(total_growth, 1));
    return amounts_.bounds.highest == least_ || entails(Schema(), {at_least(amount(), least_)}, all_of(claims));
}

std::optional<Point> Translation::vector_for(const Integer& amount) const {
    std::array<Value, kMaxDenseAxes> taken;
    std::transform(taken_.begin(), taken_.end(), taken.begin(),
                   [&](const Term& term) { return one_pile::value_at(term, amount).value(); });
    return grids::to_point(Values(taken.data(), taken_.size()));
}

std::optional<grids::Ray> Translation::as_ray() const {
    if (!is_endless() || !amounts_.filters.empty()) return std::nullopt;
    std::vector<Value> slopes;
    for (const Term& taken : taken_) {
        if (!linear(taken).without(amount()).is_constant()) return std::nullopt;
        slopes.push_back(linear(taken).coefficient(amount()).value());
    }
    const std::optional<Point> first = vector_for(least_), step = grids::to_point(slopes);
    if (!first || !step) return std::nullopt;
    return grids::Ray{*first, *step};
}

Integer Translation::last_within(const Point& corner) const {
    // The total taken is at least 1 for the least amount, and grows with each.
    const Integer last = least_ + total_of(corner) - 1;
    const auto is_within = [&](const Integer& amount) {
        const std::optional<Point> vector = vector_for(amount);
        return vector && grids::is_at_most(*vector, corner);
    };
    return one_pile::last_where({least_ - 1, std::min(last, amounts_.bounds.highest.value_or(last))}, is_within);
}

void Translation::for_each(const Point& corner, const std::function<void(const Point&)>& visit) const {
    amounts_.for_each(last_within(corner), [&](const Integer& amount) {
        if (const std::optional<Point> vector = vector_for(amount)) visit(*vector);
    });
}

bool Translation::contains(const Point& vector) const {
    const Integer amount = last_within(vector);
    return amounts_.contains(amount) && vector_for(amount) == vector;
}

std::optional<std::vector<Translation>> read_translations(const Rulebook& rules) {
    const Schema& schema = rules.schema;
    if (!rules.steps || schema.axes.empty() || schema.axes.size() > kMaxDenseAxes) return std::nullopt;
    if (schema.has_sorted_list()) return std::nullopt;
    for (int axis = 0; axis < std::ssize(schema.axes); ++axis) {
        if (!is_plain_pile(schema, axis)) return std::nullopt;
    }
    std::vector<Translation> translations;
    for (const LinearMove& move : *rules.steps) {
        std::optional<Translation> translation = Translation::read(schema, move);
        if (!translation) return std::nullopt;
        translations.push_back(*std::move(translation));
    }
    return translations;
}

}  // namespace grundy
