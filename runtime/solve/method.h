#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/solve/evidence.h"
#include "runtime/tables/game_memory.h"
#include "runtime/tables/question.h"
#include "runtime/value/forms/form.h"
#include "runtime/value/games/position.h"
#include "runtime/value/numbers/integer.h"

namespace grundy {

class Cuts;
class Machine;
class Solver;

enum class Outcome : std::uint8_t { P, N, D };
enum class Wanted : std::uint8_t { Any, All };

constexpr Outcome outcome_if_losing(bool is_losing) { return is_losing ? Outcome::P : Outcome::N; }

/// sg(n + period) = sg(n) + saltus for all n >= start.
struct Period {
    Integer period, saltus, start;
};

/// Each of the SG values from `least` to `greatest` is that of so many piles.
struct SgCount {
    Integer least, greatest, piles;
};
/// In any order. Counts that speak of the same value add up.
using SgCounts = std::vector<SgCount>;

/// What one position may become: Positions or Sums, in any order, repeats allowed.
using Options = std::vector<Value>;

/// A way to answer questions about one game without plain search. Every function may decline, by giving nothing, and
/// the solver then tries the next method. What it does give must be exact for that very position, which is within the
/// game's bounds but may hold values of any type. It runs in the game's PureScope, polls the budget, declines work
/// that cannot fit in memory, and stays usable after an exception has passed through it.
class Method {
public:
    /// Where it stands in a race. Those that are no theorem go through positions as search does, and while one of them
    /// is in the race no proof is sought.
    enum class Rank : std::uint8_t {
        Theorem,
        AheadOfSearch,  // It needs fewer positions, and less time for each.
        BehindSearch,   // It may, but search gets the first turn and the larger share.
    };

    virtual ~Method() = default;

    /// Why its last answer is right.
    [[nodiscard]] virtual Evidence evidence() const = 0;
    /// A sentence on why it has just left a position to search, if a user might wonder.
    [[nodiscard]] virtual std::string remark() const { return ""; }
    /// It may change with what the method has learnt, but never to or from Theorem.
    [[nodiscard]] virtual Rank rank() const { return Rank::Theorem; }
    /// Whether it is offered for nearly any rules, and has to read them for a position to find out if it fits. That
    /// takes longer than a small search, and is mostly in vain, so the solver rations it. What it has read for
    /// races then depends on the clock, and must affect neither the move that it picks nor an explanation.
    [[nodiscard]] virtual bool is_reader() const { return false; }

    virtual std::optional<Integer> sg(Values /*coordinates*/) { return std::nullopt; }
    /// In normal play the solver also tries sg().
    virtual std::optional<Outcome> outcome(Values /*coordinates*/, Play /*play*/) { return std::nullopt; }
    virtual std::optional<Value> score(Values /*coordinates*/) { return std::nullopt; }

    // Only these two are asked at a partizan position.

    /// The canonical form in normal play, in the store of Solver::forms().
    virtual std::optional<forms::Form> value(Values /*coordinates*/) { return std::nullopt; }
    /// For the player who moves first. In normal play the solver also tries value().
    virtual std::optional<Outcome> outcome_for(Values /*coordinates*/, Player /*first*/, Play /*play*/) {
        return std::nullopt;
    }

    /// The options with this SG value. If no method lists them, the solver goes through the moves and asks for each.
    virtual std::optional<Options> options_with_sg(Values /*coordinates*/, const Integer& /*sg*/, Wanted /*wanted*/) {
        return std::nullopt;
    }
    /// The options that are P positions. In normal play the solver also tries options_with_sg(0).
    virtual std::optional<Options> losing_options(Values /*coordinates*/, Play /*play*/, Wanted /*wanted*/) {
        return std::nullopt;
    }

    /// The label of each move to this option, with none for a move that has no label.
    virtual std::optional<std::vector<Value>> labels_of(Values /*coordinates*/, const Value& /*option*/) {
        return std::nullopt;
    }

    /// Every P position with all its coordinates from 0 up to those of `corner`, and perhaps others.
    virtual std::optional<Options> losing_in_box(Values /*corner*/, Play /*play*/) { return std::nullopt; }

    /// It answers only where a theorem proves the position tame, with all that it reaches. True means that misère play
    /// exchanges the SG values 0 and 1 here; for a greater value either answer will do.
    virtual std::optional<bool> is_fickle(Values /*coordinates*/) { return std::nullopt; }

    /// The least period and then the least start, if they can be proved from at most `limit` piles.
    virtual std::optional<Period> period(const Integer& /*limit*/) { return std::nullopt; }

    /// How often each SG value comes among the piles first, first + step, ... up to `last`, in a game of one
    /// coordinate. The step is positive, and both ends are within the bounds; if the bounds have gaps, it must decline.
    virtual std::optional<SgCounts> sg_counts(const Integer& /*first*/, const Integer& /*last*/,
                                              const Integer& /*step*/) {
        return std::nullopt;
    }

    /// Tables of what is known so far. The solver asks again after each call above, and reads the table until the
    /// next one instead of calling.
    [[nodiscard]] virtual std::optional<AnswerView> sg_view() const { return std::nullopt; }
    [[nodiscard]] virtual std::optional<AnswerView> outcome_view() const { return std::nullopt; }
    /// A bulk question is about to ask for every position up to these coordinates.
    virtual void expect_box(Values /*corner*/, Question /*question*/) {}
};

/// The game for which methods are sought. All of it outlives them.
struct Subject {
    Machine& machine;
    Solver& solver;
    const Game& game;  // Of normal play, with its parameters.
    bool eager;        // Take a valid shortcut however small the question.
};

using Methods = std::vector<std::unique_ptr<Method>>;

/// The higher layers, as the solver sees them. Both run in the game's PureScope, and neither under --plain.
struct MethodSources {
    /// Called at a game's first question, so it must be quick. The best method comes first.
    std::function<Methods(const Subject&)> shortcuts;
    /// For --explain and for errors: a clause that says what keeps the shortcuts from the positions of this shape.
    std::function<std::string(const Subject&, Values coordinates)> why_no_shortcut;
    /// For misère theory, which `misere_quotient` asks for under --plain too. Null if the rules are not of that kind.
    std::function<std::shared_ptr<const Cuts>(const Subject&)> cuts;
    /// Called at most once for each kind of question and shape of position, when a position is too big for search. It
    /// may ask the solver about small positions. If it gives null, it may add to `notes` what it tried, and any
    /// conjecture.
    std::function<std::unique_ptr<Method>(const Subject&, Values coordinates, Question,
                                          std::vector<std::string>& notes)>
        last_resort;
};

}  // namespace grundy
