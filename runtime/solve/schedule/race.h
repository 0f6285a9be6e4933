#pragma once

// The ways to answer a question about one position: the shortcuts, the searches and a proof. Most questions are
// answered at once, by the first that is asked. Otherwise they take turns, as turns.h says.

#include <bitset>
#include <functional>
#include <optional>
#include <vector>

#include "runtime/solve/schedule/explainer.h"
#include "runtime/solve/schedule/instance.h"

namespace grundy::solve {

/// The ways to answer one question about one position. Each leaves its answer where the asker will find it.
struct Ways {
    Question question;
    std::function<void()> by_search;
    /// Returns whether the method answered. All methods are asked in pass 0, and then all in pass 1.
    std::function<bool(Method&, int pass)> by_method;
    int passes;
    /// If by_search() reads this position's cell in the game's table for the question, detours may fill that cell.
    bool reads_own_cell;
};

/// Answers one question. Use it during a Visit.
class Race {
public:
    Race(Shared& shared, Explainer& explainer, Instance& instance, const Value& position, const Ways& ways)
        : shared_(shared),
          tuning_(shared.options.tuning),
          explainer_(explainer),
          instance_(instance),
          standings_(instance.standings),
          position_(position),
          ways_(ways) {}

    /// Throws the error of search if no runner can answer.
    void run();

private:
    enum : Runner { kRecognition, kSearch, kDrawless, kHorizon, kProof, kFirstMethod, kMostRunners = 256 };
    enum class Result { Answered, Declined, OutOfTurn };

    bool open();
    void take_turns();
    [[nodiscard]] Turn next_turn(std::vector<Runner> runners) const;
    /// Calls visit(runner) for those that are still in, the best bet first, until it returns true.
    template <class Visit>
    bool any_runner(Visit visit) const;
    /// The same, for the methods of one rank.
    template <class Visit>
    bool any_method(Method::Rank rank, Visit visit) const;
    [[nodiscard]] Method& method_of(Runner runner) const;
    [[nodiscard]] Method::Rank rank_of(Runner runner) const;
    [[nodiscard]] bool readers_go_first() const;
    [[nodiscard]] bool is_reader(Runner runner) const;
    /// Whether it is a reader that must wait for search, as the readers have spent their credit.
    [[nodiscard]] bool is_in_debt(Runner runner) const;
    /// Whether a method that is no theorem is still in.
    [[nodiscard]] bool has_rival_of_search() const;
    [[nodiscard]] bool is_entered(Runner runner) const;
    [[nodiscard]] bool is_proved_formula(Runner runner) const;
    [[nodiscard]] Pace pace_of(Runner runner, Runner leader) const;
    Result take_turn(Turn turn);
    bool work(Runner runner);
    void settle_credit(Runner winner);
    /// Whether it lies so deep among other races that a short first turn would be lost at every level.
    [[nodiscard]] bool is_deep() const;
    [[nodiscard]] bool looks_beyond_search() const;
    bool answers_if_hopeless();
    [[noreturn]] void fail();
    [[nodiscard]] Values coordinates() const { return position_.as<Position>().coordinates(); }
    [[nodiscard]] double size() const;

    Shared& shared_;
    const Tuning& tuning_;
    Explainer& explainer_;
    Instance& instance_;
    Standings& standings_;
    const Value& position_;
    const Ways& ways_;
    std::bitset<kMostRunners> is_out_;
    std::optional<Error> failure_;  // Of the runner that ran out of room.
    bool has_overrun_ = false;      // Whether some turn has ended without an answer.
    bool has_surveyed_ = false;     // Whether standings_.outlook is about this position.
    std::optional<SlowWalk> walk_;  // The survey, until it has been searched for an obstacle.
    double reading_seconds_ = 0, search_seconds_ = 0;
};

/// Adds what was tried to a Size or Memory error, and what the user can try next.
void advise(Error& error, Instance& instance, const Value& position, Question question, const SolverOptions& options);

}  // namespace grundy::solve
