#include "runtime/shortcuts/one_pile/recognisers.h"

#include "runtime/shortcuts/one_pile/interval_rule.h"
#include "runtime/shortcuts/one_pile/repeated_window.h"
#include "runtime/shortcuts/one_pile/subtraction_method.h"

namespace grundy::one_pile {
namespace {

void add_if_found(Methods& methods, std::unique_ptr<Method> method) {
    if (method) methods.push_back(std::move(method));
}

std::unique_ptr<Method> solve_subtraction(const Subtraction& game, bool eager) {
    if (auto method = solve_amount_range(game)) return method;
    if (auto method = solve_all_but(game)) return method;
    return solve_by_table(game, eager);
}

Methods solve_pile(const PileRules& rules, const schema::Names& names, bool eager) {
    Methods methods;
    if (const auto game = as_subtraction(rules)) {
        methods.push_back(solve_subtraction(*game, eager));
        return methods;
    }
    if (auto window = names.axes.size() == 1 ? window_rules(rules) : std::nullopt) {
        methods.push_back(solve_by_window(*std::move(window)));
    }
    if (auto found = as_interval_rule(rules, names)) {
        const auto rule = std::make_shared<const IntervalRule>(*std::move(found));
        add_if_found(methods, solve_maximum_nim(rule, eager));
        add_if_found(methods, solve_by_runs(rule));
        add_if_found(methods, solve_by_blocks(rule));
        methods.push_back(solve_by_sliding_mex(rule));
    }
    return methods;
}

}  // namespace

Methods recognise_one_pile(const Rulebook& rules) {
    const Subject& subject = rules.subject;
    const auto pile = rules.steps ? pile_rules(&subject.game, rules.schema, *rules.steps) : std::nullopt;
    Methods methods = pile ? solve_pile(*pile, names_of(rules.schema), subject.eager) : Methods();
    if (!pile && rules.schema.axes.size() == 1) {
        if (auto window = window_rules(subject, rules.schema)) methods.push_back(solve_by_window(*std::move(window)));
    }
    if (methods.empty()) add_if_found(methods, recognise_multiplication(rules));
    return methods;
}

Methods recognise_bare_pile(const schema::Schema& schema, const std::vector<schema::LinearMove>& steps, bool eager) {
    const auto pile = pile_rules(nullptr, schema, steps);
    return pile ? solve_pile(*pile, names_of(schema), eager) : Methods();
}

}  // namespace grundy::one_pile
