#include "runtime/proof/sentinels.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/proof/formulas/vocabulary.h"
#include "runtime/schema/entail.h"
#include "runtime/schema/read.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/rules.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostSentinelCases = 32, kLongestSentinelText = 10'000;
/// How far below its floor a computed default, such as `n - 1`, is followed.
constexpr std::int64_t kDeepestDefault = 4;

std::size_t family_parameters(const Game& game) { return game.is_family ? game.signature->parameters.size() : 0; }

bool has_default_on(const Game& game, std::size_t axis) {
    const ir::Game& definition = definition_of(game);
    const std::size_t parameters = family_parameters(game);
    return axis < parameters ? definition.parameters[axis].has_default
                             : definition.coordinates[axis - parameters].has_default;
}

/// Whether an int below the floor is a position, though no proof ranges over it.
bool has_assumed_floor(const Game& game, std::size_t axis) {
    const std::size_t parameters = family_parameters(game);
    return axis < parameters ||
           definition_of(game).coordinates[axis - parameters].kind == ir::Coordinate::Kind::Bookkeeping;
}

schema::Reading reading_of(const Game& game, const SentinelCase& one) {
    const std::size_t parameters = family_parameters(game);
    schema::Reading reading{.shapes = std::vector<schema::Shape>(game.signature->coordinates.size())};
    reading.fixed_parameters.assign(parameters, Value::unset());
    for (std::size_t axis = 0; axis < one.values.size(); ++axis) {
        if (!one.values[axis].is_constant()) continue;
        if (axis < parameters) {
            reading.fixed_parameters[axis] = one.values[axis].value();
        } else {
            reading.shapes[axis - parameters] = {schema::Shape::Kind::Fixed, 1, one.values[axis].value()};
        }
    }
    return reading;
}

/// The default of the axis that follows those of the case, as a schema would write it.
std::optional<Term> default_after(Machine& machine, const Game& game, const SentinelCase& one) {
    const auto parameters = static_cast<int>(family_parameters(game));
    Terms given = one.values;
    for (int axis = 0; axis < std::ssize(given); ++axis) {
        if (given[axis].is_constant()) continue;
        given[axis] = axis < parameters ? Term::parameter(axis) : Term::axis(axis - parameters);
    }
    return schema::read_default(machine, game, given);
}

/// The least value that such a default is not shown to exceed, from `floor` down; nothing if that is too far down.
std::optional<std::int64_t> depth_of_default(Machine& machine, const Game& game, const SentinelCase& one,
                                             const Term& value, std::int64_t floor) {
    schema::Reading reading = reading_of(game, one);
    reading.bounds_only = true;
    std::optional<schema::Schema> bounds = schema::read_schema(machine, game, reading);
    if (!bounds) return std::nullopt;
    // The bounds of this axis and the later ones are no facts yet.
    for (std::size_t i = 0; i < bounds->axes.size(); ++i) {
        if (family_parameters(game) + i >= one.values.size()) bounds->axes[i].bounds.clear();
    }
    for (std::int64_t least = floor; least >= floor - kDeepestDefault; --least) {
        if (entails(*bounds, {}, at_least(value, least))) return least;
    }
    return std::nullopt;
}

/// Nothing if a move leaves a value that is no int.
std::optional<Rules> rules_of_case(Machine& machine, const Game& game, const SentinelCase& one) {
    const std::optional<schema::Schema> schema = schema::read_schema(machine, game, reading_of(game, one));
    std::optional<Rules> rules = schema ? rules_of(*schema) : std::nullopt;
    if (!rules) return std::nullopt;
    const auto is_no_int = [](const Term& axis) { return axis.is_constant() && !axis.value().is_int(); };
    for (const Step& step : rules->steps) {
        for (const Terms& part : step.parts) {
            if (std::ranges::any_of(part, is_no_int)) return std::nullopt;
        }
    }
    Terms bounds = conjuncts(rules->domain);
    for (std::size_t axis = 0; axis < rules->parameters; ++axis) {
        if (one.values[axis].is_constant()) std::erase(bounds, at_least(Term::axis(static_cast<int>(axis)), 1));
    }
    rules->domain = all_of(bounds);
    return rules;
}

void restrict_to(Rules& rules, const Term& selector) {
    for (Term* term : {&rules.domain, &rules.wins, &rules.loses, &rules.draws, &rules.hazard}) {
        *term = both(selector, *term);
    }
    for (Step& step : rules.steps) step.guard = both(selector, step.guard);
}

Term axis_of(const Sentinel& sentinel) { return Term::axis(static_cast<int>(sentinel.axis)); }

}  // namespace

Sentinels::Sentinels(Machine& machine, const Game& game, std::span<const std::optional<std::int64_t>> floors)
    : defaults_(floors.size()) {
    for (std::size_t axis = 0; axis < floors.size() && !uncovered_; ++axis) {
        if (has_default_on(game, axis) && !cover(machine, game, axis, floors[axis])) uncovered_ = axis;
    }
}

bool Sentinels::cover(Machine& machine, const Game& game, std::size_t axis, std::optional<std::int64_t> floor) {
    const std::vector<SentinelCase> before = cases(axis);
    std::map<std::int64_t, Value> values;
    const auto add = [&](std::int64_t code, const Value& value) {
        return equal(values.try_emplace(code, value).first->second, value);
    };
    for (const SentinelCase& one : before) {
        const std::optional<Term> value = default_after(machine, game, one);
        if (!value) return false;
        Term code = with_parameters_as_axes(*value, family_parameters(game));
        const bool is_int = !value->is_constant() || value->value().is_int();
        const bool may_be_below = floor && has_assumed_floor(game, axis);
        if (value->is_constant() && (!is_int || (may_be_below && Integer(value->value()) < *floor))) {
            if (!floor || !add(*floor - 1, value->value())) return false;
            code = *floor - 1;
        } else if (!value->is_constant() && may_be_below) {
            const std::optional<std::int64_t> least = depth_of_default(machine, game, one, *value, *floor);
            if (!least) return false;
            for (std::int64_t below = *least; below < *floor; ++below) {
                if (!add(below, Value::small(below))) return false;
            }
        }
        const bool is_same = &one == &before.front() || code == defaults_[axis];
        defaults_[axis] = is_same ? code : if_else(one.selector, code, defaults_[axis]);
    }
    if (before.size() * (values.size() + 1) > kMostSentinelCases) return false;
    for (const auto& [code, value] : values) {
        all_.push_back({axis, code, value, floor.value_or(0), equals(defaults_[axis], code)});
    }
    return true;
}

std::vector<SentinelCase> Sentinels::cases(std::size_t axes) const {
    std::vector<SentinelCase> found = {{first_axes(axes)}};
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const std::vector<SentinelCase> earlier = found;
        for (const Sentinel& sentinel : all_) {
            if (sentinel.axis != axis) continue;
            for (std::size_t i = 0; i < earlier.size(); ++i) {
                found[i].selector = both(earlier[i].selector, at_least(axis_of(sentinel), sentinel.floor));
                SentinelCase& added = found.emplace_back(earlier[i]);
                added.values[axis] = Term(sentinel.value);
                added.selector =
                    schema::all_of({added.selector, equals(axis_of(sentinel), sentinel.code), sentinel.condition});
            }
        }
    }
    return found;
}

Terms Sentinels::with_defaults(std::size_t given, std::size_t axes) const {
    Terms all = first_axes(given);
    while (all.size() < axes) all.push_back(with_axes(defaults_[all.size()], all));
    return all;
}

std::optional<Rules> Sentinels::extend(Rules ordinary, Machine& machine, const Game& game) const {
    if (all_.empty()) return ordinary;
    const std::vector<SentinelCase> all_cases = cases(ordinary.dimension());
    Rules whole = std::move(ordinary);
    restrict_to(whole, all_cases.front().selector);
    const std::size_t ordinary_steps = whole.steps.size();
    for (const SentinelCase& one : std::span(all_cases).subspan(1)) {
        if (one.selector.is_false()) continue;
        std::optional<Rules> rules = rules_of_case(machine, game, one);
        if (!rules) return std::nullopt;
        restrict_to(*rules, one.selector);
        for (Term Rules::*term : {&Rules::domain, &Rules::wins, &Rules::loses, &Rules::draws, &Rules::hazard}) {
            whole.*term = either(whole.*term, *rules.*term);
        }
        whole.steps.insert(whole.steps.end(), rules->steps.begin(), rules->steps.end());
    }
    // A move that keeps a computed sentinel may lead to where it is no longer the default.
    for (const Step& step : std::span(whole.steps).subspan(ordinary_steps)) {
        for (const Terms& part : step.parts) {
            whole.hazard = either(whole.hazard, both(step.guard, !with_axes(whole.domain, part)));
        }
    }
    return whole;
}

std::optional<std::vector<Value>> Sentinels::values_of(const Point& point) const {
    std::vector<Value> values = mapped(point, std::mem_fn(&Integer::value));
    for (const Sentinel& sentinel : all_) {
        if (sentinel.axis >= point.size() || point[sentinel.axis] != sentinel.code) continue;
        if (!holds(sentinel.condition, {point})) return std::nullopt;
        values[sentinel.axis] = sentinel.value;
    }
    return values;
}

std::optional<Point> Sentinels::point_of(Values values) const {
    Point point;
    for (const Value& value : values) {
        std::optional<Integer> number = value.is_int() ? std::optional(Integer(value)) : std::nullopt;
        for (const Sentinel& sentinel : all_) {
            if (sentinel.axis != point.size()) continue;
            if (equal(sentinel.value, value)) {
                number = sentinel.code;
                break;
            }
            if (number == sentinel.code) number.reset();
        }
        if (!number) return std::nullopt;
        point.push_back(*number);
    }
    return point;
}

std::string Sentinels::source_from(std::size_t first, const Term& formula,
                                   const std::vector<std::string>& names) const {
    if (first == all_.size()) return formula_source(formula, names);
    const Sentinel& sentinel = all_[first];
    const Term axis = axis_of(sentinel);
    if (!formula.contains(axis) || equal(sentinel.value, Value::small(sentinel.code))) {
        return source_from(first + 1, formula, names);
    }
    std::map<Term, Term> decided = {{equals(axis, sentinel.code), Term::truth(false)}};
    const auto is_on_axis = [&](const Sentinel& other) { return other.axis == sentinel.axis; };
    if (std::ranges::count_if(all_, is_on_axis) == 1)
        decided.emplace(at_least(axis, sentinel.floor), Term::truth(true));
    return fmt::format("({}) if {} == {} else {}",
                       source_from(first + 1, substitute(formula, axis, sentinel.code), names), names[sentinel.axis],
                       brief(sentinel.value, kLongestSentinelText),
                       source_from(first + 1, with_parts_replaced(formula, decided), names));
}

}  // namespace grundy::proof
