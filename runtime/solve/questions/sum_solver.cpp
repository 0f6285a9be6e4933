#include "runtime/solve/questions/sum_solver.h"

#include <fmt/core.h>

#include "base/fail.h"
#include "runtime/solve/graph/options.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

Evidence sprague_grundy() {
    return {"the Sprague-Grundy theorem",
            {"Each part acts as a Nim heap of its SG value."},
            {"So the sum's value is their xor, and the player to move loses exactly when that is 0."}};
}

}  // namespace

Integer SumSolver::sg(const Value& position) {
    if (position.is<Position>()) return parts_.sg(position);
    if (position.is<Misere>()) refuse_sg_of_misere(position);
    require_addable(entries_of(position));
    parts_.explainer.credit_sum(sprague_grundy);
    Integer total = 0;
    for (const Value& part : entries_of(position)) {
        poll_budget();
        total ^= parts_.sg(part);
    }
    return total;
}

Outcome SumSolver::outcome(const Value& position) {
    const Whole whole(position);
    require_addable(whole.parts());
    const bool is_sum = !whole.inner.is<Position>();
    if (whole.play == Play::Normal) {
        const std::optional<NimValueOfSum> known = is_sum ? nim_value(whole.parts()) : std::nullopt;
        return known ? outcome_from(*known, whole.parts()) : outcome_without_theory(whole);
    }
    if (!is_sum && !is_compound(whole.inner.as<Position>().game())) return outcome_without_theory(whole);
    Outcome searched{};
    const auto valued = misere.value(whole.inner, false, [&] { searched = outcome_without_theory(whole); });
    return valued ? outcome_if_losing(valued->is_lost()) : searched;
}

std::unique_ptr<ValuedSum> SumSolver::value_in_misere(const Whole& whole) {
    return misere.value(whole.inner, true, [&] { outcome_without_theory(whole); });
}

Outcome SumSolver::outcome_without_theory(const Whole& whole) {
    if (whole.inner.is<Position>()) return parts_.outcome(whole.inner, whole.play);
    return search(whole, Question::Outcome).outcome;
}

Outcome SumSolver::outcome_from(const NimValueOfSum& worth, Values parts) {
    if (worth.endless_parts.empty()) return outcome_if_losing(worth.heap == 0);
    if (worth.endless_parts.size() > 1) return Outcome::D;
    const Value& endless = parts[worth.endless_parts[0]];
    bool can_win = false;
    parts_.visit(endless, [&](Instance&) {
        for_each_option(parts_.shared, endless, Labels::Skip, [&](const Option& option) {
            const PartSolver::NimValue after = parts_.nim_value(option.after);
            can_win = after.kind == PartSolver::NimValue::Kind::Heap && after.heap == worth.heap;
            return !can_win;
        });
    });
    return can_win ? Outcome::N : Outcome::D;
}

Ending SumSolver::remoteness(const Value& position) {
    const Whole whole(position);
    if (whole.inner.is<Position>()) return parts_.remoteness(whole.inner, whole.play);
    return search(whole, Question::Remoteness);
}

Value SumSolver::score(const Value& position) {
    if (position.is<Position>()) return parts_.score(position);
    const Whole whole(position);
    require_addable(whole.parts());
    for (const Value& part : whole.parts()) require_score(part.as<Position>().game());
    if (whole.play == Play::Normal) return Value::small(0);
    fail(fmt::format("{} has no score: a scoring game is won on points, not by the last move", brief(position)),
         "leave out `misere`; to play for the lower score, negate each `gain`");
}

std::optional<NimValueOfSum> SumSolver::nim_value(Values parts) {
    if (parts.size() != 1) parts_.explainer.credit_sum(sprague_grundy);
    NimValueOfSum sum;
    sum.heaps.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        poll_budget();
        const PartSolver::NimValue part = parts_.nim_value(parts[i]);
        if (part.kind == PartSolver::NimValue::Kind::Unknown) return std::nullopt;
        if (part.kind == PartSolver::NimValue::Kind::Endless) sum.endless_parts.push_back(i);
        sum.heap ^= part.heap;
        sum.heaps.push_back(part.heap);
    }
    return sum;
}

Ending SumSolver::search(const Whole& whole, Question::Kind kind) {
    for (const Value& part : whole.parts()) parts_.visit(part, [](Instance&) {});
    const Progress progress(
        [&] { return fmt::format("solving a sum: {} positions so far", parts_.shared.effort.positions()); });
    const Ending ending = parts_.sum_search.solve(whole.inner, {kind, whole.play});
    parts_.explainer.credit_sum(SumSearch::evidence);
    return ending;
}

}  // namespace grundy::solve
