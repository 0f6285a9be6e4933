#include "runtime/shortcuts/one_pile/periodic_condition.h"

#include <algorithm>
#include <numeric>

#include "runtime/value/collections/collections.h"

namespace grundy::one_pile {
namespace {

using schema::Op;

bool is_straight(const schema::Linear& form) {
    return form.summands.size() == 1 && form.summands[0].unknown.op() == Op::Variable;
}

}  // namespace

std::optional<PeriodicCondition> PeriodicCondition::of(const schema::Term& condition, const schema::Term& number) {
    PeriodicCondition result;
    result.condition_ = substitute(condition, number, schema::Term::variable(0));
    return result.take_in(result.condition_) ? std::optional(std::move(result)) : std::nullopt;
}

bool PeriodicCondition::take_in(const schema::Term& term) {
    if (!term.uses(Op::Variable)) return true;
    if (term.op() == Op::Modulo && term[1].is_constant()) return take_in_remainder(term);
    if (term.op() == Op::Equal || term.op() == Op::LessEqual) {
        if (const schema::Linear gap = linear(term[1] - term[0]); is_straight(gap)) return note_turn(gap, 0);
    }
    if (term.op() == Op::In && term[1].value().kind() == Kind::Set && is_straight(linear(term[0]))) {
        const schema::Linear item = linear(term[0]);
        const auto note_member = [&](const Value& member) { return note_turn(item, Integer(member)); };
        return std::ranges::all_of(set_members(term[1].value()), note_member);
    }
    const auto parts = term.operands();
    return !parts.empty() && std::ranges::all_of(parts, [&](const schema::Term& part) { return take_in(part); });
}

/// x % m and x // d % m, for a straight x.
bool PeriodicCondition::take_in_remainder(const schema::Term& term) {
    const bool is_digit = term[0].op() == Op::FloorDivide && term[0][1].is_constant();
    if (!is_straight(linear(is_digit ? term[0][0] : term[0]))) return take_in(term[0]);
    const Integer length = gcd(Integer(term[1].value()) * (is_digit ? Integer(term[0][1].value()) : 1), 0);
    if (length == 0 || length > kLongestPeriod) return false;
    period_ = std::lcm(period_, length.as_small());
    return period_ <= kLongestPeriod;
}

/// A comparison may change where a straight form meets a level, and just after.
bool PeriodicCondition::note_turn(const schema::Linear& form, const Integer& level) {
    const Integer point = (level - form.constant) / form.summands[0].coefficient;
    if (point >= kLatestStart) return false;
    for (const Integer& turn : {point, point + 1}) {
        if (turn > 0) start_ = std::max(start_, turning_points_.emplace_back(turn.as_small()));
    }
    return true;
}

}  // namespace grundy::one_pile
