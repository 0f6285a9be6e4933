#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/solve/method.h"
#include "runtime/solve/tuning.h"

namespace grundy {

class RuleCompiler;

struct SolverOptions {
    bool plain = false;
    bool eager = false;
    Tuning tuning;
    MethodSources sources;
    RuleCompiler* compiler = nullptr;
    /// For --explain: told once of each method that answers a game.
    std::function<void(const std::string&)> report;
};

/// The questions. A `position` is anything a script may pass as one: a Position, a Sum, a Misere, a ToMove, the int 0,
/// or a game whose coordinates all have defaults. Anything else is an error that says so.
class Solver {
public:
    Solver(Machine& machine, SolverOptions options);
    ~Solver();

    /// As a Position, a Sum, a Misere or a ToMove.
    Value to_position(const Value& position);

    Integer sg(const Value& position);
    Outcome outcome(const Value& position);
    /// Nothing for a draw.
    std::optional<std::int64_t> remoteness(const Value& position);
    Value score(const Value& position);

    /// The canonical form. The store may forget it once a later question has run out of memory.
    grundy::forms::Form value(const Value& position);
    /// Where the canonical forms of this solver's scripts are kept.
    grundy::forms::Store& forms();
    /// 'L' or 'R' if that side wins whoever starts, and else the outcome's letter. It also takes a form or a number.
    char outcome_class(const Value& position);

    // Each of these gives Moves, in the documented order.
    std::vector<Value> moves(const Value& position);
    std::vector<Value> winning_moves(const Value& position, Wanted wanted = Wanted::All);
    std::vector<Value> best_moves(const Value& position);
    std::vector<Value> best_line(const Value& position);

    /// Visits the moves as the rules offer them, repeats included, for as long as `visit` returns true. Unlike moves(),
    /// it suits a position with too many to list.
    void for_each_move(const Value& position, const std::function<bool(const Value& move, const Value& gain)>& visit);

    /// `ranges` holds a finite collection for each leading coordinate of `game`, which may be misère.
    Value sg_values(const Value& game, Values ranges);
    Value losing_positions(const Value& game, Values ranges);
    /// These two count the piles of a finite collection of sizes, and pass over those that are out of bounds.
    SgCounts sg_counts(const Value& game, const Value& sizes);
    Integer count_losing(const Value& game, const Value& sizes);

    std::optional<Period> period(const Value& game, const Integer& limit);
    std::string explain(const Value& position);
    /// Whether explain() is running.
    [[nodiscard]] bool is_explaining() const;

    // These three speak of misère play, whether or not their argument says so.
    std::string genus(const Value& position);
    bool is_tame(const Value& position);
    Value misere_quotient(const Value& game, std::int64_t last_pile);

    /// Runs `work`, but gives up and returns false once search has looked at about `moves` moves. For questions that
    /// are only worth asking if they are cheap; no last resort is tried meanwhile.
    bool within_effort(std::int64_t moves, const std::function<void()>& work);

    /// How many positions search has run the rules at. It is deterministic under --plain, and stays 0 while shortcuts
    /// answer, so tests catch a lost shortcut without timing anything.
    [[nodiscard]] std::int64_t positions_searched() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grundy
