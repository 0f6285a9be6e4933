#include "runtime/proof/conjecture.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/shared_time.h"
#include "runtime/proof/automatic/search.h"
#include "runtime/proof/findings.h"
#include "runtime/proof/periodicity.h"
#include "runtime/proof/sentinel_fit.h"
#include "runtime/solve/refusals.h"

namespace grundy::proof {
namespace {

constexpr int kLastStage = 3;
/// A formula this short is seldom wrong, so little time goes into testing it before its proof.
constexpr double kCostOfShortFormula = 20, kShareForQuickTest = 0.02, kShareForTable = 0.4;
constexpr int kMostCounterexamples = 12;
constexpr std::int64_t kLongestStepBack = 24;
/// In a game with few positions, any formula much longer than this is just its table.
constexpr double kCostOfAnyGame = 24, kCostPerPosition = 0.02;
/// In a Meter's steps, for the search for an automaton: after the first table, and after the second or the last.
constexpr std::uint64_t kFewSteps = 40'000'000, kManySteps = 400'000'000;
constexpr double kShareForAutomaton = 0.6, kShareAfterAutomaton = 0.4;

bool is_by_table(const Report& found) { return found.term.uses(Op::Automaton); }

bool may_hide_linear_formula(const Report& found) {
    const Grounds* const grounds = found.grounds.get();
    return grounds != nullptr && grounds->induction && grounds->induction->automata &&
           grounds->induction->automata->may_be_linear;
}

bool lies_in(const Box& box, const Point& point) {
    for (std::size_t i = 0; i < box.size(); ++i) {
        if (point[i] < box[i].low || point[i] > box[i].high) return false;
    }
    return true;
}

std::size_t positions_in(const Table& table) {
    return table.cells.size() - static_cast<std::size_t>(std::ranges::count(table.cells, Table::kNoPosition));
}

class Investigation {
public:
    Investigation(const Arena& arena, Persistence persistence)
        : arena_(arena),
          persistence_(persistence),
          last_fitted_stage_(persistence == Persistence::FirstTable ? 0 : kLastStage),
          extra_{Columns(arena.names().size())} {
        if (arena.rules() && arena.names_every_coordinate()) prover_.emplace(*arena.rules());
    }

    Report run() {
        if (!try_with_share(1, [&] { search(); })) objection_ = "time ran out";
        if (best_.status != Status::Proved && by_automaton_) return *by_automaton_;
        if (best_.status == Status::Checked) best_.detail.push_back("not proved: " + objection_);
        if (best_.status != Status::Unknown) return best_;
        best_.detail = {unconfirmed_.empty() ? failure_ : unconfirmed_};
        if (SharedTime::has_run_out()) best_.detail.insert(best_.detail.begin(), "time ran out");
        return best_;
    }

    /// Whether the first table comes with little effort.
    bool starts_cheaply() { return table(0) != nullptr; }
    [[nodiscard]] bool had_a_table() const { return made_table(0) != nullptr; }
    [[nodiscard]] bool lacked_a_test() const { return !unconfirmed_.empty() && stage_ == 0; }

private:
    /// Time may run out at any poll, so `best_` only ever changes in one step.
    void search() {
        while (has_table_to_fit() && !settles()) {
            best_ = {};
            unconfirmed_.clear();
            if (stage_ > 0) seek_automaton(stage_ == 1 ? kFewSteps : kManySteps);
            if (!by_automaton_) continue;
            if (persistence_ == Persistence::AnyProof) return;
            if (may_hide_linear_formula(*by_automaton_)) continue;
            // Beyond linear arithmetic, a formula that can be read shows in the first two tables.
            if (stage_ == 1) try_with_share(kShareAfterAutomaton, [&] { return has_table_to_fit() && settles(); });
            return;
        }
        if (best_.status != Status::Proved) seek_automaton(kManySteps);
        if (best_.status == Status::Unknown && !by_automaton_) fit_unproved_automaton();
    }

    bool has_table_to_fit() { return stage_ <= last_fitted_stage_ && table(stage_, stage_ <= 1) != nullptr; }

    /// The table of a stage, if it has been made.
    [[nodiscard]] const Table* made_table(int stage) const {
        const auto entry = tables_.find(stage);
        return entry != tables_.end() && entry->second ? &*entry->second : nullptr;
    }

    void seek_automaton(std::uint64_t most_steps) {
        const Table* const seen = made_table(made_table(1) != nullptr ? 1 : 0);
        if (!prover_ || by_automaton_ || seen == nullptr || is_whole(0)) return;
        if (std::exchange(steps_given_, most_steps) == most_steps) return;
        if (!automata_) automata_.emplace(*prover_, arena_.question(), *seen);
        try_with_share(stage_ > last_fitted_stage_ ? 1 : kShareForAutomaton, [&] {
            const auto found = automata_->run(most_steps);
            if (found) by_automaton_ = with_source(arena_, theorem_of(found->claim, found->proof));
        });
    }

    /// For rules that automata cannot follow, or only with too many states.
    void fit_unproved_automaton() {
        const int stage = made_table(2) != nullptr ? 1 : 0;
        const Table *const seen = made_table(stage), *const test = made_table(stage + 1);
        if (seen == nullptr || test == nullptr || is_whole(stage + 1)) return;
        const std::optional<Term> formula =
            automata_ && automata_->unproved() ? automata_->unproved() : fit_automaton(*seen);
        const Table* const largest = made_table(stage + 2) != nullptr ? made_table(stage + 2) : test;
        if (!formula || !largest->examples().mistakes(*formula).empty()) return;
        best_.term = *formula;
        record_test(*largest);
        const Proof::Result result = prove().result;
        if (result == Proof::Result::Refuted || result == Proof::Result::Flawed) best_ = {};
    }

    /// Null if it is too much work, or holds no more than the one before.
    const Table* table(int stage, bool insists = false, double share = kShareForTable) {
        const bool is_new = !tables_.contains(stage);
        std::optional<Table>& made = tables_[stage];
        const bool is_worth_trying = !made && (insists ? insisted_on_.insert(stage).second : is_new);
        if (is_worth_trying && stage <= kLastStage + 1 &&
            (stage == 0 || (grows_at(stage) && table(stage - 1) != nullptr))) {
            try_with_share(stage == 0 && insists ? 1 : share,
                           [&] { made = arena_.tabulate(arena_.box_at_stage(stage), insists); });
        }
        return made_table(stage);
    }

    [[nodiscard]] bool grows_at(int stage) const {
        return arena_.box_at_stage(stage) != arena_.box_at_stage(stage - 1);
    }

    [[nodiscard]] bool is_whole(int stage) const {
        const Box box = arena_.box_at_stage(stage);
        return std::all_of(box.begin(), box.end(), [](const Side& side) { return side.is_whole; });
    }

    [[nodiscard]] std::string describe(const Table& table) const {
        return arena_.describe(table.box, positions_in(table));
    }

    /// Tries one formula. If that is not the last word, it moves on to what should be fitted next.
    bool settles() {
        const Table& seen = *table(stage_);
        if (positions_in(seen) == 0) {
            failure_ = "nothing was checked, as the bounds leave no small position";
            ++stage_;
            return false;
        }
        failure_ = "no formula was found for " + describe(seen);
        const std::optional<Fit> fit = fit_by_sentinels(seen, extra_, arena_.sentinels().all());
        const double most_cost = kCostOfAnyGame + kCostPerPosition * static_cast<double>(seen.cells.size());
        if (!fit || (is_whole(stage_) && fit->cost > most_cost)) {
            // A pattern too long for three tables is unlikely to show in a fourth.
            stage_ += stage_ == 2 && seen.box.size() > 1 ? 2 : 1;
            return false;
        }
        best_.term = fit->formula;
        unconfirmed_ =
            arena_.source_of(fit->formula) + " fits " + describe(seen) + ", but was not confirmed on a larger table";
        if (is_whole(stage_)) record_test(seen);
        if (stage_ == 0 && prover_ && fit->cost <= kCostOfShortFormula) table(1, false, kShareForQuickTest);
        if (!survives(stage_ + 1)) return false;
        const Proof proof = prove();
        if (proof.result == Proof::Result::Proved) return true;
        if (proof.result == Proof::Result::Open) return survives(stage_ + 1, true) && survives(stage_ + 2);
        best_ = {};
        if (proof.result == Proof::Result::Flawed || !learn(fit->formula, proof.counterexample)) ++stage_;
        return false;
    }

    /// False if this stage's table contradicts the formula, and is then the next to be fitted.
    bool survives(int stage, bool insists = false) {
        const Table* test = stage <= kLastStage || best_.status == Status::Unknown ? table(stage, insists) : nullptr;
        if (test == nullptr) return true;
        if (!test->examples().mistakes(best_.term).empty()) {
            stage_ = stage;
            return false;
        }
        record_test(*test);
        return true;
    }

    void record_test(const Table& test) {
        best_ = with_source(arena_,
                            {.status = Status::Checked, .detail = {"true of " + describe(test)}, .term = best_.term});
    }

    Proof prove() {
        const Claim claim{arena_.question(), best_.term};
        Proof proof{
            .lines = {arena_.rules() ? "it says nothing of the positions that play leads to" : arena_.obstacle()}};
        if (prover_) proof = prover_->prove(claim);
        if (proof.result == Proof::Result::Proved) {
            best_ = with_source(arena_, theorem_of(claim, proof));
        } else {
            objection_ = proof.lines[0];
        }
        return proof;
    }

    /// Adds a counterexample beyond the tables to what must be fitted. False if a larger table is the better teacher.
    bool learn(const Term& formula, const Point& point) {
        const bool is_small = std::all_of(point.begin(), point.end(), [](const Integer& x) { return x.is_small(); });
        const bool is_near = lies_in(arena_.box_at_stage(std::min(stage_ + 2, kLastStage)), point);
        if (!is_small || is_near || ++counterexamples_ > kMostCounterexamples) return false;
        const std::optional<Integer> truth =
            prover_->linear().truth_at_counterexample({arena_.question(), formula}, point);
        if (!truth || !truth->is_small()) return false;
        add_extra(point, *truth);
        // The formula is proved just below, and those positions pin down where it stops being true.
        for (std::size_t axis = 0; axis < point.size(); ++axis) {
            for (std::int64_t step = 1; step <= kLongestStepBack; ++step) {
                Point lower = point;
                lower[axis] -= step;
                if (!holds(arena_.rules()->domain, {lower}) || !prover_->linear().ranks_below(lower, point)) continue;
                add_extra(lower, value_at(formula, {lower}).value_or(0));
            }
        }
        return true;
    }

    void add_extra(const Point& point, const Integer& truth) {
        extra_.add(mapped(point, std::mem_fn(&Integer::as_small)), truth.as_small());
    }

    const Arena& arena_;
    Persistence persistence_;
    int last_fitted_stage_;
    std::optional<AutomaticProver> prover_;
    std::map<int, std::optional<Table>> tables_;
    std::optional<AutomatonSearch> automata_;
    std::uint64_t steps_given_ = 0;  // To its last turn.
    std::optional<Report> by_automaton_;
    std::set<int> insisted_on_;
    Examples extra_;
    int stage_ = 0;
    int counterexamples_ = 0;
    Report best_;
    std::string failure_ = "even the small positions take too long to solve, or have answers that are no small ints";
    std::string unconfirmed_;  // Shows the formula at hand, until something contradicts it.
    std::string objection_;    // Why the last formula was not proved.
};

/// Where the usual tables cost too much, it fits the small ones that there are.
Report investigate_afresh(const Arena& arena, Persistence persistence) {
    const auto on_small_tables = [&] {
        const std::optional<Arena> small = arena.shrunk(kShareForTable);
        return small ? Investigation(*small, persistence).run() : Report();
    };
    Investigation usual(arena, persistence);
    std::optional<Report> small;
    if (!usual.starts_cheaply()) {
        small = with_share(0.8, on_small_tables);
        const bool may_be_proved = arena.rules() && arena.names_every_coordinate();
        if (small->status == (may_be_proved ? Status::Proved : Status::Checked)) return *small;
    }
    Report found = usual.run();
    if (found.status != Status::Unknown) return found;
    if (!small && usual.lacked_a_test()) small = on_small_tables();
    // Of two failures, the one that had a table has more to say.
    const bool is_small_better =
        small && (small->status != Status::Unknown || (!usual.had_a_table() && !small->detail.empty()));
    return is_small_better ? *small : found;
}

/// An earlier guess serves again. A claim that a script has had proved may be long, so it is only the second choice.
Report investigate(const Arena& arena, Persistence persistence) {
    if (const Report* known = arena.findings.find(arena, Findings::Origin::Guessed)) return *known;
    Report found = investigate_afresh(arena, persistence);
    const bool is_makeshift = persistence == Persistence::AnyProof && is_by_table(found);
    if (found.status == Status::Proved) {
        arena.findings.add(arena, is_makeshift ? Findings::Origin::Claimed : Findings::Origin::Guessed, found);
    }
    const Report* known = arena.findings.proved(arena);
    return found.status != Status::Proved && known != nullptr ? *known : found;
}

/// `a == b` rather than `a - 1 == b - 1`.
Term are_equal(const Term& a, const Term& b) {
    const bool is_shifted_alike = a.op() == b.op() && (a.op() == Op::Add || a.op() == Op::Subtract) && a[1] == b[1];
    return is_shifted_alike ? equals(a[0], b[0]) : equals(a, b);
}

/// P positions may have no simple description but "its SG value is 0", and only SG values say anything of sums.
Report outcomes_from_sg(const Arena& arena, double share_of_time, Persistence persistence) {
    Report found;
    try {
        found = with_share(share_of_time, [&] { return investigate(arena.about_sg(), persistence); });
    } catch (const NoSgValue&) {
        return {};
    }
    if (found.status == Status::Unknown) return found;
    found.detail.insert(found.detail.begin(), "it follows from the SG values " + found.formula.value_or(""));
    const Term sg = found.term;
    const bool is_xor_of_two = sg.op() == Op::BitXor && sg[0].op() != Op::BitXor;
    found.term = is_xor_of_two ? are_equal(sg[0], sg[1]) : equals(sg, 0);
    return with_source(arena, found);
}

/// Gives `found` the plainer formula of `direct`, if the two say the same.
void borrow_formula(Report& found, const Report& direct, const Rules& rules) {
    const bool is_in_time = try_with_share(1, [&] {
        if (!AutomaticOracle().solve(both(rules.domain, !iff(direct.term, found.term)), 0).is_impossible()) return;
        found.term = direct.term;
        found.formula = direct.formula;
    });
    if (!is_in_time) found.detail.emplace_back("time ran out before it could be simplified");
}

Report conjecture_by_induction(const Arena& arena, Persistence persistence) {
    const std::optional<Rules>& rules = arena.rules();
    if (arena.question() != Question{Question::Outcome} || !rules || !arena.schema()->verdicts.empty()) {
        return investigate(arena, persistence);
    }
    std::optional<Report> by_sg;
    if (rules->is_sum_of_axes()) by_sg = outcomes_from_sg(arena, 0.4, persistence);
    const auto is_final = [&](const Report& found) {
        return found.status == Status::Proved &&
               (persistence == Persistence::AnyProof || !may_hide_linear_formula(found));
    };
    if (by_sg && is_final(*by_sg)) return *by_sg;

    Report direct = investigate(arena, persistence);
    if (direct.status == Status::Proved) {
        if (by_sg || is_final(direct)) return direct;
        by_sg = outcomes_from_sg(arena, 0.3, persistence);
        return is_final(*by_sg) && !is_by_table(*by_sg) ? *by_sg : direct;
    }
    const bool is_checked = direct.status == Status::Checked;
    const bool may_follow_from_sg =
        rules->splits() || (is_checked && arena.findings.proved(arena.about_sg()) != nullptr);
    if (is_checked && !may_follow_from_sg && !is_by_table(direct)) return direct;
    if (!by_sg) by_sg = outcomes_from_sg(arena, rules->splits() ? 1 : 0.3, persistence);
    const Status status = by_sg->status;
    if (status == Status::Unknown || (status == Status::Checked && is_checked && !is_by_table(direct))) return direct;
    if (is_checked && !is_by_table(direct)) borrow_formula(*by_sg, direct, *rules);
    return *by_sg;
}

}  // namespace

Report conjecture(const Arena& arena, Persistence persistence) {
    if (std::optional<Report> periodic = formula_of_period(arena, PeriodUse::First)) return *std::move(periodic);
    Report found = conjecture_by_induction(arena, persistence);
    if (found.status == Status::Proved) return found;
    return formula_of_period(arena, PeriodUse::Fallback).value_or(found);
}

}  // namespace grundy::proof
