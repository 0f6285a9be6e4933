#include "runtime/shortcuts/one_pile/periodic_condition.h"

#include <algorithm>

#include "runtime/schema/linear.h"
#include "runtime/value/collections.h"

namespace grundy::one_pile {
namespace {

using schema::Op;

/// Finds where, and how often, all the parts of a term repeat.
class RepeatFinder {
public:
    Integer start = 0, period = 1;

    bool take_in(const schema::Term& term) {
        if (!term.uses(Op::Variable)) return true;
        if (term.op() == Op::Modulo && term[1].is_constant()) return take_in_remainder(term);
        if (term.op() == Op::Equal || term.op() == Op::LessEqual) {
            const schema::Linear gap = linear(term[1] - term[0]);
            if (is_straight(gap)) return pass(gap, 0);
        }
        if (term.op() == Op::In && term[1].value().kind() == Kind::Set && is_straight(linear(term[0]))) {
            const Values members = set_members(term[1].value());
            return pass(linear(term[0]), Integer(members.front())) && pass(linear(term[0]), Integer(members.back()));
        }
        const auto parts = term.operands();
        return !parts.empty() &&
               std::all_of(parts.begin(), parts.end(), [&](const auto& part) { return take_in(part); });
    }

private:
    static bool is_straight(const schema::Linear& form) {
        return form.summands.size() == 1 && form.summands[0].unknown.op() == Op::Variable;
    }

    /// Moves the start beyond the point where a straight form meets a level.
    bool pass(const schema::Linear& form, const Integer& level) {
        start = std::max(start, (level - form.constant) / form.summands[0].coefficient + 1);
        return true;
    }

    /// x % m and x // d % m, for a straight x.
    bool take_in_remainder(const schema::Term& term) {
        const bool is_digit = term[0].op() == Op::FloorDivide && term[0][1].is_constant();
        if (!is_straight(linear(is_digit ? term[0][0] : term[0]))) return take_in(term[0]);
        const Integer length = gcd(Integer(term[1].value()) * (is_digit ? Integer(term[0][1].value()) : 1), 0);
        if (length == 0) return false;
        period = period / gcd(period, length) * length;
        return period <= PeriodicCondition::kLongestPeriod;
    }
};

}  // namespace

std::optional<PeriodicCondition> PeriodicCondition::of(const schema::Term& condition, const schema::Term& number) {
    constexpr std::int64_t kLatestStart = std::int64_t{1} << 40;
    PeriodicCondition result;
    result.condition_ = substitute(condition, number, schema::Term::variable(0));
    RepeatFinder finder;
    if (!finder.take_in(result.condition_) || finder.start > kLatestStart) return std::nullopt;
    result.start_ = finder.start.as_small();
    result.by_remainder_.resize(finder.period.as_small());
    for (std::int64_t n = result.start_; n < result.start_ + result.period(); ++n) {
        result.by_remainder_[n % result.period()] = result.holds_exactly(n);
    }
    return result;
}

bool PeriodicCondition::holds_exactly(const Integer& number) const {
    return evaluate(condition_, {.variables = {&number, 1}}).as_bool();
}

}  // namespace grundy::one_pile
