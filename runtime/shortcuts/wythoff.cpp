// Wythoff's game: take any amount from one of two piles, or the same amount from both.
//
// Theorem (Wythoff, 1907). The P positions are the pairs (floor(d phi), floor(d phi) + d) for d >= 0, in either order,
// where phi is the golden ratio. Every pile size lies in exactly one pair, as does every difference. In misère play
// (0, 1) and (2, 2) take the places of (0, 0) and (1, 2), which cover the same sizes and differences.
//
// Conditions: exactly these moves, at every position.
#include <algorithm>

#include "runtime/shortcuts/pair_moves.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/budget.h"

namespace grundy {
namespace {

enum WythoffMove : std::size_t { kFromFirst, kFromSecond, kFromBoth };

Integer floor_times_phi(const Integer& number) { return (number + isqrt(5 * number * number)) / 2; }

/// The smaller pile of the P position with this difference.
Integer smaller_pile(const Integer& difference, Play play) {
    if (play == Play::Misere && difference <= 1) return difference == 0 ? 2 : 0;
    return floor_times_phi(difference);
}

/// The other pile of the P position that has this one.
Integer partner_of(const Integer& pile, Play play) {
    if (play == Play::Misere && pile <= 2) return pile == 2 ? pile : 1 - pile;
    // This many of the smaller piles lie in 1..pile, since 1 / phi = phi - 1.
    const Integer count = floor_times_phi(pile + 1) - (pile + 1);
    return floor_times_phi(count) == pile ? pile + count : count;
}

class WythoffMethod final : public Method {
public:
    WythoffMethod(const Game& game, PairMoves moves) : game_(game), moves_(std::move(moves)) {}

    [[nodiscard]] std::string reason() const override {
        return "Wythoff's theorem\n"
               "A move takes any amount from one pile or the same from both, so the P positions are the pairs with a "
               "difference d and a smaller pile of (d + isqrt(5 * d * d)) // 2. In misère play (0, 1) and (2, 2) "
               "replace the first two.";
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const auto piles = moves_.piles_at(coordinates);
        if (!piles) return std::nullopt;
        const auto [smaller, larger] = std::minmax(piles->front(), piles->back());
        return smaller == smaller_pile(larger - smaller, play) ? Outcome::P : Outcome::N;
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted /*wanted*/) override {
        const auto piles = moves_.piles_at(coordinates);
        if (!piles) return std::nullopt;
        const Integer &a = piles->front(), &b = piles->back();
        const auto [smaller, larger] = std::minmax(a, b);
        Options options;
        moves_.add_option(*piles, kFromFirst, a - partner_of(b, play), options);
        moves_.add_option(*piles, kFromSecond, b - partner_of(a, play), options);
        moves_.add_option(*piles, kFromBoth, smaller - smaller_pile(larger - smaller, play), options);
        return options;
    }

    std::optional<Options> losing_in_box(Values corner, Play play) override {
        if (corner.size() != 2 || !corner[0].is_small() || !corner[1].is_small()) return std::nullopt;
        // A pile is at most twice its partner, plus one.
        const std::int64_t last = std::min(corner[0].as_small(), 2 * corner[1].as_small() + 1);
        reserve_memory(last + 1, sizeof(Position) + 3 * sizeof(Value));
        Options positions;
        for (std::int64_t a = 0; a <= last; ++a) {
            poll_budget();
            const std::array piles{Value::small(a), partner_of(a, play).value()};
            if (moves_.piles_at(piles)) positions.push_back(make_position(game_, piles));
        }
        return positions;
    }

private:
    const Game& game_;
    PairMoves moves_;
};

}  // namespace

std::unique_ptr<Method> recognise_wythoff(const Rulebook& rules) {
    using namespace schema;
    const Term a = Term::axis(0), b = Term::axis(1), t = amount();
    std::optional<PairMoves> moves =
        PairMoves::match(rules, {{a - t, b, {at_least(t, 1), at_most(t, a)}},
                                 {a, b - t, {at_least(t, 1), at_most(t, b)}},
                                 {a - t, b - t, {at_least(t, 1), at_most(t, a), at_most(t, b)}}});
    return moves ? std::make_unique<WythoffMethod>(rules.subject.game, *std::move(moves)) : nullptr;
}

}  // namespace grundy
