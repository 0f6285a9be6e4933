#include "runtime/shortcuts/one_pile/number_line.h"

#include "base/allowance.h"
#include "runtime/schema/entail.h"
#include "runtime/value/collections/collections.h"

namespace grundy::one_pile {
namespace {

using schema::Linear;
using schema::Op;
using schema::Term;

std::optional<Spans> spans_in_bounds(const Term& comparison, const Spans& within) {
    Sizes bounds;
    if (!bounds.narrow(comparison, schema::amount())) return std::nullopt;
    Spans found;
    for (const Span& span : within) {
        Span part = overlap(span, {bounds.lowest.value_or(span.first), bounds.highest.value_or(span.last)});
        if (!part.is_empty()) found.push_back(std::move(part));
    }
    return found;
}

std::optional<Spans> spans_in_set(const Linear& item, const Value& set, const Spans& within) {
    if (set.kind() != Kind::Set || !item.without(schema::amount()).is_constant()) return std::nullopt;
    const Integer slope = item.coefficient(schema::amount());
    if (slope == 0) return std::nullopt;
    const Values members = set_members(set);
    Spans found;
    for (const Span& span : within) {
        const auto [low, high] = std::minmax({slope * span.first + item.constant, slope * span.last + item.constant});
        const auto before = std::ssize(found);
        auto member = std::lower_bound(members.begin(), members.end(), low.value(), ValueOrder());
        for (; member != members.end() && Integer(*member) <= high; ++member) {
            poll_budget();
            const Integer multiple = Integer(*member) - item.constant;
            if (multiple % slope == 0) found.push_back({multiple / slope, multiple / slope});
        }
        if (slope < 0) std::reverse(found.begin() + before, found.end());
    }
    return found;
}

std::optional<Span> steps_of(const Term& function, const Sizes& domain);

std::optional<Span> steps_of_unknown(const Term& unknown, const Sizes& domain) {
    const Op op = unknown.op();
    if (op == Op::Variable) return Span{1, 1};
    if (op == Op::Multiply && unknown[0].op() == Op::Variable && unknown[0] == unknown[1] && domain.lowest &&
        domain.highest) {
        return Span{2 * *domain.lowest + 1, 2 * *domain.highest - 1};
    }
    const std::optional<Span> inner = op == Op::If || op == Op::Index ? std::nullopt : steps_of(unknown[0], domain);
    if (!inner) return std::nullopt;
    if (op == Op::Isqrt || op == Op::BitLength) {
        const Integer fall = std::max<Integer>(-inner->first, 0), rise = std::max<Integer>(inner->last, 0);
        // A root changes by d only where the number changes by at least d * d.
        return op == Op::Isqrt ? Span{-isqrt(fall), isqrt(rise)} : Span{-fall, rise};
    }
    if (op == Op::FloorDivide && at_least(unknown[1], 1).is_true()) {
        const Integer divisor(unknown[1].value());
        return Span{inner->first / divisor, -(-inner->last / divisor)};
    }
    const std::optional<Span> other = op == Op::Min || op == Op::Max ? steps_of(unknown[1], domain) : std::nullopt;
    if (!other) return std::nullopt;
    return Span{std::min(inner->first, other->first), std::max(inner->last, other->last)};
}

/// Bounds on function(n + 1) - function(n), from its form alone.
std::optional<Span> steps_of(const Term& function, const Sizes& domain) {
    Span total{0, 0};
    for (const auto& [unknown, times] : linear(function).summands) {
        const std::optional<Span> part = steps_of_unknown(unknown, domain);
        if (!part) return std::nullopt;
        total.first += times * (times > 0 ? part->first : part->last);
        total.last += times * (times > 0 ? part->last : part->first);
    }
    return total;
}

}  // namespace

bool Sizes::narrow(const Term& condition, const Term& size) {
    if (condition.op() != Op::LessEqual) return condition.is_true();
    const std::vector<Linear> rows = schema::inequalities_of(condition);
    const auto is_bound = [&](const Linear& row) {
        return row.summands.size() == 1 && row.summands[0].unknown == size;
    };
    if (!std::ranges::all_of(rows, is_bound)) return false;
    for (const Linear& row : rows) {
        if (row.summands[0].coefficient > 0) {
            lowest = lowest ? std::max(*lowest, -row.constant) : -row.constant;
        } else {
            highest = highest ? std::min(*highest, row.constant) : row.constant;
        }
    }
    return true;
}

schema::Terms Sizes::conditions(const Term& size) const {
    schema::Terms all;
    if (lowest) all.push_back(at_least(size, *lowest));
    if (highest) all.push_back(at_most(size, *highest));
    return all;
}

Spans without(const Spans& all, const Spans& some) {
    Spans rest;
    auto cut = some.begin();
    for (Span span : all) {
        for (; cut != some.end() && cut->first <= span.last; ++cut) {
            if (span.first < cut->first) rest.push_back({span.first, cut->first - 1});
            span.first = std::max(span.first, cut->last + 1);
            if (span.is_empty()) break;
        }
        if (!span.is_empty()) rest.push_back(std::move(span));
    }
    return rest;
}

std::optional<Spans> spans_where(const Term& condition, const Spans& within) {
    const Op op = condition.op();
    if (within.empty() || condition.is_false()) return Spans();
    if (op == Op::Constant) return within;
    if (op == Op::LessEqual) return spans_in_bounds(condition, within);
    if (op == Op::In) return spans_in_set(linear(condition[0]), condition[1].value(), within);
    if (op == Op::Equal) {
        return spans_where(schema::all_of({at_most(condition[0], condition[1]), at_least(condition[0], condition[1])}),
                           within);
    }
    if (op == Op::And) {
        std::optional<Spans> found = within;
        for (const Term& part : condition.operands()) found = found ? spans_where(part, *found) : found;
        return found;
    }
    const std::optional<Spans> others = spans_where(!condition, within);  // Of an Or or a Not.
    return others ? std::optional(without(within, *others)) : std::nullopt;
}

bool never_falls(const Term& function, const Sizes& domain) {
    if (const std::optional<Span> steps = steps_of(function, domain); steps && steps->first >= 0) return true;
    // A function that falls at all usually does so at once, and that is quicker to see than a proof is to fail.
    bool falls = false;
    if (domain.lowest)
        try_within({}, OnError::GiveUp,
                   [&] { falls = value_at(function, *domain.lowest + 1) < value_at(function, *domain.lowest); });
    if (falls) return false;
    const Term n = Term::variable(0);
    schema::Terms facts = domain.conditions(n);
    if (domain.highest) facts.push_back(at_most(n + 1, *domain.highest));
    return entails({}, std::move(facts), at_least(substitute(function, n, n + 1), function));
}

}  // namespace grundy::one_pile
