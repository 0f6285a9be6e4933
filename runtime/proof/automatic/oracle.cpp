#include "runtime/proof/automatic/oracle.h"

#include "runtime/proof/automatic/translator.h"

namespace grundy::proof {

Solution AutomaticOracle::solve(const Term& condition, std::size_t axes, std::size_t variables) {
    const bool automata_go_first = needs_a_system(condition);
    Solution solution =
        automata_go_first ? by_automata(condition, axes, variables) : Oracle::solve(condition, axes, variables);
    if (solution.answer != Satisfiable::Unknown) return solution;
    return automata_go_first ? Oracle::solve(condition, axes, variables) : by_automata(condition, axes, variables);
}

Solution AutomaticOracle::by_automata(const Term& condition, std::size_t axes, std::size_t variables) {
    axes = std::max(axes, leaf_count(condition, Op::Axis));
    variables = std::max(variables, leaf_count(condition, Op::Variable));
    // Axes may be negative here, as a Translator's Variables may.
    const Term in_variables = substitute(condition, [&](const Term& leaf) {
        return Term::variable(leaf.index() + static_cast<int>(leaf.op() == Op::Variable ? axes : 0));
    });
    automata::Meter meter;
    const auto decide = [&](const automata::Numeration& system) -> Solution {
        std::optional<Point> values = Translator(system, meter).solve(in_variables);
        if (!values) return {Satisfiable::No};
        values->resize(axes + variables);
        const auto middle = values->begin() + static_cast<std::ptrdiff_t>(axes);
        const Assignment found{{values->begin(), middle}, {middle, values->end()}};
        return holds(condition, found) ? Solution{Satisfiable::Yes, found} : Solution{};
    };
    try {
        return in_some_system(decide).value_or(Solution{});
    } catch (const automata::TooLarge&) {
        has_overflowed_ = true;
        return {};
    }
}

}  // namespace grundy::proof
