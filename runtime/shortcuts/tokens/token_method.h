// What beans and coins share. Each reads the rules as a TokenGame, for positions of one size at a time.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "runtime/shortcuts/tokens/token_game.h"
#include "runtime/solve/method.h"

namespace grundy::tokens {

/// Whether the rules do nothing but move from one position of this game to another, alike for both players.
bool has_only_moves(const Game& game);

/// How positions of one size hold their tokens, and what the rules do with them.
class TokenRules {
public:
    virtual ~TokenRules() = default;

    /// Nothing if the position is not one of those that were read.
    [[nodiscard]] virtual std::optional<Stocks> stocks_at(Values coordinates) const = 0;
    [[nodiscard]] virtual std::vector<Value> coordinates_after(Values coordinates, TokenMove move) const = 0;

    std::optional<TokenGame> game;  // Solved; nothing if the rules are not those of tokens.
    bool is_raced = true;           // Whether they were read for a race, rather than to pick a move or to explain.
};

/// Tells whether search has a chance at a position, from the moves that are read. While it has, the reading takes turns
/// with it. But a reading that is stopped starts again, so one that is the only hope should be left to finish.
class Stakes {
public:
    /// Calls `read`, which must stop if note_legal() gives false. It is then called again, with no end to its turn.
    static void run(const std::function<void(Stakes&)>& read);

    /// Notes a move that can be made in the position asked about.
    bool note_legal(TokenMove move);

private:
    explicit Stakes(bool may_stop) : may_stop_(may_stop) {}
    [[nodiscard]] bool are_high() const;

    bool may_stop_;
    std::vector<int> kinds_in_play_;
};

class TokenMethod : public Method {
public:
    explicit TokenMethod(const Subject& subject) : subject(subject) {}

    [[nodiscard]] Evidence evidence() const final;
    [[nodiscard]] bool is_reader() const final { return true; }
    std::optional<Integer> sg(Values coordinates) final;
    std::optional<Outcome> outcome(Values coordinates, Play play) final;
    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) final;

protected:
    const Subject subject;

private:
    struct Valued {
        const TokenRules* rules;
        Stocks stocks;
        std::int64_t value;
    };

    struct Record {
        int failures = 0;
        bool has_answered = false;
    };

    /// Reads the rules for positions like this one. It gives null if they are not worth reading here.
    virtual std::unique_ptr<TokenRules> read(Values coordinates) = 0;
    /// The theorem's name, and what was checked of each move.
    [[nodiscard]] virtual Evidence description() const = 0;

    std::optional<Valued> evaluate(Values coordinates, Wanted wanted = Wanted::All);

    std::deque<std::unique_ptr<TokenRules>> readings_;  // The latest first.
    Record raced_, unraced_;                            // See Method::is_reader.
};

}  // namespace grundy::tokens
