#include "runtime/shortcuts/tokens/token_game.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/tables/mex.h"

namespace grundy::tokens {

Kinds TokenGame::TokenKind::left_by(std::size_t move) const {
    return Kinds(left).first(ends[move]).subspan(move == 0 ? 0 : ends[move - 1]);
}

void TokenGame::add(TokenMove move) {
    TokenKind& kind = kinds_[move.token];
    const std::size_t end = kind.left.size() + move.left.size();
    if (end > kind.left.capacity()) reserve_memory(end, 2 * sizeof(int));
    kind.left.insert(kind.left.end(), move.left.begin(), move.left.end());
    kind.ends.push_back(end);
    ++move_count_;
}

bool TokenGame::has(TokenMove move) const {
    const TokenKind& kind = kinds_[move.token];
    for (std::size_t known = 0; known < kind.ends.size(); ++known) {
        if (std::ranges::equal(kind.left_by(known), move.left)) return true;
    }
    return false;
}

/// A depth-first search. A kind on its path has no value yet, so one that leads back to it never gets one.
void TokenGame::solve() {
    struct Visit {
        int kind;
        std::size_t next = 0;  // Among all that its moves leave.
    };
    std::vector<bool> is_seen(kinds_.size());
    std::vector<Visit> path;
    const auto enter = [&](int kind) {
        if (!is_seen[kind]) path.push_back({kind});
        is_seen[kind] = true;
    };
    for (int start = 0; start < std::ssize(kinds_); ++start) {
        for (enter(start); !path.empty();) {
            poll_budget();
            TokenKind& kind = kinds_[path.back().kind];
            if (path.back().next < kind.left.size()) {
                enter(kind.left[path.back().next++]);
            } else {
                kind.value = mex_of(kind);
                path.pop_back();
            }
        }
    }
}

std::int64_t TokenGame::mex_of(const TokenKind& kind) const {
    const auto lacks_value = [&](int token) { return kinds_[token].value == kNoValue; };
    if (kind.is_set_aside || std::ranges::any_of(kind.left, lacks_value)) return kNoValue;
    Mex mex;
    mex.start(kind.ends.size());
    for (std::size_t move = 0; move < kind.ends.size(); ++move) mex.add(nim_sum(kind.left_by(move)));
    return static_cast<std::int64_t>(mex.least_missing());
}

std::int64_t TokenGame::nim_sum(Kinds tokens) const {
    std::int64_t sum = 0;
    for (const int token : tokens) sum ^= kinds_[token].value;
    return sum;
}

std::optional<std::int64_t> TokenGame::value_of(const Stocks& stocks) const {
    std::int64_t sum = 0;
    for (const auto [kind, is_odd] : stocks) {
        if (kinds_[kind].value == kNoValue) return std::nullopt;
        if (is_odd) sum ^= kinds_[kind].value;
    }
    return sum;
}

std::vector<TokenMove> TokenGame::moves_that_change(int token, std::int64_t change) const {
    const TokenKind& kind = kinds_[token];
    std::vector<TokenMove> moves;
    for (std::size_t move = 0; move < kind.ends.size(); ++move) {
        if ((kind.value ^ nim_sum(kind.left_by(move))) == change) moves.push_back({token, kind.left_by(move)});
    }
    return moves;
}

}  // namespace grundy::tokens
