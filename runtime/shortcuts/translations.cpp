#include "runtime/shortcuts/translations.h"

#include <algorithm>
#include <numeric>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/roundings.h"
#include "runtime/value/budget.h"
#include "runtime/value/collections.h"
#include "runtime/value/endless.h"

namespace grundy {

using namespace schema;
using grids::Point;

namespace {

Value at_amount(const Term& term, const Integer& amount) { return evaluate(term, {.variables = {&amount, 1}}); }

std::int64_t total_of(const Point& vector) { return std::accumulate(vector.begin(), vector.end(), std::int64_t{0}); }

/// At least those members of a set or an endless set that are at most `most`.
Values members_through(const Value& set, const Integer& most) {
    return set.kind() == Kind::Set ? set_members(set) : set.as<Endless>().members_up_to(most.value());
}

}  // namespace

std::optional<Translation> Translation::read(const Schema& schema, const LinearMove& move) {
    Translation translation;
    translation.taken_.resize(schema.axes.size());
    Terms facts;
    for (const auto& [axis, change] : move.deltas) {
        const Term& taken = translation.taken_[axis] = (change * -1).term();
        if (taken.uses(Op::Axis)) return std::nullopt;
        facts.push_back(at_most(taken, Term::axis(axis)));
    }
    const Terms guard = without_roundings(schema, move.guard());
    Terms on_amount;
    std::copy_if(guard.begin(), guard.end(), std::back_inserter(on_amount),
                 [](const Term& condition) { return !condition.uses(Op::Axis); });
    facts.insert(facts.end(), on_amount.begin(), on_amount.end());
    if (!entails(schema, facts, all_of(guard))) return std::nullopt;

    if (!move.has_amount) on_amount.insert(on_amount.end(), {at_least(amount(), 0), at_most(amount(), 0)});
    if (!translation.read_amounts(on_amount) || !translation.is_ascending()) return std::nullopt;
    return translation;
}

/// False if the amounts have no evident least.
bool Translation::read_amounts(const Terms& conditions) {
    std::optional<Integer> least;
    const auto raise_least = [&](const Integer& bound) { least = std::max(least.value_or(bound), bound); };
    for (const Term& condition : conditions) {
        if (condition.op() == Op::In && condition[0] == amount() && members_.is_none()) {
            members_ = condition[1].value();
            const Values low = members_through(members_, 0);
            raise_least(low.empty() ? 1 : Integer(low.front()));
            continue;
        }
        const Linear slack =
            condition.op() == Op::LessEqual ? tightened(linear(condition[1] - condition[0])) : Linear();
        if (slack.summands.size() != 1 || slack.summands[0].unknown != amount()) {
            conditions_.push_back(condition);
        } else if (slack.summands[0].coefficient > 0) {
            raise_least(-slack.constant);
        } else {
            most_ = std::min(most_.value_or(slack.constant), slack.constant);
        }
    }
    least_ = least.value_or(0);
    return least.has_value();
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
    if (find_part(all_of(conditions_), may_fail) != nullptr) return false;
    const std::optional<Point> first = vector_for(least_);
    if (!first || total_of(*first) == 0) return false;
    claims.push_back(at_least(total_growth, 1));
    return most_ == least_ || entails(Schema(), {at_least(amount(), least_)}, all_of(claims));
}

bool Translation::allows(const Integer& amount) const {
    if (most_ && amount > *most_) return false;
    return std::all_of(conditions_.begin(), conditions_.end(),
                       [&](const Term& condition) { return at_amount(condition, amount).as_bool(); });
}

std::optional<Point> Translation::vector_for(const Integer& amount) const {
    std::array<Value, kMaxDenseAxes> taken;
    std::transform(taken_.begin(), taken_.end(), taken.begin(),
                   [&](const Term& term) { return at_amount(term, amount); });
    return grids::to_point(Values(taken.data(), taken_.size()));
}

std::optional<grids::Ray> Translation::as_ray() const {
    if (most_ || !members_.is_none() || !conditions_.empty()) return std::nullopt;
    std::vector<Value> slopes;
    for (const Term& taken : taken_) {
        if (!linear(taken).without(amount()).is_constant()) return std::nullopt;
        slopes.push_back(linear(taken).coefficient(amount()).value());
    }
    const std::optional<Point> first = vector_for(least_), step = grids::to_point(slopes);
    if (!first || !step) return std::nullopt;
    return grids::Ray{*first, *step};
}

void Translation::for_each(const Point& corner, const std::function<void(const Point&)>& visit) const {
    const auto try_amount = [&](const Integer& amount) {
        poll_budget();
        const std::optional<Point> vector = vector_for(amount);
        if (!vector || !grids::is_at_most(*vector, corner)) return false;
        if (allows(amount)) visit(*vector);
        return true;
    };
    // The total taken is at least 1 for the least amount, and grows with each.
    const Integer beyond = least_ + total_of(corner);
    const Integer last = std::min(beyond - 1, most_.value_or(beyond));
    if (members_.is_none()) {
        for (Integer amount = least_; amount <= last && try_amount(amount);) amount += 1;
        return;
    }
    const Values members = members_through(members_, last);
    reserve_memory(members.size(), sizeof(Integer));
    // A copy, since a condition may read the same set further.
    for (const Integer& amount : std::vector<Integer>(members.begin(), members.end())) {
        if (amount >= least_ && !try_amount(amount)) return;
    }
}

bool Translation::contains(const Point& vector) const {
    const std::int64_t total = total_of(vector);
    Integer low = least_, high = least_ + total;
    while (low < high) {
        const Integer middle = (low + high) / 2;
        const std::optional<Point> taken = vector_for(middle);
        if (taken && total_of(*taken) < total) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (most_ == least_) low = least_;
    return vector_for(low) == vector && allows(low) && (members_.is_none() || grundy::contains(members_, low.value()));
}

std::optional<std::vector<Translation>> read_translations(const Rulebook& rules) {
    const Schema& schema = rules.schema;
    const auto is_sorted = std::find(schema.sorted.begin(), schema.sorted.end(), true) != schema.sorted.end();
    if (!rules.steps || schema.axes.empty() || schema.axes.size() > kMaxDenseAxes || is_sorted) return std::nullopt;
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
