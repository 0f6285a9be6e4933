#pragma once

// No method may hog a question.
//
// When several ways lead to an answer and each has to work for it, nobody knows beforehand which will finish first. So
// they take turns of doubling length, and each keeps what it has learnt between them. The time lost against the best is
// then a small factor. Estimates only set each runner's share of the time, and every runner gives the same answer.

#include <algorithm>
#include <functional>
#include <vector>

#include "runtime/solve/graph/shared.h"

namespace grundy::solve {

using Runner = std::size_t;

struct Pace {
    double share;
    double first_turn;
    double delay = 0;   // The others run this long before its first turn.
    double growth = 1;  // A turn is at least this many times all that it has had.
};

struct Turn {
    Runner runner;
    double seconds;
    double share = 1;
    bool counts_moves = true;  // Whether it also ends by Tuning::moves_per_second.
    double spent = 0;          // Once it is taken.
};

/// The time that each runner has had.
class Accounts {
public:
    struct Account {
        double spent = 0;          // Seconds.
        double due = 0;            // The same, with each turn divided by the runner's share.
        bool was_stopped = false;  // Whether its last turn ran out.
    };

    [[nodiscard]] Account of(Runner runner) const { return runner < all_.size() ? all_[runner] : Account(); }

    /// The turn of the runner that is furthest behind its share, or of the first such. A lone runner's has no end.
    [[nodiscard]] Turn next_turn(std::vector<Runner> runners, const std::function<Pace(Runner)>& pace_of) const;

    /// Runs `work`. If the turn ends first, it charges that in full and returns false.
    template <class Work>
    bool take_turn(Shared& shared, Turn& turn, Work work) {
        const Tuning& tuning = shared.options.tuning;
        Allowance allowance{turn.seconds, std::max(tuning.least_bytes, turn.seconds * tuning.bytes_per_second)};
        const double moves = turn.counts_moves ? turn.seconds * tuning.moves_per_second : Allowance::kUnlimited;
        const bool has_finished = shared.effort.try_within(
            static_cast<std::int64_t>(std::min<double>(moves, Effort::kAnyMoves)), allowance, work);
        turn.spent = has_finished ? allowance.spent : std::max(allowance.spent, turn.seconds);
        if (!has_finished) charge(turn);
        if (turn.runner < all_.size()) all_[turn.runner].was_stopped = !has_finished;
        return has_finished;
    }

    void charge(const Turn& turn);

private:
    std::vector<Account> all_;
};

/// One side of a contest.
struct Rival {
    /// Returns whether it has answered, and leaves the answer where the asker will find it.
    std::function<bool()> work;
    Pace pace;
    double lone_seconds;  // What it gets once the other has run out of room.
};

/// Gives turns to a theory of sums and to the search of whole sums, until one has answered. It returns false once the
/// theory has declined, which leaves the question to search. If one has run out of room and the other does not answer
/// either, that error is thrown.
bool run_contest(Shared& shared, const Rival& theory, const Rival& search);

inline bool is_lack_of_room(const Error& error) {
    return error.failure == Failure::Memory || error.failure == Failure::Size;
}

}  // namespace grundy::solve
