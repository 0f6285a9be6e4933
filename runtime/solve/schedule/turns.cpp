#include "runtime/solve/schedule/turns.h"

#include <optional>

namespace grundy::solve {

Turn Accounts::next_turn(std::vector<Runner> runners, const std::function<Pace(Runner)>& pace_of) const {
    const auto due = [&](Runner runner) { return of(runner).due + pace_of(runner).delay; };
    std::ranges::stable_sort(runners, {}, due);
    const Runner next = runners[0];
    const Pace pace = pace_of(next);
    const double lag = runners.size() > 1 ? due(runners[1]) - due(next) : Allowance::kUnlimited;
    return {next, std::max({pace.first_turn, pace.growth * of(next).spent, pace.share * lag}), pace.share};
}

void Accounts::charge(const Turn& turn) {
    all_.resize(std::max(all_.size(), turn.runner + 1));
    all_[turn.runner].spent += turn.spent;
    all_[turn.runner].due += turn.spent / turn.share;
}

bool run_contest(Shared& shared, const Rival& theory, const Rival& search) {
    enum : Runner { kTheory, kSearch };
    const auto rival = [&](Runner runner) -> const Rival& { return runner == kTheory ? theory : search; };
    Accounts accounts;
    bool has_answered = false;
    const auto finishes = [&](Turn& turn) {
        return accounts.take_turn(shared, turn, [&] { has_answered = rival(turn.runner).work(); });
    };

    Turn turn{};
    std::optional<Error> failure;
    try {
        do {
            turn = accounts.next_turn({kTheory, kSearch}, [&](Runner runner) { return rival(runner).pace; });
        } while (!finishes(turn));
    } catch (const Error& error) {
        if (!is_lack_of_room(error)) throw;
        failure = error;
    }
    if (has_answered || (turn.runner == kTheory && !failure)) return has_answered;

    const Runner other = turn.runner == kTheory ? kSearch : kTheory;
    Turn last{other, failure ? rival(other).lone_seconds : Allowance::kUnlimited};
    finishes(last);
    if (!has_answered && failure) throw Error(*failure);
    return has_answered;
}

}  // namespace grundy::solve
