#pragma once

// Finite automata that read several numbers at once, a column of digits at a time, from the most significant down.
//
// Each number has a track. The shorter ones get leading zeros, and further leading zeros change nothing, since the
// column of zeros leads from the start back to the start. An automaton gives the output of the state in which it ends.
// Most stand for a condition on their tracks, and give 1 or 0. Digits that are no number's always give 0.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "runtime/automata/numeration.h"

namespace grundy::automata {

using Tracks = std::vector<int>;
using State = std::uint32_t;
/// A column of digits as one number, in which the first track's digit is the most significant.
using Letter = std::uint32_t;

/// Thrown when an automaton would pass the limit on size, or the work would pass its own.
struct TooLarge {};

/// Counts work, in steps that do not depend on the machine, and keeps each automaton well within the memory left. It
/// also polls the budget.
class Meter {
public:
    Meter();

    void spend(std::size_t steps) {
        spent_ += steps;
        if (spent_ >= next_poll_) poll();
    }
    [[nodiscard]] std::uint64_t spent() const { return spent_; }

    /// Whether one automaton may take so many words of four bytes.
    [[nodiscard]] bool allows(std::size_t words) const { return words <= most_words_; }
    void require(std::size_t words) const {
        if (!allows(words)) throw TooLarge{};
    }

    std::uint64_t most_steps = std::numeric_limits<std::uint64_t>::max();

private:
    void poll();

    std::size_t most_words_;
    std::uint64_t spent_ = 0, next_poll_ = 0;
};

/// Deterministic, complete and minimal. It starts in state 0.
struct Automaton {
    static constexpr State kNoState = std::numeric_limits<State>::max();

    Numeration system;
    Tracks tracks;            // Ascending.
    std::vector<State> next;  // A row for each state, with an entry for each letter.
    std::vector<int> outputs;

    [[nodiscard]] std::size_t states() const { return outputs.size(); }
    [[nodiscard]] std::size_t letters() const { return next.size() / outputs.size(); }
    [[nodiscard]] std::span<const State> row(State state) const {
        return std::span(next).subspan(state * letters(), letters());
    }
    /// The state from which only 0 can come, or kNoState.
    [[nodiscard]] State dead_state() const;
    [[nodiscard]] bool is_empty() const { return states() == 1 && outputs[0] == 0; }
};

/// 0, 1, ...
Tracks first_tracks(std::size_t count);

/// For each letter, the digits of its column. Throws TooLarge if there are too many.
std::vector<Digits> columns_of(const Numeration& system, std::size_t tracks);
/// For each letter over `tracks`, its letter over the `chosen` ones among them, which may come in any order or twice.
std::vector<Letter> letters_within(const Numeration& system, const Tracks& tracks, const Tracks& chosen);

/// An automaton whose states have names of the builder's choosing. The letter 0 must lead from the start to a state
/// that behaves as the start does.
struct Blueprint {
    using Key = std::uint64_t;  // Below 2^48, unless it is kDead.
    static constexpr Key kDead = std::numeric_limits<Key>::max();

    Key start;
    /// Fills in the next state for each letter. Neither function is called with kDead, which always gives 0.
    std::function<void(Key, std::span<Key>)> step;
    std::function<int(Key)> output;
};

/// Explores the states that the digits of numbers can reach, and merges those that behave alike.
Automaton build(const Numeration& system, Tracks tracks, const Blueprint& blueprint, Meter& meter);

}  // namespace grundy::automata
