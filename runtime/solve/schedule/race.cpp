#include "runtime/solve/schedule/race.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/allowance.h"
#include "runtime/solve/graph/reach.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/schedule/advice.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

constexpr double kUnlimited = Allowance::kUnlimited;
/// Rules that ask questions can nest races thousands deep, and each would lose its first turn anew.
constexpr int kDeepestRace = 3;
constexpr int kMostPasses = 2;
/// With these, the second turn of a proof in the lead outlasts its own limit of ten seconds.
constexpr double kGrowthOfProof = 3, kGrowthOfLeadingProof = 5;

}  // namespace

void Race::run() {
    const Setting nested(shared_.races, shared_.races + 1);
    if ((!standings_.is_contested || explainer_.is_collecting()) && open()) return;
    take_turns();
}

template <class Visit>
bool Race::any_runner(Visit visit) {
    const auto visit_if_in = [&](Runner runner) { return !is_out_[runner] && visit(runner); };
    const auto visit_if_entered = [&](Runner runner) { return is_entered(runner) && visit_if_in(runner); };
    const auto any_method = [&](Method::Rank rank) {
        for (int pass = 0; pass < ways_.passes && !shared_.options.plain; ++pass) {
            const Runner end =
                std::min<Runner>(kFirstMethod + kMostPasses * instance_.known_methods().size(), kMostRunners);
            for (Runner runner = kFirstMethod + pass; runner < end; runner += kMostPasses) {
                if (rank_of(runner) == rank && visit_if_in(runner)) return true;
            }
        }
        return false;
    };
    const bool must_recognise = ways_.passes > 0 && !shared_.options.plain && !instance_.has_sought_shortcuts();
    return (must_recognise && visit_if_in(kRecognition)) || any_method(Method::Rank::Theorem) ||
           any_method(Method::Rank::AheadOfSearch) || visit_if_entered(kSearch) || visit_if_entered(kDrawless) ||
           visit_if_entered(kHorizon) || any_method(Method::Rank::BehindSearch) || visit_if_entered(kProof);
}

Method& Race::method_of(Runner runner) const {
    return *instance_.known_methods()[(runner - kFirstMethod) / kMostPasses];
}

Method::Rank Race::rank_of(Runner runner) const {
    if (runner < kFirstMethod) return Method::Rank::Theorem;
    const Method::Rank rank = method_of(runner).rank();
    // Someone who asks for an explanation wants to hear what there is to find, however small the position.
    const bool goes_first = shared_.options.eager || explainer_.is_collecting();
    return rank == Method::Rank::BehindSearch && goes_first && !has_overrun_ ? Method::Rank::AheadOfSearch : rank;
}

bool Race::has_rival_of_search() const {
    const Runner end = std::min<Runner>(kFirstMethod + kMostPasses * instance_.known_methods().size(), kMostRunners);
    for (Runner runner = kFirstMethod; ways_.passes > 0 && !shared_.options.plain && runner < end;
         runner += kMostPasses) {
        if (!is_out_[runner] && rank_of(runner) != Method::Rank::Theorem) return true;
    }
    return false;
}

/// Gives each runner in order a first turn, until one does not decline. Nearly every question ends here.
bool Race::open() {
    Result result = Result::Declined;
    any_runner([&](Runner runner) {
        const bool is_unlimited = (runner != kSearch && shared_.options.eager) ||
                                  (shared_.races > kDeepestRace && size() < tuning_.huge_size);
        // What an explanation says of a small position should not depend on how quickly the rules are read.
        const bool is_awaited =
            explainer_.is_collecting() && (runner == kRecognition || rank_of(runner) != Method::Rank::Theorem);
        const double seconds = is_awaited ? tuning_.grace_seconds : pace_of(runner, runner).first_turn;
        // Other questions may have ended the contest since this runner was stopped. Work that starts again each time,
        // as a reading of the rules does, would then lose a first turn at every question, and never finish.
        if (runner != kSearch && !is_unlimited && !is_awaited && standings_.of(runner).was_stopped) {
            standings_.is_contested = true;
            return true;
        }
        result = take_turn({runner, is_unlimited ? kUnlimited : seconds, 1});
        return result != Result::Declined || runner == kSearch;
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

/// The runner that is furthest behind its share goes next.
Race::Turn Race::next_turn(std::vector<Runner>& runners) const {
    const bool has_leader = standings_.is_contested && std::ranges::count(runners, standings_.leader) > 0;
    Runner leader = has_leader ? standings_.leader : runners[0];
    if (leader == kSearch && runners.back() == kProof && looks_beyond_search()) leader = kProof;
    // With memory running short, one runner's tables could be the end of another that would have finished.
    if (has_overrun_ && memory_left() < memory_limit() / 2) runners = {leader};

    const auto due = [&](Runner runner) { return standings_.of(runner).due + pace_of(runner, leader).delay; };
    std::ranges::stable_sort(runners, {}, due);
    const Runner next = runners[0];
    const Pace pace = pace_of(next, leader);
    const double spent = standings_.of(next).spent;
    if (next == kSearch && !has_surveyed_) return {next, tuning_.first_turn_seconds, pace.share};
    if (runners.size() > 1) {
        return {next, std::max({pace.first_turn, pace.growth * spent, pace.share * (due(runners[1]) - due(next))}),
                pace.share};
    }
    // A detour may yet enter, once search has shown what kind of game this is.
    const bool awaits_detour = next == kSearch && ways_.reads_own_cell && ways_.question.is_about_winning();
    return {next, awaits_detour ? tuning_.proof_delay_seconds + 3 * spent : kUnlimited, pace.share};
}

bool Race::is_entered(Runner runner) const {
    if (runner == kSearch) return true;
    if (shared_.options.plain) return false;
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

Race::Pace Race::pace_of(Runner runner, Runner leader) const {
    const double first_turn = tuning_.first_turn_seconds;
    if (is_proved_formula(runner) || (runner == kProof && runner == leader)) {
        return {1, tuning_.first_leading_proof_seconds, 0, kGrowthOfLeadingProof};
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
        return {tuning_.proof_share, tuning_.first_proof_seconds, delay, kGrowthOfProof};
    }
    if (runner < kFirstMethod && rank_of(leader) == Method::Rank::AheadOfSearch)
        return {tuning_.outrun_search_share, first_turn};
    if (runner == kDrawless) return {tuning_.drawless_share, first_turn};
    if (runner == leader) return {1, first_turn};
    if (runner == kHorizon) return {tuning_.horizon_share, first_turn, tuning_.horizon_delay_seconds};
    if (runner == kSearch)
        return {standings_.outlook != Outlook::Short ? tuning_.far_search_share : tuning_.search_share, first_turn};
    return {tuning_.shortcut_share, first_turn};
}

Race::Result Race::take_turn(Turn turn) {
    const auto [runner, seconds, share] = turn;
    Allowance allowance{seconds, std::max(tuning_.least_bytes, seconds * tuning_.bytes_per_second)};
    const auto moves =
        static_cast<std::int64_t>(std::min<double>(seconds * tuning_.moves_per_second, Effort::kAnyMoves));
    bool has_answered = false, has_finished = true;
    try {
        has_finished = shared_.effort.try_within(runner == kProof ? Effort::kAnyMoves : moves, allowance,
                                                 [&] { has_answered = work(turn.runner); });
    } catch (const Error& error) {
        // A method's Size error is about the answer itself, which no other runner could give either.
        const bool is_out_of_room =
            error.failure == Failure::Memory || (error.failure == Failure::Size && runner < kFirstMethod);
        if (!is_out_of_room) throw;
        if (!failure_ || runner == kSearch) failure_ = error;
        has_overrun_ = true;
    }
    standings_.note_turn(runner, !has_finished);
    if (has_answered) {
        if (standings_.is_contested) standings_.charge(runner, allowance.spent, share);
        return Result::Answered;
    }
    if (has_finished) {
        is_out_.set(runner);
        return Result::Declined;
    }
    standings_.charge(runner, std::max(allowance.spent, seconds), share);
    has_overrun_ = true;
    if (runner == kSearch && !std::exchange(has_surveyed_, true)) {
        standings_.outlook = size() >= tuning_.tiny_size ? outlook_from(shared_, position_) : Outlook::Short;
    }
    return Result::OutOfTurn;
}

bool Race::work(Runner runner) {
    if (runner >= kFirstMethod) return ask(runner);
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

bool Race::ask(Runner runner) {
    Method& method = method_of(runner);
    if (!ways_.by_method(method, static_cast<int>((runner - kFirstMethod) % kMostPasses))) return false;
    explainer_.credit(instance_, method);
    return true;
}

bool Race::looks_beyond_search() const {
    return has_surveyed_ && standings_.outlook != Outlook::Short && size() >= tuning_.huge_size;
}

/// Call it when only search is left. If that plainly cannot finish, it gets one last turn, and the question then fails.
bool Race::answers_if_hopeless() {
    if (!looks_beyond_search() || shared_.is_frugal || std::exchange(has_sought_obstacle_, true)) return false;
    const std::optional<std::string> obstacle = find_obstacle(shared_, position_);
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
