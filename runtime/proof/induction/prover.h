#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/proof/induction/induction.h"
#include "runtime/proof/induction/ranking.h"

namespace grundy::proof {

struct AutomaticProof;

struct Proof {
    enum class Result : std::uint8_t {
        Proved,
        Refuted,  // At `counterexample`. The claim is true of every position of lower rank.
        Flawed,   // It is false somewhere, but no position was pinned down.
        Open,
    };
    Result result = Result::Open;
    /// The steps of a proof, or else the one reason why there is none.
    std::vector<std::string> lines = {};
    Point counterexample = {};
    std::vector<Witness> witnesses = {}, legal_moves = {};  // As Induction gives them.
    Ranking ranking = {};
    bool is_by_symmetry = false;  // Whether the step was shown only where the coordinates ascend.
    /// If automata decided the step. There are then no witnesses.
    std::shared_ptr<const AutomaticProof> automata = {};
};

/// A claim that is known to be false gets this share of the time for a counterexample, so that the news is not lost.
constexpr double kShareForCounterexample = 0.9;

/// Proves claims about one game or family, by induction on a rank that every move lowers.
class Prover {
public:
    Prover(const Rules& rules, Oracle& oracle) : rules_(rules), oracle_(oracle) {}

    /// Why no claim at all can be proved about these rules, if that is so.
    std::optional<std::string> obstacle();

    /// The claim's formula must be free of errors at every position.
    Proof prove(const Claim& claim);

    // These two are for after obstacle() has found none.
    [[nodiscard]] const Ranking& ranking() const { return ranking_; }
    [[nodiscard]] std::string describe_ranking() const;

    // These two are for after prove() has given Refuted.
    /// Whether the counterexample is P, or its SG value if that is small.
    std::optional<Integer> truth_at_counterexample(const Claim& claim, const Point& counterexample);
    [[nodiscard]] bool ranks_below(const Point& a, const Point& b) const;

private:
    std::optional<std::string> examine_rules();
    std::optional<Point> lowest_flaw(Induction& induction, Assignment flaw);
    [[nodiscard]] std::string describe(const Point& point) const;

    const Rules& rules_;
    Oracle& oracle_;
    bool is_examined_ = false;
    std::optional<std::string> obstacle_;
    Ranking ranking_;
};

}  // namespace grundy::proof
