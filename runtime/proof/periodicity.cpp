#include "runtime/proof/periodicity.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "base/shared_time.h"
#include "runtime/proof/automatic/oracle.h"
#include "runtime/proof/findings.h"
#include "runtime/proof/formulas/periods.h"
#include "runtime/proof/guess.h"
#include "runtime/shortcuts/one_pile/repetition.h"
#include "runtime/shortcuts/one_pile/window_rules.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"

namespace grundy::proof {
namespace {

/// So many piles show any pattern that is short enough to be a formula.
constexpr std::int64_t kPilesForFormula = 2048, kLongestFormula = 600;
constexpr std::int64_t kFarPile = 1 << 20;
constexpr double kSecondsForPeriod = 10;

/// The least pile, if the game's piles go up from there. A sentinel is no pile.
std::optional<std::int64_t> lowest_pile(const Arena& pile) {
    const std::int64_t low = pile.box_up_to(kFarPile)[0].low;
    const bool has_sentinel = std::ranges::count(pile.sentinels().all(), std::size_t{0}, &Sentinel::axis) > 0;
    return low > -kFarPile && low < kFarPile && !has_sentinel ? std::optional(low) : std::nullopt;
}

/// P positions repeat where the values do, or else end, as the values rise.
std::optional<Period> outcomes_from_period(const Arena& pile, const Period& of_sg, const Integer& limit) {
    const std::optional<std::int64_t> low = lowest_pile(pile);
    const Integer end = of_sg.start + of_sg.period;
    if (!low || !end.is_small() || end - *low > limit) return std::nullopt;
    bool has_gap = false;
    const auto is_losing = [&](std::int64_t size) {
        const std::optional<Value> position = pile.position_at({size});
        has_gap = has_gap || !position;
        return position ? Integer(pile.truth_at(*position)) : Integer(0);
    };
    const PileCycle known =
        of_sg.saltus == 0 ? PileCycle{of_sg.start.as_small(), of_sg.period.as_small()} : PileCycle{end.as_small(), 1};
    const Period least = one_pile::least_period(known, *low, is_losing);
    return has_gap ? std::nullopt : std::optional(least);
}

std::optional<Period> period_by_shortcut(const Arena& pile, const Integer& limit) {
    const Game& game = pile.game();
    const auto [kind, play] = pile.question();
    if (kind == Question::Sg) return pile.solver.period(Value::share(&game), limit);
    {
        Reads reads;
        const PureScope scope(pile.machine, reads);
        if (auto period = one_pile::period_of_outcomes({pile.machine, pile.solver, game, true}, play, limit)) {
            return period;
        }
    }
    if (play == Play::Misere || has_verdict(game)) return std::nullopt;
    const std::optional<Period> of_sg = pile.solver.period(Value::share(&game), limit);
    return of_sg ? outcomes_from_period(pile, *of_sg, limit) : std::nullopt;
}

/// Reads the period off a formula in one axis, far beyond its constants, and has Z3 confirm it and find its start.
class FormulaPeriod {
public:
    FormulaPeriod(Term formula, Term domain)
        : value_(formula.is_condition() ? if_else(formula, 1, 0) : std::move(formula)), domain_(std::move(domain)) {}

    std::optional<Period> find(std::int64_t lowest) {
        Integer far = kFarPile;
        for_each_part(value_, [&](const Term& part) {
            if (part.is_constant() && part.value().is_int()) {
                const Integer constant(part.value());
                far = std::max({far, 4 * constant, -4 * constant});
            }
        });
        std::optional<Period> period = seen_from(far);
        if (!period || !violation(*period, far).is_impossible()) return std::nullopt;
        for (Integer least = lowest; least < period->start;) {
            // Most periods start early.
            const Integer probe = std::min((least + period->start) / 2, least + (least - lowest) * (least - lowest));
            const Solution late = violation(*period, probe);
            if (!late.exists() && !late.is_impossible()) return std::nullopt;
            if (late.exists()) least = late.values.axes[0] + 1;
            if (late.is_impossible()) period->start = probe;
        }
        return period;
    }

private:
    /// The window holds any such period twice, so none that is shorter is passed over.
    [[nodiscard]] std::optional<Period> seen_from(const Integer& far) const {
        constexpr std::int64_t kWindow = 2 * kPilesForFormula;
        Point values;
        for (std::int64_t i = 0; i < kWindow; ++i) {
            poll_budget();
            values.push_back(value_at(value_, {{far + i}}).value_or(0));
        }
        for (std::int64_t period = 1; 2 * period <= kWindow; ++period) {
            poll_budget();
            const Integer saltus = values[period] - values[0];
            std::int64_t i = period;
            while (i < kWindow && values[i] - values[i - period] == saltus) ++i;
            if (i == kWindow) return Period{period, saltus, far};
        }
        return std::nullopt;
    }

    Solution violation(const Period& period, const Integer& from) {
        const Term pile = Term::axis(0);
        const Term repeats = equals(with_axes(value_, {pile + period.period}), value_ + period.saltus);
        return oracle_.solve(both(at_least(pile, from), !both(domain_, repeats)), 1);
    }

    Term value_, domain_;
    AutomaticOracle oracle_;
};

/// A guess takes seconds to fail, so nothing is tried unless a table repeats.
std::optional<Fit> period_in_table(const Arena& pile) {
    std::optional<Table> table = pile.tabulate(pile.box_at_stage(1), false);
    if (!table) table = pile.tabulate(pile.box_at_stage(0), false);
    return table ? fit_period(*table) : std::nullopt;
}

/// For a lone pile, the period that was seen is the whole claim. Other coordinates need a formula of their own.
Report proof_of_pattern(const Arena& arena, const Rules& rules, const Fit& seen) {
    if (rules.dimension() > 1) return conjecture_if_possible(arena);
    const Claim claim{arena.question(), seen.formula};
    Oracle oracle;
    const Proof proof = Prover(rules, oracle).prove(claim);
    if (proof.result != Proof::Result::Proved) return {};
    Report theorem = with_source(arena, theorem_of(claim, proof));
    arena.findings.add(arena, Findings::Origin::Claimed, theorem);
    return theorem;
}

PeriodReport period_by_formula(const Arena& arena, const Arena& pile, const Integer& limit) {
    const std::optional<Rules>& rules = arena.rules();
    const std::optional<std::int64_t> low = lowest_pile(pile);
    if (!rules) return {{}, arena.obstacle()};
    if (!low) return {{}, "the first coordinate is no pile with a least size"};
    if (limit < kPilesForFormula) return {{}, fmt::format("a formula is sought only from {} piles", kPilesForFormula)};
    const Report* const known = arena.findings.proved(arena);
    const std::optional<Fit> seen = known == nullptr ? period_in_table(pile) : std::nullopt;
    if (known == nullptr && !seen) return {{}, "the small piles do not repeat"};
    const Report found = seen ? proof_of_pattern(arena, *rules, *seen) : *known;
    if (!found.grounds) return {{}, "the small piles repeat, but no formula for them was proved"};
    const Terms axes = arena.sentinels().with_defaults(1, rules->dimension());
    const std::optional<Period> period =
        FormulaPeriod(with_axes(found.term, axes), with_axes(rules->domain, axes)).find(*low);
    if (period && period->start + period->period - *low <= limit) return {period};
    return {{}, fmt::format("{} is proved, but no period of it was", found.formula.value_or(""))};
}

std::string period_in_words(const Period& period, Question question) {
    return fmt::format("a shortcut proves that the {} repeat with period {}{} from {} on",
                       question.kind == Question::Sg ? "SG values" : "P positions", to_text(period.period.value()),
                       period.saltus == 0 ? "" : " and saltus " + to_text(period.saltus.value()),
                       to_text(period.start.value()));
}

}  // namespace

std::optional<Report> formula_of_period(const Arena& arena, PeriodUse use) {
    const std::optional<Rules>& rules = arena.rules();
    const bool is_one_pile = !arena.game().is_family && !arena.has_lists() && arena.coordinate_count() == 1;
    if (!rules || !is_one_pile || arena.question().kind == Question::Score) return std::nullopt;
    if (use == PeriodUse::First && !rules->splits()) return std::nullopt;
    const std::optional<std::int64_t> low = lowest_pile(arena);
    std::optional<Period> period;
    std::optional<Table> table;
    try_within({}, OnError::GiveUp, [&] {
        if (low) arena.affords(0, [&] { period = period_by_shortcut(arena, kPilesForFormula); });
        if (!period || period->start + period->period - *low > kLongestFormula || period->start < *low) return;
        const Box box = {{*low, (period->start + period->period).as_small()}};
        table = arena.tabulate(box, false);
    });
    if (!table || !period || std::ranges::count(table->cells, Table::kNoPosition) > 0) return std::nullopt;
    // Rising values, such as Lasker's, usually yield to an induction.
    if (use == PeriodUse::First && period->saltus != 0) return std::nullopt;
    const Term formula = periodic_formula(*table, period->start.as_small() - table->box[0].low,
                                          period->period.as_small(), period->saltus.as_small())
                             .formula;
    const auto grounds = std::make_shared<Grounds>(Grounds{{arena.question(), formula}, std::nullopt});
    const std::string reason = period_in_words(*period, arena.question());
    return with_source(arena, {Status::Proved, {reason}, {}, {}, formula, grounds});
}

PeriodReport find_period(const Arena& arena, const Integer& limit, bool may_prove) {
    const Arena pile = arena.with_coordinates(1);
    PeriodReport report{period_by_shortcut(pile, limit)};
    if (report.period) return report;
    report.why_none = may_prove ? "time ran out in the search for a formula" : "there is no prover here";
    // The piles that only a formula needs have no say in whether the question is an error.
    const bool has_run = try_within({}, OnError::GiveUp, [&] {
        if (may_prove) try_for(kSecondsForPeriod, [&] { report = period_by_formula(arena, pile, limit); });
    });
    if (!has_run) report.why_none = "the search for a formula met an error, or a limit";
    if (report.period) return report;
    return {{},
            fmt::format("no shortcut proves a period from {} piles, and {}", brief(limit.value()), report.why_none)};
}

}  // namespace grundy::proof
