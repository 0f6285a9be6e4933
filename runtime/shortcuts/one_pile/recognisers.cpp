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

void add_interval_methods(Methods& methods, IntervalRule found, bool eager) {
    const auto rule = std::make_shared<const IntervalRule>(std::move(found));
    add_if_found(methods, solve_maximum_nim(rule, eager));
    add_if_found(methods, solve_by_runs(rule));
    add_if_found(methods, solve_by_blocks(rule));
    methods.push_back(solve_by_sliding_mex(rule));
}

}  // namespace

Methods recognise_one_pile(const Rulebook& rules) {
    Methods methods;
    const Subject& subject = rules.subject;
    const auto pile = rules.steps ? pile_rules(subject.game, rules.schema, *rules.steps) : std::nullopt;
    if (const auto game = pile ? as_subtraction(*pile) : std::nullopt) {
        methods.push_back(solve_subtraction(*game, subject.eager));
        return methods;
    }
    if (rules.schema.axes.size() == 1) {
        if (auto window = window_rules(subject, rules.schema)) methods.push_back(solve_by_window(*std::move(window)));
    }
    if (auto rule = pile ? as_interval_rule(*pile, names_of(rules.schema)) : std::nullopt) {
        add_interval_methods(methods, *std::move(rule), subject.eager);
    } else {
        add_if_found(methods, recognise_multiplication(rules));
    }
    return methods;
}

}  // namespace grundy::one_pile
