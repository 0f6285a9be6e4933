#include "runtime/shortcuts/one_pile/interval_rule.h"

#include <algorithm>

#include "base/allowance.h"
#include "runtime/schema/entail.h"

namespace grundy::one_pile {
namespace {

using schema::Term;

bool all_leave_more(const schema::Terms& amounts, const Sizes& domain) {
    return std::ranges::all_of(amounts,
                               [&](const Term& amount) { return never_falls(Term::variable(0) - amount, domain); });
}

/// As functions of Variable 0.
schema::Terms as_functions(const std::vector<schema::Linear>& bounds, const Pile& pile) {
    schema::Terms functions;
    for (const schema::Linear& bound : bounds)
        functions.push_back(substitute(bound.term(), pile.term(), Term::variable(0)));
    return functions;
}

/// The bounds on the amount, as the user would write them.
std::string bounds_source(const IntervalRule& rule, const schema::Terms& bounds, schema::Op extreme) {
    std::optional<Term> all;
    for (const Term& bound : bounds) {
        const Term own = linear(rule.pile.turned(substitute(bound, Term::variable(0), rule.pile.term()))).term();
        all = all ? make_term(extreme, {*all, own}) : own;
    }
    return to_source(all.value_or(0), rule.names);
}

/// Reads `t * t <= n` as a bound on t. Requires that the amount is positive.
void take_roots(schema::LinearMove& step, const schema::Terms& facts) {
    const Term square = schema::amount() * schema::amount();
    std::erase_if(step.conditions, [&](const Term& condition) {
        if (condition.op() != schema::Op::LessEqual) return false;
        const Term most = linear(condition[1] - condition[0] + square).term();
        if (most.uses(schema::Op::Variable) || !entails({}, facts, at_least(most, 0))) return false;
        step.at_most.push_back(linear(make_term(schema::Op::Isqrt, {most})));
        return true;
    });
}

}  // namespace

Integer IntervalRule::lowest_option(const Integer& size) const {
    Integer lowest = floor;
    for (const Term& amount : most) lowest = std::max(lowest, size - value_at(amount, size));
    return lowest;
}

Integer IntervalRule::highest_option(const Integer& size) const { return std::max(floor, real_options(size).last); }

Span IntervalRule::real_options(const Integer& size) const {
    if (size <= floor) return {floor + 1, floor};
    Span span{size - value_at(most[0], size), size - value_at(least[0], size)};
    for (const Term& amount : std::span(most).subspan(1))
        span.first = std::max(span.first, size - value_at(amount, size));
    for (const Term& amount : std::span(least).subspan(1))
        span.last = std::min(span.last, size - value_at(amount, size));
    return span;
}

Span IntervalRule::options(const Integer& size) const {
    const Span real = real_options(size);
    return real.is_empty() ? real : Span{std::max(real.first, floor), std::max(real.last, floor)};
}

SharedRule as_interval_rule(const PileRules& rules, const schema::Names& names) {
    schema::LinearMove step = rules.steps[0];
    const Pile& pile = rules.pile;
    const Term size = pile.term();
    if (rules.steps.size() != 1 || step.at_least.empty()) return nullptr;
    if (step.deltas[0].change != linear(0 - schema::amount())) return nullptr;

    if (plain_direction(step) >= 0 && !entails({}, pile.facts_for(step), at_least(schema::amount(), 1))) return nullptr;
    if (!step.conditions.empty()) take_roots(step, pile.sizes.conditions(size));
    if (step.at_most.empty()) return nullptr;

    Sizes moving;  // The sizes that may have a move.
    if (pile.sizes.lowest) moving.lowest = *pile.sizes.lowest + 1;
    for (const Term& condition : step.conditions) {
        if (!moving.narrow(condition, size)) return nullptr;
    }
    for (const schema::Linear& bound : step.at_most) {
        if (bound.coefficient(size) == 1) moving.narrow(at_least(bound.term(), 1), size);
    }
    if (!moving.lowest || moving.highest) return nullptr;
    const Integer floor = *moving.lowest - 1;
    const Sizes domain{floor, pile.sizes.highest};
    IntervalRule rule{pile, floor, domain, as_functions(step.at_least, pile), as_functions(step.at_most, pile), names};
    rule.lowest_option_rises = all_leave_more(rule.most, rule.domain);
    rule.highest_option_rises = all_leave_more(rule.least, rule.domain);
    return std::make_shared<const IntervalRule>(std::move(rule));
}

Evidence IntervalMethod::evidence_for(const char* theorem, const char* condition, const char* conclusion) const {
    const std::string amounts = bounds_source(rule(), rule().least, schema::Op::Max) + ".." +
                                bounds_source(rule(), rule().most, schema::Op::Min);
    return {theorem, {"The amounts are " + amounts + ".", condition}, {conclusion}};
}

std::optional<Integer> IntervalMethod::size_in(Values coordinates) const {
    const std::optional<Integer> size = rule().pile.size_in(coordinates);
    return size ? std::optional(std::max(*size, rule().floor)) : std::nullopt;
}

std::optional<Integer> IntervalMethod::sg(Values coordinates) {
    std::optional<Integer> value;
    if (const std::optional<Integer> size = size_in(coordinates))
        try_within({}, OnError::GiveUp, [&] { value = value_of(*size); });
    return value;
}

std::optional<Options> IntervalMethod::options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) {
    const std::optional<Integer> size = size_in(coordinates);
    if (!size || !this->sg(coordinates)) return std::nullopt;
    if (rule().options(*size).is_empty()) return Options();
    return options_among(coordinates, sizes_worth(*size, sg), wanted);
}

Options IntervalMethod::options_among(Values coordinates, const std::vector<Span>& sizes, Wanted wanted) const {
    const Span real = rule().real_options(size_in(coordinates).value_or(rule().floor));
    Options options;
    for (Span span : sizes) {
        if (span.first == rule().floor) span.first = std::min(span.first, real.first);
        add_options(options, overlap(span, real), wanted,
                    [&](const Integer& size) { return rule().pile.position_with(coordinates, size); });
    }
    return options;
}

}  // namespace grundy::one_pile
