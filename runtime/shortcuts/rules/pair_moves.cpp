#include "runtime/shortcuts/rules/pair_moves.h"

#include <algorithm>

#include "runtime/schema/cases.h"
#include "runtime/schema/entail.h"

namespace grundy {

using namespace schema;

namespace {

/// The two piles that a move leaves, in an order that does not depend on how it puts them.
std::pair<Term, Term> unordered_piles(const PairMove& move) {
    const auto in_order = [](const Term& x, const Term& y) -> std::pair<Term, Term> {
        return std::minmax({linear(x).term(), linear(y).term()});
    };
    const auto [x, y] = in_order(move.first, move.second);
    const bool is_sorting = std::min(x.op(), y.op()) == Op::Min && std::max(x.op(), y.op()) == Op::Max &&
                            in_order(x[0], x[1]) == in_order(y[0], y[1]);
    return is_sorting ? in_order(x[0], x[1]) : std::pair(x, y);
}

/// What the variable of a written move may be in terms of a known move's amount. Each is one to one.
Terms renamings(const PairMove& written, const PairMove& known) {
    Terms found{amount(), amount() - 1, amount() + 1};
    for (const Term& pile : {written.first, written.second}) {
        // What is left may count up from a remainder.
        const Term* const quotient = find_part(pile, [](const Term& part) { return part.op() == Op::FloorDivide; });
        if (quotient == nullptr || quotient->uses(Op::Variable)) continue;
        for (const int shift : {-1, 0, 1}) found.push_back(amount() - *quotient + shift);
    }
    const auto [first, second] = unordered_piles(written);
    for (const Term& pile : {first, second}) {
        for (const Term& target : {known.first, known.second}) {
            const Integer slope = linear(target).coefficient(amount());
            const auto solved = slope == 1 || slope == -1 ? solved_for(amount(), linear(pile), target) : std::nullopt;
            if (solved) found.push_back(linear(*solved).term());
        }
    }
    return found;
}

PairMove substituted(const PairMove& move, const Term& leaf, const Term& replacement) {
    const auto replace = [&](const Term& term) { return substitute(term, leaf, replacement); };
    return {replace(move.first), replace(move.second), conjuncts(replace(all_of(move.guard)))};
}

/// Where the piles are equal, one name serves for both, so that k * a and k * b are seen to be the same.
PairMove where(const Term& order, const PairMove& move) {
    PairMove narrowed = order.op() == Op::Equal ? substituted(move, order[1], order[0]) : move;
    narrowed.guard.insert(narrowed.guard.begin(), order);
    return narrowed;
}

Term without_remainders(const Term& term) {
    if (!term.uses(Op::Modulo)) return term;
    Terms parts;
    for (const Term& operand : term.operands()) parts.push_back(without_remainders(operand));
    return term.op() == Op::Modulo ? parts[0] - parts[0] / parts[1] * parts[1] : make_term(term.op(), std::move(parts));
}

PairMove as_pair_move(const LinearMove& move) {
    return {without_remainders(move.after(0)), without_remainders(move.after(1)),
            conjuncts(without_remainders(all_of(move.guard())))};
}

}  // namespace

std::optional<PairMoves> PairMoves::match(const Rulebook& rules, const std::array<Term, 2>& piles,
                                          const std::vector<PairMove>& known) {
    const Schema& schema = rules.schema;
    const Term a = Term::axis(0), b = Term::axis(1);
    const auto has_variable = [](const MoveSchema& move) { return !move.variables.empty(); };
    if (schema.axes.size() != 2 || !has_only_steps(schema) || !std::ranges::all_of(schema.moves, has_variable) ||
        !entails(schema, {}, all_of({at_least(piles[0], 0), at_least(piles[1], 0)}))) {
        return std::nullopt;
    }
    PairMoves moves(rules, known.size());
    for (const Term& order : {at_most(a + 1, b), at_most(b + 1, a), equals(a, b)}) {
        if (!moves.match_where(order, known)) return std::nullopt;
    }
    return moves;
}

bool PairMoves::match_where(const Term& order, std::vector<PairMove> known) {
    for (PairMove& move : known) move = where(order, move);
    for (const MoveSchema& move : schema_.moves) {
        if (!add_written(move, order, known)) return false;
    }
    for (std::size_t index = 0; index < known.size(); ++index) {
        Terms offered;
        for (const PairMove& spelling : spellings_[index]) {
            if (spelling.guard.front() == order) offered.push_back(all_of(spelling.guard));
        }
        const auto covers = [&](const Term& guard) { return entails(schema_, known[index].guard, guard); };
        if (std::ranges::none_of(offered, covers) && !covers(any_of(offered))) return false;
    }
    return true;
}

/// Files the move under the known ones that it spells. It returns false if the move offers what no known one does.
bool PairMoves::add_written(const MoveSchema& move, const Term& order, const std::vector<PairMove>& known) {
    if (is_impossible(schema_, joined(move.guard, {order}))) return true;
    if (const std::optional<LinearMove> normal = linear_move(schema_, move, {order})) {
        PairMove written = where(order, as_pair_move(*normal));
        written.guard = without_roundings(schema_, written.guard);
        return is_impossible(schema_, written.guard) || add_spellings(written, known);
    }
    constexpr std::size_t kLargestGuard = 100;  // The cases may be exponentially many in its size.
    if (all_of(move.guard).size() > kLargestGuard) return false;
    const std::vector<MoveSchema> cases = cases_by_condition(move);
    return !cases.empty() &&
           std::ranges::all_of(cases, [&](const MoveSchema& one) { return add_written(one, order, known); });
}

/// False if the written move is none of the known ones.
bool PairMoves::add_spellings(const PairMove& written, const std::vector<PairMove>& known) {
    bool is_known = false;
    for (std::size_t index = 0; index < known.size(); ++index) {
        for (const Term& variable : renamings(written, known[index])) {
            PairMove spelling = substituted(written, amount(), variable);
            if (unordered_piles(spelling) != unordered_piles(known[index])) continue;
            spelling.guard = without_roundings(schema_, spelling.guard);
            if (!entails(schema_, spelling.guard, all_of(known[index].guard))) continue;
            // The known guard comes early, so that it is tested before anything is divided.
            spelling.guard.insert(spelling.guard.begin() + 1, known[index].guard.begin(), known[index].guard.end());
            spellings_[index].push_back(std::move(spelling));
            is_known = true;
            break;
        }
    }
    return is_known;
}

std::optional<std::array<Integer, 2>> PairMoves::piles_at(Values coordinates) const {
    // Two ints need no list of axes, whose allocation would cost as much as the theorem does.
    const auto is_int_shape = [](const Shape& shape) { return shape.kind == Shape::Kind::Int; };
    if (std::ranges::all_of(schema_.shapes, is_int_shape) && std::ranges::all_of(coordinates, &Value::is_int)) {
        std::array piles{Integer(coordinates[0]), Integer(coordinates[1])};
        return is_within_bounds(schema_, piles) ? std::optional(std::move(piles)) : std::nullopt;
    }
    const std::optional<std::vector<Integer>> axes = axes_of(schema_, coordinates);
    return axes ? std::optional(std::array{axes->front(), axes->back()}) : std::nullopt;
}

void PairMoves::add_option(std::span<const Integer> piles, std::size_t index, const Integer& amount,
                           Options& options) const {
    const Bindings bindings{.axes = piles, .variables = {&amount, 1}};
    const auto holds = [&](const Term& condition) { return evaluate(condition, bindings).as_bool(); };
    for (const auto& [first, second, guard] : spellings_[index]) {
        if (!std::ranges::all_of(guard, holds)) continue;
        const std::array next{Integer(evaluate(first, bindings)), Integer(evaluate(second, bindings))};
        options.push_back(position_at(schema_, *game_, next));
    }
}

}  // namespace grundy
