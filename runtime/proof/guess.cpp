#include "runtime/proof/guess.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/shared_time.h"
#include "runtime/proof/prove.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

bool is_linear(const Term& formula) {
    const auto is_endless_set = [](const Term& part) { return part.is_constant() && part.value().is<Endless>(); };
    return !uses_any(formula, {Op::Power, Op::BitAnd, Op::Isqrt, Op::Popcount, Op::BitLength}) &&
           find_part(formula, is_endless_set) == nullptr;
}

/// Whether a table of ints and sentinels holds the starting positions, and the ints are what play leads to.
bool tables_reach_the_starts(const Arena& arena) {
    const auto is_int = [](const Sentinel& sentinel) { return sentinel.value.is_int(); };
    return !arena.sentinels().uncovered() && (arena.rules() || std::ranges::all_of(arena.sentinels().all(), is_int));
}

}  // namespace

Report guess(const Arena& arena) {
    const Arena starts = arena.with_coordinates(arena.required_coordinates());
    if (starts.names_every_coordinate() || starts.names().empty()) {
        return with_scope(arena, conjecture(arena));
    }
    const bool may_be_general = tables_reach_the_starts(arena);
    Report of_starts = with_share(may_be_general ? 0.3 : 1, [&] { return conjecture(starts); });
    // If even the starts need a formula like `n in fibs`, a long linear one for all positions is just their table.
    const bool is_hard = of_starts.status != Status::Unknown && !is_linear(of_starts.term);
    if (may_be_general) {
        Report general = conjecture_if_possible(arena, is_hard ? Persistence::FirstTable : Persistence::Full);
        // A formula that can be read is worth more than an automaton for all positions.
        const bool reads_better = of_starts.status != Status::Unknown && !of_starts.term.uses(Op::Automaton) &&
                                  general.term.uses(Op::Automaton);
        if (reads_better && general.status == Status::Proved) {
            Report compared = compare_with_proved(starts, of_starts.term, general);
            compared.formula = of_starts.formula;
            if (compared.status == Status::Proved) return with_scope(starts, std::move(compared));
        }
        if (general.status == Status::Proved || (general.status == Status::Checked && !reads_better)) {
            return with_scope(arena, std::move(general));
        }
    }
    if (of_starts.status == Status::Proved) return with_scope(starts, of_starts);
    if (of_starts.status != Status::Unknown)
        of_starts.detail.emplace_back("the other coordinates are at their defaults");
    return of_starts;
}

Report conjecture_if_possible(const Arena& arena, Persistence persistence) {
    try {
        return conjecture(arena, persistence);
    } catch (const Error& error) {
        if (error.failure != Failure::Runtime) throw;
        return {Status::Unknown, {"a small position gives an error: " + error.diagnostic.message}};
    }
}

}  // namespace grundy::proof
