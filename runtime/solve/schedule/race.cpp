#include "runtime/solve/schedule/race.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/allowance.h"
#include "runtime/solve/refusals.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

constexpr double kUnlimited = Allowance::kUnlimited;
constexpr int kMostPasses = 2;

}  // namespace

void Race::run() {
    const Setting nested(shared_.races, shared_.races + 1);
    if ((!standings_.is_contested || explainer_.is_collecting()) && open()) return;
    take_turns();
}

template <class Visit>
bool Race::any_method(Method::Rank rank, Visit visit) const {
    const Runner end = std::min<Runner>(kFirstMethod + kMostPasses * instance_.known_methods().size(), kMostRunners);
    for (int pass = 0; pass < ways_.passes && !shared_.options.plain; ++pass) {
        for (Runner runner = kFirstMethod + pass; runner < end; runner += kMostPasses) {
            if (!is_out_[runner] && rank_of(runner) == rank && visit(runner)) return true;
        }
    }
    return false;
}

template <class Visit>
bool Race::any_runner(Visit visit) const {
    using enum Method::Rank;
    const auto if_entered = [&](Runner runner) { return !is_out_[runner] && is_entered(runner) && visit(runner); };
    return if_entered(kRecognition) || any_method(Theorem, visit) || any_method(AheadOfSearch, visit) ||
           if_entered(kSearch) || if_entered(kDrawless) || if_entered(kHorizon) || any_method(BehindSearch, visit) ||
           if_entered(kProof);
}

Method& Race::method_of(Runner runner) const {
    return *instance_.known_methods()[(runner - kFirstMethod) / kMostPasses];
}

Method::Rank Race::rank_of(Runner runner) const {
    if (runner < kFirstMethod) return Method::Rank::Theorem;
    const Method::Rank rank = is_in_debt(runner) ? Method::Rank::BehindSearch : method_of(runner).rank();
    return rank == Method::Rank::BehindSearch && readers_go_first() ? Method::Rank::AheadOfSearch : rank;
}

/// Someone who asks for an explanation wants to hear what there is to find, however small the position.
bool Race::readers_go_first() const { return explainer_.is_collecting() || (shared_.options.eager && !has_overrun_); }

bool Race::is_reader(Runner runner) const { return runner >= kFirstMethod && method_of(runner).is_reader(); }

bool Race::is_in_debt(Runner runner) const {
    return instance_.reading_credit.seconds < 0 && !standings_.has_reader_won && !readers_go_first() &&
           is_reader(runner);
}

bool Race::has_rival_of_search() const {
    const auto is_in = [](Runner) { return true; };
    return any_method(Method::Rank::AheadOfSearch, is_in) || any_method(Method::Rank::BehindSearch, is_in);
}

/// Gives each runner in order a first turn, until one does not decline. Nearly every question ends here.
bool Race::open() {
    // What an explanation says must not depend on how quickly the rules are read, or on earlier races.
    const bool is_explained = explainer_.is_collecting();
    Result result = Result::Declined;
    any_runner([&](Runner runner) {
        const bool is_unlimited = (runner != kSearch && shared_.options.eager) ||
                                  (is_explained && (runner == kRecognition || is_reader(runner))) || is_deep();
        // Other questions may have ended the contest since this runner was stopped. Work that starts again each time,
        // as a reading of the rules does, would then lose a first turn at every question, and never finish.
        if (runner != kSearch && !is_unlimited && !is_explained && standings_.accounts.of(runner).was_stopped) {
            standings_.is_contested = true;
            return true;
        }
        result = take_turn({runner, is_unlimited ? kUnlimited : pace_of(runner, runner).first_turn});
        return result == Result::Answered || runner == kSearch || (result == Result::OutOfTurn && !is_explained);
    });
    return result == Result::Answered;
}

void Race::take_turns() {
    for (std::vector<Runner> runners;; runners.clear()) {
        any_runner([&](Runner runner) {
            runners.push_back(runner);
            return false;
        });
        if (runners.empty()) fail();
        const Runner best_bet = runners[0];
        if (best_bet == kSearch && runners.back() != kProof && !has_rival_of_search() && answers_if_hopeless()) return;
        const Turn turn = next_turn(runners);
        if (take_turn(turn) != Result::Answered) continue;
        standings_.leader = turn.runner;
        standings_.is_contested = turn.runner != best_bet;
        return;
    }
}

Turn Race::next_turn(std::vector<Runner> runners) const {
    const bool has_leader = standings_.is_contested && std::ranges::count(runners, standings_.leader) > 0;
    Runner leader = has_leader ? standings_.leader : runners[0];
    if (leader == kSearch && runners.back() == kProof && looks_beyond_search()) leader = kProof;
    // With memory running short, one runner's tables could be the end of another that would have finished.
    if (has_overrun_ && memory_left() < memory_limit() / 2) runners = {leader};

    Turn turn = standings_.accounts.next_turn(runners, [&](Runner runner) { return pace_of(runner, leader); });
    if (turn.runner != kSearch) return turn;
    if (!has_surveyed_ && !is_deep()) {
        turn.seconds = tuning_.first_turn_seconds;
    } else if (runners.size() == 1 && ways_.reads_own_cell && ways_.question.is_about_winning()) {
        // A detour may yet enter, once search has shown what kind of game this is.
        turn.seconds = tuning_.proof_delay_seconds + 3 * standings_.accounts.of(kSearch).spent;
    }
    return turn;
}

bool Race::is_entered(Runner runner) const {
    if (runner == kSearch) return true;
    if (shared_.options.plain) return false;
    if (runner == kRecognition) return ways_.passes > 0 && !instance_.has_sought_shortcuts();
    if (runner == kProof) {
        return ways_.passes > 0 && has_overrun_ && !shared_.is_frugal && size() >= tuning_.tiny_size &&
               ways_.question.kind != Question::Score && !has_rival_of_search() &&
               instance_.may_try_last_resort(coordinates(), ways_.question);
    }
    const Search* const search = ways_.reads_own_cell ? instance_.existing_search(ways_.question) : nullptr;
    return search != nullptr && search->may_gain_from(runner == kDrawless ? Detour::Drawless : Detour::Horizon);
}

/// Such a method lists moves by asking Z3, and like a proof it starts again when it has been stopped.
bool Race::is_proved_formula(Runner runner) const {
    return runner >= kFirstMethod + kMostPasses * instance_.shortcut_count();
}

Pace Race::pace_of(Runner runner, Runner leader) const {
    const double first_turn = tuning_.first_turn_seconds;
    if (is_proved_formula(runner) || (runner == kProof && runner == leader)) {
        return {1, tuning_.first_leading_proof_seconds, 0, tuning_.leading_proof_growth};
    }
    if (runner == kProof) {
        // Where positions are wide, the work grows as the square of the size. But the table of a splitting game is far
        // quicker than that, and such a game seldom has a formula.
        const bool is_quadratic =
            standings_.outlook == Outlook::Wide && (leader == kSearch || !is_compound(instance_.game()));
        const bool is_large = size() * (is_quadratic ? size() : 1) >= tuning_.large_size;
        const bool is_slow_search = leader == kSearch && standings_.outlook != Outlook::Short;
        const double delay = is_large         ? tuning_.large_proof_delay_seconds
                             : is_slow_search ? tuning_.far_proof_delay_seconds
                                              : tuning_.proof_delay_seconds;
        return {tuning_.proof_share, tuning_.first_proof_seconds, delay, tuning_.proof_growth};
    }
    if (runner < kFirstMethod && rank_of(leader) == Method::Rank::AheadOfSearch)
        return {tuning_.outrun_search_share, first_turn};
    if (runner == kDrawless) return {tuning_.drawless_share, first_turn};
    if (runner == leader) return {1, first_turn};
    if (runner == kHorizon) return {tuning_.horizon_share, first_turn, tuning_.horizon_delay_seconds};
    if (runner == kSearch)
        return {standings_.outlook != Outlook::Short ? tuning_.far_search_share : tuning_.search_share, first_turn};
    const ReadingCredit& credit = instance_.reading_credit;
    const double delay = credit.was_wasted && is_in_debt(runner) ? -credit.seconds / tuning_.reading_share : 0;
    return {tuning_.shortcut_share, first_turn, delay};
}

Race::Result Race::take_turn(Turn turn) {
    const Runner runner = turn.runner;
    turn.counts_moves = runner != kProof;
    bool has_answered = false;
    const bool has_finished = standings_.accounts.take_turn(shared_, turn, [&] {
        try {
            has_answered = work(runner);
        } catch (const Error& error) {
            // A method's Size error is about the answer itself, which no other runner could give either.
            if (!is_lack_of_room(error) || (error.failure == Failure::Size && runner >= kFirstMethod)) throw;
            if (!failure_ || runner == kSearch) failure_ = error;
            has_overrun_ = true;
        }
    });
    if (runner == kSearch) search_seconds_ += turn.spent;
    if (turn.spent > 0 && is_reader(runner)) reading_seconds_ += turn.spent;
    if (has_answered) {
        if (standings_.is_contested) standings_.accounts.charge(turn);
        if (!standings_.has_reader_won) settle_credit(runner);
        return Result::Answered;
    }
    if (has_finished) {
        is_out_.set(runner);
        return Result::Declined;
    }
    has_overrun_ = true;
    if (runner == kSearch && !std::exchange(has_surveyed_, true)) {
        standings_.outlook = size() >= tuning_.tiny_size ? walk_.emplace(shared_, position_).outlook() : Outlook::Short;
    }
    return Result::OutOfTurn;
}

void Race::settle_credit(Runner winner) {
    ReadingCredit& credit = instance_.reading_credit;
    const double share = tuning_.reading_share;
    standings_.has_reader_won = is_reader(winner);
    if (standings_.has_reader_won && search_seconds_ > 0) {
        credit = {search_seconds_ / share};
        return;
    }
    // A reading that answers is paid for too, as search might have been quicker. Credit lasts only while they win.
    credit.seconds =
        std::clamp(credit.seconds - reading_seconds_ + share * search_seconds_,
                   -share * tuning_.longest_reading_delay_seconds, standings_.has_reader_won ? kUnlimited : 0);
    if (reading_seconds_ > 0) credit.was_wasted = !standings_.has_reader_won;
}

bool Race::work(Runner runner) {
    if (runner >= kFirstMethod) {
        Method& method = method_of(runner);
        if (!ways_.by_method(method, static_cast<int>((runner - kFirstMethod) % kMostPasses))) return false;
        explainer_.credit(instance_, method);
        return true;
    }
    // These two give no answer themselves: the methods that they find enter the race.
    if (runner == kRecognition) {
        instance_.methods();
        return false;
    }
    if (runner == kProof) {
        explainer_.withhold_during([&] { instance_.try_last_resort(coordinates(), ways_.question); });
        return false;
    }
    if (runner != kSearch) {
        const Detour detour = runner == kDrawless ? Detour::Drawless : Detour::Horizon;
        PositionKey key(instance_.graph(), position_);
        if (!instance_.search(ways_.question).solve_by(detour, key.words())) return false;
    }
    ways_.by_search();
    return true;
}

bool Race::is_deep() const { return shared_.races > tuning_.deepest_race && size() < tuning_.huge_size; }

bool Race::looks_beyond_search() const {
    return has_surveyed_ && standings_.outlook != Outlook::Short && size() >= tuning_.huge_size;
}

/// Call it when only search is left. If that plainly cannot finish, it gets one last turn, and the question then fails.
bool Race::answers_if_hopeless() {
    if (!looks_beyond_search() || shared_.is_frugal || !walk_) return false;
    const std::optional<std::string> obstacle = walk_->find_obstacle();
    walk_.reset();
    if (!obstacle) return false;
    Allowance grace{.seconds = tuning_.grace_seconds};
    try {
        if (shared_.effort.try_within(tuning_.grace_moves, grace, ways_.by_search)) return true;
    } catch (const Error& error) {
        if (error.failure != Failure::Memory) throw;
    }
    failure_.emplace(Failure::Size, fmt::format("{} is too big for search within the limits on time and memory: {}",
                                                brief(position_), *obstacle));
    fail();
}

void Race::fail() {
    // The error of a question that this one asked has said all there is to say, and small positions fail for other
    // reasons than a lack of methods.
    const bool is_about_size = failure_->failure == Failure::Memory || size() >= tuning_.small_size;
    if (is_about_size && !failure_->has_advice)
        advise(*failure_, instance_, position_, ways_.question, shared_.options);
    throw Error(*failure_);
}

/// Play may also count up from small coordinates to a large parameter.
double Race::size() const {
    double size = size_below(coordinates());
    for (const Value& parameter : instance_.game().parameters) {
        if (parameter.is_int()) size = std::max(size, size_below({&parameter, 1}));
    }
    return size;
}

}  // namespace grundy::solve
