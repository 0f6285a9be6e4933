#include "runtime/shortcuts/pair_moves.h"

#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/roundings.h"

namespace grundy {

using namespace schema;

namespace {

Terms with_condition(Terms conditions, const Term& condition) {
    conditions.push_back(condition);
    return conditions;
}

/// What the variable of a written move may be in terms of a known move's amount. Each is one to one.
Terms renamings(const PairMove& written, const PairMove& known) {
    Terms found{amount(), amount() - 1};
    for (const Term& pile : {written.first, written.second}) {
        const Linear form = linear(pile);
        const Integer sign = form.coefficient(amount());
        const Term rest = form.without(amount()).term();
        if ((sign != 1 && sign != -1) || rest.uses(Op::Variable)) continue;
        for (const Term& target : {known.first, known.second}) {
            if (linear(target).coefficient(amount()) == -1) found.push_back(linear(sign * (target - rest)).term());
        }
    }
    return found;
}

PairMove renamed(const PairMove& move, const Term& variable) {
    const auto rename = [&](const Term& term) { return substitute(term, amount(), variable); };
    return {rename(move.first), rename(move.second), conjuncts(rename(all_of(move.guard)))};
}

bool is_case_of(const Schema& schema, const PairMove& written, const PairMove& known) {
    const Term straight = all_of({equals(written.first, known.first), equals(written.second, known.second)});
    const Term swapped = all_of({equals(written.first, known.second), equals(written.second, known.first)});
    return entails(schema, written.guard, equals(written.first + written.second, known.first + known.second)) &&
           entails(schema, written.guard, any_of({straight, swapped})) &&
           entails(schema, written.guard, all_of(known.guard));
}

}  // namespace

std::optional<PairMoves> PairMoves::match(const Rulebook& rules, const std::vector<PairMove>& known) {
    const Schema& schema = rules.schema;
    const Term a = Term::axis(0), b = Term::axis(1);
    const auto has_one_variable = [](const MoveSchema& move) { return move.variables.size() == 1; };
    if (schema.axes.size() != 2 || !has_only_steps(schema) ||
        !std::all_of(schema.moves.begin(), schema.moves.end(), has_one_variable) ||
        !entails(schema, {}, all_of({at_least(a, 0), at_least(b, 0)}))) {
        return std::nullopt;
    }
    PairMoves moves(rules, known.size());
    for (const Term& order : {at_most(a + 1, b), at_most(b + 1, a), equals(a, b)}) {
        if (!moves.match_where(order, known)) return std::nullopt;
    }
    return moves;
}

bool PairMoves::match_where(const Term& order, const std::vector<PairMove>& known) {
    for (const MoveSchema& move : schema_.moves) {
        const auto simplified = [&](const Term& term) { return simplify(schema_, {order}, term); };
        const Terms guard = without_roundings(schema_, conjuncts(all_of({order, simplified(all_of(move.guard))})));
        if (is_impossible(schema_, guard)) continue;
        const Terms next = next_axes(schema_, move);
        if (!add_spellings({simplified(next[0]), simplified(next[1]), guard}, known)) return false;
    }
    for (std::size_t index = 0; index < known.size(); ++index) {
        Terms offered;
        for (const PairMove& spelling : spellings_[index]) {
            if (spelling.guard.front() == order) offered.push_back(all_of(spelling.guard));
        }
        const Terms legal = with_condition(known[index].guard, order);
        const auto covers = [&](const Term& guard) { return entails(schema_, legal, guard); };
        if (std::none_of(offered.begin(), offered.end(), covers) && !covers(any_of(offered))) return false;
    }
    return true;
}

/// False if the written move is none of the known ones.
bool PairMoves::add_spellings(const PairMove& written, const std::vector<PairMove>& known) {
    bool is_known = false;
    for (std::size_t index = 0; index < known.size(); ++index) {
        for (const Term& variable : renamings(written, known[index])) {
            PairMove spelling = renamed(written, variable);
            if (!is_case_of(schema_, spelling, known[index])) continue;
            spellings_[index].push_back(std::move(spelling));
            is_known = true;
            break;
        }
    }
    return is_known;
}

void PairMoves::add_option(std::span<const Integer> piles, std::size_t index, const Integer& amount,
                           Options& options) const {
    const Bindings bindings{.axes = piles, .variables = {&amount, 1}};
    const auto holds = [&](const Term& condition) { return evaluate(condition, bindings).as_bool(); };
    for (const auto& [first, second, guard] : spellings_[index]) {
        if (!std::all_of(guard.begin(), guard.end(), holds)) continue;
        const std::array next{Integer(evaluate(first, bindings)), Integer(evaluate(second, bindings))};
        options.push_back(position_at(schema_, *game_, next));
    }
}

}  // namespace grundy
