#include "runtime/proof/induction/rules.h"

#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

using schema::MoveSchema;

constexpr std::size_t kMostUnrolled = 12;
constexpr std::int64_t kMostPieces = 4;

Step split_step(const MoveSchema& move, std::int64_t count) {
    Step step{move.variables.size(), all_of(move.guard), {}};
    Term rest = move.rest;
    for (std::int64_t i = 1; i <= count; ++i) {
        const Term piece = i == count ? rest : Term::variable(static_cast<int>(step.variables++));
        const Term least = i == 1 ? Term(1) : step.parts.back()[0] + (move.unequal ? 1 : 0);
        step.guard = both(step.guard, at_least(piece, least));
        step.parts.push_back({piece});
        rest = rest - piece;
    }
    if (count == 0) step.guard = both(step.guard, equals(rest, 0));
    return step;
}

bool add_split_steps(const MoveSchema& move, std::vector<Step>& steps) {
    const Value counts = move.counts.is_int() ? make_list({&move.counts, 1}) : move.counts;
    if (is_endless(counts) || is_number(counts)) return false;
    bool is_expressed = true;
    for_each_item(counts, [&](const Value& count) {
        is_expressed = count.is_small() && count.as_small() >= 0 && count.as_small() <= kMostPieces;
        if (is_expressed) steps.push_back(split_step(move, count.as_small()));
        return is_expressed;
    });
    return is_expressed;
}

bool add_steps(const schema::Schema& schema, const MoveSchema& move, std::vector<Step>& steps) {
    if (move.kind == MoveSchema::Kind::Split) return is_plain_pile(schema, 0) && add_split_steps(move, steps);
    Step step{move.variables.size(), all_of(move.guard), {}, move.gain.value_or(0)};
    if (move.kind == MoveSchema::Kind::Step) step.parts = {next_axes(schema, move)};
    for (const schema::Part& part : move.parts) {
        if (!part.game.is_none()) return false;
        step.parts.push_back(part.axes);
    }
    steps.push_back(std::move(step));
    return true;
}

Term verdict_condition(const schema::Schema& schema, ir::Verdict verdict) {
    Terms conditions;
    for (const schema::Ending& ending : schema.verdicts) {
        if (ending.verdict == verdict) conditions.push_back(ending.condition);
    }
    return any_of(conditions);
}

template <class Visit>
void for_each_term(Rules& rules, Visit visit) {
    for (Term* term : {&rules.domain, &rules.wins, &rules.loses, &rules.draws, &rules.hazard}) visit(*term);
    for (Step& step : rules.steps) {
        visit(step.guard);
        visit(step.gain);
        for (Terms& part : step.parts) std::for_each(part.begin(), part.end(), visit);
    }
}

}  // namespace

bool Rules::splits() const {
    return std::any_of(steps.begin(), steps.end(), [](const Step& step) { return step.parts.size() > 1; });
}

bool Rules::is_sum_of_axes() const {
    const auto stays_on_one_axis = [&](const Step& step) {
        if (step.parts.size() != 1) return false;
        std::size_t touched = 0;
        for (std::size_t i = parameters; i < dimension(); ++i) {
            const Term axis = Term::axis(static_cast<int>(i));
            const auto reads_axis = [&](const Term& next) { return next != axis && next.contains(axis); };
            const Terms& next = step.parts[0];
            touched +=
                next[i] != axis || step.guard.contains(axis) || std::any_of(next.begin(), next.end(), reads_axis);
        }
        return touched == 1;
    };
    return dimension() >= parameters + 2 && std::all_of(steps.begin(), steps.end(), stays_on_one_axis);
}

std::size_t Rules::most_variables() const {
    return steps.empty() ? 0 : std::ranges::max_element(steps, {}, &Step::variables)->variables;
}

Term Rules::can_move() const { return any_of(mapped(steps, std::mem_fn(&Step::guard))); }

std::optional<Rules> rules_of(const schema::Schema& schema) {
    const std::size_t parameters = schema.parameters.size();
    Rules rules;
    rules.names = schema.parameters;
    rules.parameters = parameters;
    Terms bounds;
    for (std::size_t i = 0; i < parameters; ++i) bounds.push_back(at_least(Term::parameter(static_cast<int>(i)), 1));
    for (const schema::Axis& axis : schema.axes) {
        rules.names.push_back(axis.name);
        bounds.insert(bounds.end(), axis.bounds.begin(), axis.bounds.end());
    }
    rules.domain = all_of(bounds);
    rules.wins = verdict_condition(schema, ir::Verdict::Win);
    rules.loses = verdict_condition(schema, ir::Verdict::Lose);
    rules.draws = verdict_condition(schema, ir::Verdict::Draw);
    rules.hazard = any_of(schema.hazards);
    for (const MoveSchema& written : schema.moves) {
        for (const MoveSchema& move : unroll(written, kMostUnrolled).value_or(std::vector{written})) {
            if (!add_steps(schema, move, rules.steps)) return std::nullopt;
        }
    }

    bool is_expressed = true;
    for_each_term(rules, [&](Term& term) {
        term = with_parameters_as_axes(term, parameters);
        is_expressed = is_expressed && !uses_sequence(term);
    });
    const Terms unchanged = first_axes(parameters);
    for (Step& step : rules.steps) {
        for (Terms& part : step.parts) part.insert(part.begin(), unchanged.begin(), unchanged.end());
    }
    return is_expressed ? std::optional(std::move(rules)) : std::nullopt;
}

Term with_parameters_as_axes(const Term& term, std::size_t parameters) {
    return substitute(term, [&](const Term& leaf) {
        if (leaf.op() == Op::Variable) return leaf;
        return Term::axis(leaf.index() + (leaf.op() == Op::Axis ? static_cast<int>(parameters) : 0));
    });
}

}  // namespace grundy::proof
