#include "runtime/proof/arithmetic/oracle.h"

#include <algorithm>

#include "base/shared_time.h"
#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/proof/arithmetic/residue_text.h"
#include "runtime/proof/arithmetic/smt_text.h"
#include "runtime/proof/arithmetic/split_text.h"

namespace grundy::proof {
namespace {

constexpr unsigned kGlance = 20'000, kFirstEffort = 100'000, kConfirmingEffort = 1'000'000;
/// The two forms that keep remainders apart win most hard problems, and their steps are the cheapest.
constexpr unsigned kRemainderEffortFactor = 40;
constexpr std::int64_t kTiedValues[] = {2, 16};
constexpr unsigned kRounds = 6;
constexpr int kRefinements = 10;
/// Z3 does not count all its work on products, so they get a share of the time too.
constexpr double kNonlinearShare = 0.1;

}  // namespace

/// One condition, put to Z3 in several ways with growing effort, since each way is quick where another stalls.
class Oracle::Inquiry {
public:
    Inquiry(Oracle& oracle, const Term& condition, std::size_t axes, std::size_t variables)
        : oracle_(oracle), condition_(condition), axes_(axes), variables_(variables) {}

    Solution run() {
        Relaxation with_divisions(condition_, Relaxation::Divisions::Kept);
        Relaxation without(condition_, Relaxation::Divisions::Replaced);
        const bool may_split = common_modulus(all_of(with_divisions.conditions())) > 1;
        if (may_split) {
            if (auto solution = settle(without, {kGlance, Z3Engine::Simplex})) return *solution;
        }
        for (unsigned round = 0; round < kRounds; ++round) {
            const unsigned effort = kFirstEffort << 2 * round;
            if (may_split) {
                const Z3Settings settings{effort * kRemainderEffortFactor, Z3Engine::Simplex, round};
                if (auto solution = by_residues(with_divisions, settings)) return *solution;
                if (auto solution = settle(with_divisions, settings)) return *solution;
            }
            for (const Z3Engine engine : {Z3Engine::Simplex, Z3Engine::Lra}) {
                if (auto solution = settle(without, {effort, engine, round})) return *solution;
                if (refinements_ >= kRefinements) return with_exact_products(without);
            }
        }
        return {};
    }

private:
    /// Nothing if another try may do better.
    std::optional<Solution> settle(Relaxation& relaxation, const Z3Settings& settings) {
        do {
            Solution solution = ask(all_of(relaxation.conditions()), relaxation, settings);
            if (solution.answer == Satisfiable::Unknown) return std::nullopt;
            if (solution.is_impossible() || holds(condition_, solution.values)) return solution;
            if (!relaxation.refine(solution.values)) return Solution{};
        } while (++refinements_ < kRefinements);
        return std::nullopt;
    }

    /// Few ties are quick, but lose track of the residues of a number that is confined to a longer range.
    std::optional<Solution> by_residues(const Relaxation& relaxation, const Z3Settings& settings) {
        const Term facts = all_of(relaxation.conditions());
        const std::int64_t modulus = common_modulus(facts).value_or(1);
        for (; ties_tried_ < std::size(kTiedValues); ++ties_tried_) {
            std::optional<Z3Query> query =
                residue_query(facts, unknowns_of(relaxation), modulus, kTiedValues[ties_tried_]);
            if (!query) break;
            const Z3Reply reply = oracle_.z3_.check(*std::move(query), settings);
            if (reply.answer == Satisfiable::Unknown) break;
            Solution solution = solution_of(reply, facts, 1);
            if (solution.is_impossible() || holds(condition_, solution.values)) return solution;
        }
        return std::nullopt;
    }

    [[nodiscard]] Terms unknowns_of(const Relaxation& relaxation) const {
        Terms unknowns = first_axes(axes_);
        std::ranges::copy(first_variables(std::max(variables_, relaxation.variable_count())),
                          std::back_inserter(unknowns));
        return unknowns;
    }

    Solution with_exact_products(const Relaxation& relaxation) {
        const Terms products = relaxation.exact_products();
        if (products.empty()) return {};
        const Term exact = both(all_of(relaxation.conditions()), all_of(products));
        Solution solution;
        try_with_share(kNonlinearShare, [&] { solution = ask_each_engine(exact, relaxation); });
        return solution;
    }

    /// The older engine has been known to deny products that are possible, so its No needs a second opinion.
    Solution ask_each_engine(const Term& exact, const Relaxation& relaxation) {
        unsigned effort = kFirstEffort;
        for (const Z3Engine engine : {Z3Engine::Simplex, Z3Engine::Lra, Z3Engine::Nlsat}) {
            if (engine == Z3Engine::Nlsat && effort == kFirstEffort) break;
            Solution solution = ask(exact, relaxation, {effort, engine});
            if (solution.exists() && holds(condition_, solution.values)) return solution;
            if (!solution.is_impossible()) continue;
            if (engine != Z3Engine::Simplex) return solution;
            effort = kConfirmingEffort;
        }
        return {};
    }

    Solution ask(const Term& facts, const Relaxation& relaxation, const Z3Settings& settings) {
        const Terms unknowns = unknowns_of(relaxation);
        const std::optional<std::int64_t> modulus = common_modulus(facts);
        if (!modulus) return {};
        std::optional<Z3Query> query =
            *modulus > 1 ? split_query(facts, unknowns, *modulus) : plain_query(facts, unknowns);
        if (!query) return {};
        return solution_of(oracle_.z3_.check(*std::move(query), settings), facts, *modulus);
    }

    /// With a modulus above 1, the reply is to a split_query().
    [[nodiscard]] Solution solution_of(const Z3Reply& reply, const Term& facts, std::int64_t modulus) const {
        Solution solution{reply.answer, {}, facts};
        const Point& values = reply.values;
        for (std::size_t i = 0; i < values.size(); i += (modulus > 1 ? 2 : 1)) {
            Point& next = solution.values.axes.size() < axes_ ? solution.values.axes : solution.values.variables;
            next.push_back(modulus > 1 ? values[i] * modulus + values[i + 1] : values[i]);
        }
        return solution;
    }

    Oracle& oracle_;
    const Term& condition_;
    std::size_t axes_, variables_;
    int refinements_ = 0;
    std::size_t ties_tried_ = 0;
};

Solution Oracle::solve(const Term& condition, std::size_t axes, std::size_t variables) {
    if (condition.is_false()) return {Satisfiable::No};
    if (condition.is_true()) return {Satisfiable::Yes, {Point(axes), Point(variables)}};
    return Inquiry(*this, condition, std::max(axes, leaf_count(condition, Op::Axis)), variables).run();
}

}  // namespace grundy::proof
