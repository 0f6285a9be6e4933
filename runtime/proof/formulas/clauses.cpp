#include "runtime/proof/formulas/clauses.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "base/budget.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostAtoms = 8;
constexpr std::size_t kBeamWidth = 3;
/// Added to a clause's cost when judging it, so that coverage counts for more than brevity.
constexpr double kClauseOverhead = 16;

struct Clause {
    std::vector<Atom> atoms;
    Sides accepted;

    [[nodiscard]] double cost() const {
        double cost = 1;
        for (const Atom& atom : atoms) cost += atom.cost;
        return cost;
    }
    [[nodiscard]] double worth() const {
        return static_cast<double>(accepted.wanted.size()) / (cost() + kClauseOverhead);
    }
};

struct Extension {
    double promise = 0;
    const Clause* clause = nullptr;
    Atom atom = {};
    Tally tally = {};
};

/// Keeps the best way to finish a clause, and the most promising ways to go on. There are two beams: one leans toward
/// keeping wanted rows, the other toward shedding unwanted ones.
class Beams final : public AtomJudge {
public:
    explicit Beams(double worth_to_beat) { finish.promise = worth_to_beat; }

    void extend(const AtomSpace& space, const Clause& clause) {
        clause_ = &clause;
        base_cost_ = clause.cost() + kClauseOverhead;
        raise_bar();
        if (std::ssize(clause.accepted.wanted) >= least_wanted) space.offer_atoms(clause.accepted, *this);
    }

    void consider(const Atom& atom, const Tally& tally) override {
        const double worth = tally.wanted / (base_cost_ + atom.cost);
        if (worth <= finish.promise) return;
        if (tally.unwanted == 0) {
            finish = {worth, clause_, atom, tally};
            return raise_bar();
        }
        const double purity = static_cast<double>(tally.wanted) / (tally.wanted + tally.unwanted);
        const double promises[] = {worth * purity, worth * purity * purity * purity * purity};
        for (std::size_t i = 0; i < beams.size(); ++i) {
            if (promises[i] > leaders_[i].promise) leaders_[i] = {promises[i], clause_, atom, tally};
        }
    }

    void end_feature() override {
        for (std::size_t i = 0; i < beams.size(); ++i) {
            if (leaders_[i].clause != nullptr) beams[i].push_back(std::exchange(leaders_[i], {}));
        }
    }

    Extension finish;
    std::array<std::vector<Extension>, 2> beams;

private:
    void raise_bar() { least_wanted = static_cast<std::int32_t>(finish.promise * (base_cost_ + 2)) + 1; }

    const Clause* clause_ = nullptr;
    double base_cost_ = 0;
    std::array<Extension, 2> leaders_;
};

class ClauseSearch {
public:
    ClauseSearch(const AtomSpace& space, Sides sides) : space_(space), sides_(std::move(sides)) {}

    [[nodiscard]] std::optional<Clause> best_clause(const std::vector<Clause>& known) const {
        std::optional<Clause> best;
        for (const Clause& candidate : known) {
            Clause clause{candidate.atoms, {}};
            std::ranges::set_intersection(candidate.accepted.wanted, sides_.wanted,
                                          std::back_inserter(clause.accepted.wanted));
            if (clause.worth() > (best ? best->worth() : 0)) best = std::move(clause);
        }
        std::vector<Clause> frontier = {{{}, sides_}};
        for (std::size_t depth = 0; depth < kMostAtoms && !frontier.empty(); ++depth) {
            Beams judge(best ? best->worth() : 0);
            for (const Clause& clause : frontier) {
                poll_budget();
                judge.extend(space_, clause);
            }
            if (judge.finish.clause != nullptr) best = extended(judge.finish);
            frontier = next_frontier(judge);
        }
        return best ? std::optional(improved(std::move(*best))) : std::nullopt;
    }

    /// Drops or replaces one atom at a time, for as long as that makes the clause worth more.
    [[nodiscard]] Clause improved(Clause clause) const {
        for (std::size_t i = 0; i < clause.atoms.size(); ++i) {
            poll_budget();
            std::vector<Atom> others = clause.atoms;
            others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
            Clause rest = clause_of(std::move(others));
            if (!rest.accepted.unwanted.empty()) {
                Beams judge(clause.worth() * 1.0001);
                judge.extend(space_, rest);
                if (judge.finish.clause == nullptr) continue;
                rest = extended(judge.finish);
            }
            return improved(std::move(rest));
        }
        return clause;
    }

    [[nodiscard]] Clause clause_of(std::vector<Atom> atoms) const {
        Clause clause{std::move(atoms), sides_};
        for (const Atom& atom : clause.atoms) clause.accepted = narrowed(clause.accepted, atom);
        return clause;
    }

private:
    [[nodiscard]] Sides narrowed(const Sides& sides, const Atom& atom) const {
        return {space_.accepted(atom, sides.wanted), space_.accepted(atom, sides.unwanted)};
    }

    [[nodiscard]] Clause extended(const Extension& extension) const {
        Clause clause{extension.clause->atoms, narrowed(extension.clause->accepted, extension.atom)};
        clause.atoms.push_back(extension.atom);
        return clause;
    }

    [[nodiscard]] std::vector<Clause> next_frontier(Beams& judge) const {
        std::vector<Clause> frontier;
        for (std::vector<Extension>& beam : judge.beams) {
            std::stable_sort(beam.begin(), beam.end(),
                             [](const auto& a, const auto& b) { return a.promise > b.promise; });
            const std::size_t full = frontier.size() + kBeamWidth;
            for (std::size_t i = 0; i < beam.size() && frontier.size() < full; ++i) {
                const double most_worth =
                    beam[i].tally.wanted / (beam[i].clause->cost() + beam[i].atom.cost + kClauseOverhead + 2);
                if (most_worth <= judge.finish.promise) continue;
                Clause clause = extended(beam[i]);
                const auto is_same = [&](const Clause& other) {
                    return other.accepted.wanted == clause.accepted.wanted &&
                           other.accepted.unwanted == clause.accepted.unwanted;
                };
                if (std::none_of(frontier.begin(), frontier.end(), is_same)) frontier.push_back(std::move(clause));
            }
        }
        return frontier;
    }

    const AtomSpace& space_;
    Sides sides_;
};

Rows without_rows(const Rows& rows, const Rows& removed) {
    Rows rest;
    std::set_difference(rows.begin(), rows.end(), removed.begin(), removed.end(), std::back_inserter(rest));
    return rest;
}

/// Later clauses may cover part of what an earlier one was made for. It is then dropped, or made cheaper.
void tidy_cover(const AtomSpace& space, const Sides& sides, std::vector<Clause>& clauses) {
    const ClauseSearch whole(space, sides);
    for (Clause& clause : clauses) clause = whole.clause_of(clause.atoms);
    for (std::size_t i = clauses.size(); i-- > 0;) {
        Rows own = clauses[i].accepted.wanted;
        for (const Clause& other : clauses) {
            if (&other != &clauses[i]) own = without_rows(own, other.accepted.wanted);
        }
        if (own.empty()) {
            clauses.erase(clauses.begin() + static_cast<std::ptrdiff_t>(i));
            continue;
        }
        const ClauseSearch search(space, {own, sides.unwanted});
        const Clause cheaper = search.improved(search.clause_of(clauses[i].atoms));
        if (cheaper.accepted.wanted.size() == own.size()) clauses[i] = whole.clause_of(cheaper.atoms);
    }
}

/// What is said of `a` comes before what is said of `b`.
Terms in_reading_order(Terms atoms) {
    std::ranges::stable_sort(atoms, {}, [](const Term& atom) { return leaf_count(atom, Op::Axis); });
    return atoms;
}

/// The disjunction of the conjunctions, with shared atoms taken out: `a and b or a and c` is `a and (b or c)`.
Term factored(std::vector<Terms> conjunctions) {
    std::map<Term, std::size_t> uses;
    Term shared;
    std::size_t most_uses = 1;
    for (const Terms& atoms : conjunctions) {
        for (const Term& atom : atoms) {
            if (++uses[atom] <= most_uses) continue;
            most_uses = uses[atom];
            shared = atom;
        }
    }
    if (most_uses == 1) {
        const Terms cases = mapped(conjunctions, schema::all_of);
        const auto is_single = [](const Terms& atoms) { return atoms.size() == 1; };
        return any_of(std::ranges::all_of(conjunctions, is_single) ? in_reading_order(cases) : cases);
    }
    std::vector<Terms> with, others;
    for (Terms& atoms : conjunctions) (std::erase(atoms, shared) > 0 ? with : others).push_back(atoms);
    return either(both(shared, factored(with)), factored(others));
}

/// The remembered clauses that still accept no unwanted row.
std::vector<Clause> recalled(const AtomSpace& space, const Sides& sides, const ClauseMemory& memory) {
    const ClauseSearch search(space, sides);
    std::vector<Clause> clauses;
    for (std::vector<Atom> atoms : memory) {
        for (Atom& atom : atoms) atom.feature = space.feature_at(atom.feature);
        Clause clause = search.clause_of(std::move(atoms));
        if (clause.accepted.unwanted.empty()) clauses.push_back(std::move(clause));
    }
    return clauses;
}

void remember(const AtomSpace& space, const Clause& clause, ClauseMemory& memory) {
    for (Atom& atom : memory.emplace_back(clause.atoms)) atom.feature = space.place_of(atom.feature);
}

std::optional<Fit> cover(const AtomSpace& space, const Sides& sides, double most_cost, ClauseMemory& memory) {
    const std::vector<Clause> known = recalled(space, sides, memory);
    std::vector<Clause> clauses;
    double cost = 0;
    for (Rows left = sides.wanted; !left.empty();) {
        std::optional<Clause> clause = ClauseSearch(space, {left, sides.unwanted}).best_clause(known);
        if (!clause) return std::nullopt;
        remember(space, *clause, memory);
        left = without_rows(left, clause->accepted.wanted);
        cost += clause->cost();
        // Each clause does less for its cost than the one before, so this much more is the least to expect.
        const double to_come =
            static_cast<double>(left.size()) / clause->worth() / (1 + kClauseOverhead / clause->cost());
        if (cost + to_come > 1.3 * most_cost) return std::nullopt;
        clauses.push_back(std::move(*clause));
    }
    tidy_cover(space, sides, clauses);
    Fit fit;
    std::vector<Terms> conjunctions;
    for (const Clause& clause : clauses) {
        fit.cost += clause.cost();
        remember(space, clause, memory);
        conjunctions.push_back(
            in_reading_order(mapped(clause.atoms, [&](const Atom& atom) { return space.term(atom); })));
    }
    fit.formula = factored(conjunctions);
    return fit.cost < most_cost ? std::optional(fit) : std::nullopt;
}

}  // namespace

std::optional<Fit> fit_condition(const AtomSpace& space, const Sides& sides, double most_cost, ClauseMemory& memory) {
    if (sides.wanted.empty() || sides.unwanted.empty()) return Fit{Term::truth(!sides.wanted.empty()), 0};
    const std::optional<Fit> direct = cover(space, sides, most_cost, memory);
    const std::optional<Fit> opposite =
        cover(space, {sides.unwanted, sides.wanted}, direct ? direct->cost - 1 : most_cost, memory);
    return opposite ? Fit{!opposite->formula, opposite->cost} : direct;
}

}  // namespace grundy::proof
