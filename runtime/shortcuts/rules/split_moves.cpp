// Each move is first rewritten in terms of the amount that it takes and the piles that it leaves, in place of the pile
// and the loop variables. The conditions on the amount alone then give a set of amounts. The other conditions must be
// decided, one way or the other, by how many of the piles are empty and whether any are equal.
#include "runtime/shortcuts/rules/split_moves.h"

#include <algorithm>
#include <numeric>

#include "runtime/schema/cases.h"
#include "runtime/schema/entail.h"
#include "runtime/schema/linear_move.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"

namespace grundy {

using namespace schema;
using splitting::Cut;
using splitting::Pile;

namespace {

constexpr std::size_t kMostWrittenParts = 4;
constexpr int kMostSplitParts = 16;
constexpr std::size_t kMostListedAmounts = 4096;
constexpr Pile kLargestAmount = Pile{1} << 40;

/// A move's guard in the new terms: amount() is what it takes, and axis i is the i-th pile that it leaves.
struct Sharing {
    Terms on_amount;
    Terms on_piles;
};

std::optional<Terms> piles_left_by(const MoveSchema& move) {
    if (move.kind == MoveSchema::Kind::Split) return Terms{move.rest};
    if (move.kind == MoveSchema::Kind::Step) return Terms{move.changes.empty() ? Term::axis(0) : move.changes[0].value};
    Terms piles;
    for (const Part& part : move.parts) {
        if (!part.game.is_none()) return std::nullopt;
        piles.push_back(part.axes[0]);
    }
    return piles.size() <= kMostWrittenParts ? std::optional(piles) : std::nullopt;
}

std::optional<Sharing> as_sharing(const MoveSchema& move, const Terms& piles) {
    const int loops = static_cast<int>(move.variables.size());
    Term whole = Term::variable(loops);
    for (int i = 0; i < std::ssize(piles); ++i) whole = whole + Term::axis(i);

    MoveSchema rewritten;
    rewritten.variables.resize(loops + 1);
    rewritten.guard = conjuncts(substitute(all_of(move.guard), Term::axis(0), whole));
    for (int i = 0; i < std::ssize(piles); ++i) {
        rewritten.guard.push_back(equals(substitute(piles[i], Term::axis(0), whole), Term::axis(i)));
    }
    rewritten = without_fixed_variables(std::move(rewritten), 1);
    if (rewritten.variables.size() > 1) return std::nullopt;
    Sharing sharing;
    for (const Term& condition : conjuncts(cancelled(all_of(rewritten.guard)))) {
        (condition.uses(Op::Axis) ? sharing.on_piles : sharing.on_amount).push_back(condition);
    }
    return sharing;
}

std::optional<Pile> as_amount(const Integer& number) {
    return number >= 0 && number <= kLargestAmount ? std::optional(number.as_small()) : std::nullopt;
}

/// Joins the amounts of unrolled moves, which are ascending, into arithmetic progressions.
std::optional<std::vector<Cut>> as_runs(const std::vector<MoveSchema>& singles) {
    std::vector<Cut> runs;
    for (const MoveSchema& single : singles) {
        const std::optional<Pile> amount = as_amount(Integer(single.rest.value()));
        if (!amount || !single.guard.empty()) return std::nullopt;
        if (!runs.empty() && runs.back().least == runs.back().most) runs.back().step = *amount - runs.back().least;
        if (runs.empty() || runs.back().most + runs.back().step != *amount) runs.push_back({.least = *amount});
        runs.back().most = *amount;
    }
    return runs;
}

std::optional<std::vector<Cut>> as_progression(const Schema& schema, const MoveSchema& move) {
    const std::optional<LinearMove> normal = linear_move(schema, move);
    if (!normal || !normal->has_amount || normal->deltas.size() != 1 || !normal->conditions.empty() ||
        normal->at_least.size() != 1 || normal->at_most.size() > 1) {
        return std::nullopt;
    }
    const Linear taken = normal->deltas[0].change * -1;
    const Integer step = taken.coefficient(amount());
    const auto taken_at = [&](const Linear& bound) { return as_amount(taken.constant + step * bound.constant); };
    const std::optional<Pile> least = taken_at(normal->at_least[0]);
    const std::optional<Pile> most = normal->at_most.empty() ? splitting::kEndless : taken_at(normal->at_most[0]);
    if (!least || !most || *most < *least || step < 1 || step > kLargestAmount) return std::nullopt;
    return std::vector<Cut>{{*least, *most, step.as_small()}};
}

std::optional<std::vector<Cut>> amounts_that(const Schema& schema, const Terms& conditions) {
    MoveSchema taking;
    taking.variables = {"amount"};
    taking.guard = conditions;
    taking.rest = amount();
    if (const auto singles = unroll(taking, kMostListedAmounts)) return as_runs(*singles);
    taking.changes = {{0, Term::axis(0) - amount()}};
    return as_progression(schema, taking);
}

enum class Allowed : std::uint8_t { Always, Never, Sometimes };

Allowed allowed_where(const Sharing& sharing, Terms facts) {
    facts = joined(std::move(facts), sharing.on_amount);
    if (entails(Schema(), facts, all_of(sharing.on_piles))) return Allowed::Always;
    return is_impossible(Schema(), joined(facts, sharing.on_piles)) ? Allowed::Never : Allowed::Sometimes;
}

/// Whether the move may leave `count` piles in some order, where `empty` of them are empty and the others ascend by at
/// least `gap`. If a `tie` is given, the pile of that rank equals the one before it.
Allowed allowed_in_some_order(const Sharing& sharing, int count, int empty, int gap, int tie = 0) {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    Allowed result = Allowed::Never;
    do {
        Terms facts;
        for (int rank = 0; rank < count; ++rank) {
            const Term pile = Term::axis(order[rank]);
            const Term least = rank <= empty ? Term(rank == empty ? 1 : 0) : Term::axis(order[rank - 1]) + gap;
            facts.push_back(rank < empty || (tie > 0 && rank == tie) ? equals(pile, least) : at_least(pile, least));
        }
        const Allowed allowed = allowed_where(sharing, facts);
        if (allowed == Allowed::Always) return allowed;
        if (allowed == Allowed::Sometimes) result = allowed;
    } while (std::next_permutation(order.begin(), order.end()));
    return result;
}

/// The ways in which a move leaves the rest, as cuts whose amounts are yet to be filled in.
std::optional<std::vector<Cut>> written_leavings(const Sharing& sharing, int count) {
    std::vector<Cut> leavings;
    for (int empty = 0; empty <= count; ++empty) {
        const Allowed allowed = allowed_in_some_order(sharing, count, empty, 0);
        if (allowed == Allowed::Never) continue;
        const bool unequal = allowed == Allowed::Sometimes;
        if (unequal && allowed_in_some_order(sharing, count, empty, 1) != Allowed::Always) return std::nullopt;
        for (int tie = empty + 1; unequal && tie < count; ++tie) {
            if (allowed_in_some_order(sharing, count, empty, 0, tie) != Allowed::Never) return std::nullopt;
        }
        leavings.push_back({.parts = count - empty, .unequal = unequal, .empty_piles = empty});
    }
    return leavings;
}

std::optional<std::vector<Cut>> split_leavings(const Sharing& sharing, const MoveSchema& move) {
    const bool is_collection = move.counts.is<List>() || move.counts.is<Range>() || move.counts.kind() == Kind::Set;
    if (!is_collection && !move.counts.is_int()) return std::nullopt;
    std::vector<Cut> leavings;
    bool is_understood = true;
    // An endless range of counts is read as far as some count, which then stands for all the greater ones too.
    const bool has_no_end = move.counts.is<Range>() && is_endless(move.counts);
    if (has_no_end && Integer(move.counts.as<Range>().step) != 1) return std::nullopt;
    for_each_item(is_collection ? move.counts : make_list({&move.counts, 1}), [&](const Value& count) {
        is_understood = count.is_small() && count.as_small() >= 0 && count.as_small() <= kMostSplitParts;
        if (!is_understood) return false;
        const int parts = static_cast<int>(count.as_small());
        const Term rest = Term::axis(0);
        const int least_rest = move.unequal ? parts * (parts + 1) / 2 : parts;
        const Allowed allowed = allowed_where(sharing, {parts == 0 ? equals(rest, 0) : at_least(rest, least_rest)});
        const bool or_more = has_no_end && parts >= 3;
        if (allowed == Allowed::Always)
            leavings.push_back({.parts = parts, .unequal = move.unequal && parts >= 2, .or_more = or_more});
        is_understood = allowed != Allowed::Sometimes;
        return is_understood && !or_more;
    });
    return is_understood ? std::optional(leavings) : std::nullopt;
}

bool add_whole_move(const Schema& schema, const MoveSchema& move, std::vector<Cut>& cuts) {
    std::optional<Terms> piles = piles_left_by(move);
    if (!piles || move.gain) return false;
    const bool is_written = move.kind != MoveSchema::Kind::Split;
    const int always_empty = is_written ? static_cast<int>(std::erase(*piles, Term(0))) : 0;
    const std::optional<Sharing> sharing = as_sharing(move, *piles);
    if (!sharing) return false;
    const auto leavings =
        is_written ? written_leavings(*sharing, static_cast<int>(piles->size())) : split_leavings(*sharing, move);
    if (!leavings) return false;
    const std::optional<std::vector<Cut>> amounts = amounts_that(schema, sharing->on_amount);
    if (!amounts) return false;
    std::vector<Cut> added;
    for (const Cut& way : *leavings) {
        const int empty_piles = always_empty + way.empty_piles;
        for (const Cut& run : *amounts) {
            if (run.least == 0 && way.parts < 2) return false;
            added.push_back({run.least, run.most, run.step, way.parts, way.unequal, way.or_more, empty_piles});
        }
    }
    cuts.insert(cuts.end(), added.begin(), added.end());
    return true;
}

/// A move such as `leave self(max(0, i - 2)) + ...` is a different cut in each of its cases.
bool add_split_moves(const Schema& schema, const MoveSchema& move, int& tries_left, std::vector<Cut>& cuts) {
    constexpr std::size_t kMostUnrolled = 64;
    if (add_whole_move(schema, move, cuts) || is_impossible(schema, move.guard)) return true;
    if (--tries_left < 0) return false;
    std::vector<MoveSchema> cases = cases_by_condition(move);
    if (cases.empty()) cases = cases_by_clamp(move);
    if (cases.empty() && !move.variables.empty()) cases = unroll(move, kMostUnrolled).value_or(cases);
    return !cases.empty() && std::ranges::all_of(cases, [&](const MoveSchema& one) {
        return add_split_moves(schema, one, tries_left, cuts);
    });
}

}  // namespace

Value option_of(const Cut& cut, const Game& game, std::vector<Integer> piles) {
    piles.resize(piles.size() + cut.empty_piles);
    std::vector<Value> parts;
    parts.reserve(piles.size());
    for (const Integer& pile : piles) parts.push_back(make_position(game, {&pile.value(), 1}));
    return make_sum(std::move(parts));
}

std::optional<SplitRules> read_split_rules(const Schema& schema) {
    constexpr int kTriesForAMove = 16;
    if (schema.axes.size() != 1 || !schema.hazards.empty() || !schema.verdicts.empty()) return std::nullopt;
    SplitRules rules{.least_pile = is_plain_pile(schema, 0) ? 0 : 1};
    if (!are_equivalent(Schema(), schema.axes[0].bounds, {at_least(Term::axis(0), rules.least_pile)})) {
        return std::nullopt;
    }
    for (const MoveSchema& move : schema.moves) {
        int tries_left = kTriesForAMove;
        if (!add_split_moves(schema, move, tries_left, rules.cuts)) return std::nullopt;
    }
    return rules;
}

}  // namespace grundy
