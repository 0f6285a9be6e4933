#include "runtime/proof/arithmetic/oracle.h"

#include <algorithm>

#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/proof/arithmetic/smt_text.h"

namespace grundy::proof {
namespace {

constexpr unsigned kFirstEffort = 200'000;
constexpr unsigned kLinearAttempts = 12;
constexpr int kRefinements = 6;
/// Z3 does not count all its work on products, so they get a share of the clock too.
constexpr double kNonlinearShare = 0.1;

}  // namespace

Solution Oracle::solve(const Term& condition, std::size_t axes, std::size_t variables) {
    if (condition.is_false()) return {Satisfiable::No};
    if (condition.is_true()) return {Satisfiable::Yes, {Point(axes), Point(variables)}};
    axes = std::max(axes, leaf_count(condition, Op::Axis));
    Relaxation relaxation(condition);
    const std::size_t unknowns = std::max(variables, relaxation.variable_count());
    for (int i = 0; i < kRefinements; ++i) {
        Solution solution = ask(relaxation.conditions(), axes, unknowns, true);
        if (!solution.exists() || holds(condition, solution.values)) return solution;
        if (!relaxation.refine(solution.values)) return {};
    }
    const Terms products = relaxation.exact_products();
    if (products.empty()) return {};
    const Solution solution = ask({all_of(relaxation.conditions()), all_of(products)}, axes, unknowns, false);
    return !solution.exists() || holds(condition, solution.values) ? solution : Solution{};
}

Solution Oracle::ask(const Terms& conditions, std::size_t axes, std::size_t variables, bool is_linear) {
    Z3Query query{.script = {}, .unknowns = smt_unknowns(axes, variables)};
    query.script = smt_script(query.unknowns, conditions);
    const Deadline limit = is_linear ? deadline : deadline.share(kNonlinearShare);
    Z3Reply reply;
    try {
        for (; query.attempt < (is_linear ? kLinearAttempts : 2) && reply.answer == Satisfiable::Unknown;
             ++query.attempt) {
            query.effort = kFirstEffort << (query.attempt / 2 * 2);
double t0 = clock() / 1e6; if (getenv("PD")) { FILE* f = fopen("/tmp/proof_last.smt2", "w"); fputs(query.script.c_str(), f); fclose(f); } //DBG
            reply = z3_.check(query, limit);
if (getenv("PZ")) fprintf(stderr, "%.2f z3 %zu bytes lin %d attempt %u -> %d in %.3f\n", clock() / 1e6, query.script.size(), is_linear, query.attempt, (int)reply.answer, clock() / 1e6 - t0); //DBG
        }
    } catch (const OutOfTime&) {
        deadline.poll();
    }
    Solution solution{reply.answer};
    for (std::size_t i = 0; i < reply.numerals.size(); ++i) {
        const std::optional<Value> number = parse_number(reply.numerals[i]);
        if (!number || !number->is_int()) return {};
        (i < axes ? solution.values.axes : solution.values.variables).emplace_back(*number);
    }
    return solution;
}

}  // namespace grundy::proof
