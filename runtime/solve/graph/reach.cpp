#include "runtime/solve/graph/reach.h"

#include <fmt/core.h>

#include <cmath>
#include <vector>

#include "base/allowance.h"
#include "base/diagnostic.h"
#include "runtime/solve/graph/options.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

constexpr std::int64_t kWalkSteps = 256, kMovesSeenAtStep = 256, kTooManyMoves = 1 << 22;
constexpr double kSecondsForWalk = 0.1, kSecondsForMove = 4e-7, kLeastSeconds = 0.05;

double magnitude(const Value& value) {
    if (value.is_small()) return std::abs(static_cast<double>(value.as_small()));
    return value.is_int() ? 1e19 : 0;
}

/// The ints in a position's coordinates, those in lists included.
std::vector<Integer> piles_in(const Value& position) {
    std::vector<Integer> piles;
    for (const Value& coordinate : position.as<Position>().coordinates()) {
        for (const Value& item : coordinate.is<List>() ? coordinate.as<List>().items() : Values(&coordinate, 1)) {
            if (item.is_int()) piles.emplace_back(item);
        }
    }
    return piles;
}

/// The bits, members and items of these values. It may stop counting once they pass `most`.
std::int64_t count_cells(Values values, std::int64_t most) {
    check_stack();
    std::int64_t cells = 0;
    for (const Value& value : values) {
        const bool has_items = value.kind() == Kind::String || value.kind() == Kind::Set;
        const std::int64_t own = value.is<List>() ? count_cells(value.as<List>().items(), most)
                                 : value.is_int() ? bit_length(Integer(value))
                                 : has_items      ? length(value).as_small()
                                                  : 1;
        cells += std::max<std::int64_t>(own, 1);
        if (cells > most) break;
    }
    return cells;
}

/// Runs rules that the question may not need, so their errors are dropped. False if time or memory ran out.
template <class Work>
bool ends_within(double seconds, Work work) {
    Allowance allowance{.seconds = seconds};
    try {
        return try_within(allowance, OnError::Pass, work);
    } catch (const Error& error) {
        if (is_from_outside(error)) throw;
        return error.failure != Failure::Memory;
    }
}

}  // namespace

double size_below(Values coordinates, std::size_t most_items) {
    double size = 1;
    for (const Value& coordinate : coordinates) {
        if (!coordinate.is<List>()) {
            size *= magnitude(coordinate) + 1;
            continue;
        }
        const Values items = coordinate.as<List>().items();
        double largest = 0;
        for (const Value& item : items) largest = std::max(largest, magnitude(item));
        size *= std::pow(largest + 1, static_cast<double>(std::min(items.size(), most_items)));
    }
    return size;
}

bool has_many_moves(Shared& shared, const Value& position, std::int64_t many) {
    std::int64_t count = 0;
    const bool has_finished = ends_within(kLeastSeconds + kSecondsForMove * static_cast<double>(many), [&] {
        for_each_option(shared, position, Labels::Skip, [&](const Option&) { return ++count < many; });
    });
    return !has_finished || count == many;
}

bool is_plainly_small(Shared& shared, const Value& position) {
    constexpr std::int64_t kFewCells = 12;
    const Values own = position.as<Position>().coordinates();
    std::vector<Value> all(own.begin(), own.end());
    const auto are_few = [&] { return count_cells(all, kFewCells) <= kFewCells; };
    // A board may start empty, so the bits and members that moves add count too.
    std::int64_t seen = 0;
    const auto add_cells = [&](const Option& option) {
        if (!option.after.is<Position>()) return false;
        const Values next = option.after.as<Position>().coordinates();
        for (std::size_t i = 0; i < std::min(all.size(), next.size()); ++i) {
            const bool are_sets = all[i].kind() == Kind::Set && next[i].kind() == Kind::Set;
            if (are_sets || (all[i].is_int() && next[i].is_int())) bit_or_in_place(all[i], next[i]);
        }
        return ++seen < kMovesSeenAtStep;
    };
    if (are_few()) try_within({}, OnError::GiveUp, [&] { for_each_option(shared, position, Labels::Skip, add_cells); });
    return are_few();
}

void require_listable_moves(Shared& shared, const Value& position) {
    if (size_below(position.as<Position>().coordinates()) < 1e9) return;
    if (!has_many_moves(shared, position, 4 * kTooManyMoves)) return;
    throw Error(Failure::Size, fmt::format("{} has too many moves to list in memory", brief(position)),
                "`outcome`, `winning_move` and `winning_moves` need no such list where a theorem covers the rules");
}

SlowWalk::SlowWalk(Shared& shared, const Value& start) : shared_(shared), start_(start) {
    has_stalled_ = !ends_within(kSecondsForWalk, [&] {
        Value position = start;
        for (std::int64_t step = 1; step <= kWalkSteps; ++step) {
            position = slowest_option(position);
            if (position.is_unset()) return;
            if (step == kWalkSteps / 2) halfway_ = position;
        }
        end_ = position;
    });
}

Value SlowWalk::slowest_option(const Value& position) {
    Value slowest = Value::unset();
    Integer largest;
    std::int64_t seen = 0;
    for_each_option(shared_, position, Labels::Skip, [&](const Option& option) {
        for (const Value& part : entries_of(option.after)) {
            Integer size = 0;
            for (const Integer& pile : piles_in(part)) size += pile;
            if (slowest.is_unset() || size > largest) slowest = part, largest = size;
        }
        return ++seen < kMovesSeenAtStep;
    });
    if (seen == kMovesSeenAtStep && crowded_.is_unset()) crowded_ = position;
    return slowest;
}

Outlook SlowWalk::outlook() const {
    if (has_stalled_ || !crowded_.is_unset()) return Outlook::Wide;
    return end_.is_unset() ? Outlook::Short : Outlook::Long;
}

/// Whether every pile that shrinks would, at its pace, need more moves to empty than memory has room for positions.
bool SlowWalk::outlasts_memory() const {
    if (end_.is_unset()) return false;
    const std::vector<Integer> before = piles_in(halfway_), after = piles_in(end_);
    const Integer room = static_cast<std::int64_t>(std::min<std::size_t>(memory_limit(), Value::kMaxSmall));
    bool any_shrinks = false;
    for (std::size_t i = 0; i < before.size() && before.size() == after.size(); ++i) {
        if (after[i] >= before[i]) continue;
        if (after[i] * (kWalkSteps / 2) / (before[i] - after[i]) < room) return false;
        any_shrinks = true;
    }
    return any_shrinks;
}

std::optional<std::string> SlowWalk::find_obstacle() const {
    if (outlasts_memory()) return "play from it can pass more positions than memory holds";
    const Value& suspect = crowded_.is_unset() ? start_ : crowded_;
    if (outlook() != Outlook::Wide || !has_many_moves(shared_, suspect, kTooManyMoves)) return std::nullopt;
    return fmt::format("{} alone has millions of moves to consider", equal(suspect, start_) ? "it" : brief(suspect));
}

}  // namespace grundy::solve
