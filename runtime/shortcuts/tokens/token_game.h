// Games in which each token moves without regard to the others: a move takes one token away, and leaves some others.
//
// Conditions: normal play; a move is legal just where its token is there; no token can leave one of its own kind, in
// any number of moves. Theorem (Sprague, Grundy): a position is the sum of its tokens. So a token's value is the mex,
// over its moves, of the Nim-sum of what the move leaves. Two tokens of one kind cancel, so it is all the same whether
// the rules keep the pair, as they do with beans, or remove it, as they do when they turn a coin back to tails.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace grundy::tokens {

/// The kinds of some tokens, ascending, and each once for every token.
using Kinds = std::span<const int>;

/// A position has at least one token of this kind.
struct Stock {
    int kind;
    bool is_odd;
};
using Stocks = std::vector<Stock>;

struct TokenMove {
    int token;
    Kinds left;
};

class TokenGame {
public:
    explicit TokenGame(std::size_t kinds) : kinds_(kinds) {}

    void add(TokenMove move);
    [[nodiscard]] bool has(TokenMove move) const;
    /// Leaves a kind without a value, and so all those that can leave it.
    void set_aside(int kind) { kinds_[kind].is_set_aside = true; }
    /// Finds the values, in linear time. Call it after the three above, and before the rest.
    void solve();

    [[nodiscard]] std::size_t move_count() const { return move_count_; }
    /// Nothing if one of the tokens has no value, since it was set aside or its play may never end.
    [[nodiscard]] std::optional<std::int64_t> value_of(const Stocks& stocks) const;
    /// The moves of a token that change a position's value by this xor. Requires that the token has a value.
    [[nodiscard]] std::vector<TokenMove> moves_that_change(int token, std::int64_t change) const;

private:
    static constexpr std::int64_t kNoValue = -1;

    struct TokenKind {
        [[nodiscard]] Kinds left_by(std::size_t move) const;

        std::vector<int> left;          // By all its moves, one after another.
        std::vector<std::size_t> ends;  // Where each move's share of that ends.
        std::int64_t value = kNoValue;
        bool is_set_aside = false;
    };

    [[nodiscard]] std::int64_t nim_sum(Kinds tokens) const;
    [[nodiscard]] std::int64_t mex_of(const TokenKind& kind) const;

    std::vector<TokenKind> kinds_;
    std::size_t move_count_ = 0;
};

}  // namespace grundy::tokens
