// Wythoff's game: take any amount from one of two piles, or the same amount from both.
//
// Theorem (Wythoff, 1907). The P positions are the pairs (floor(d phi), floor(d phi) + d) for d >= 0, in either order,
// where phi is the golden ratio. Every pile size lies in exactly one pair, as does every difference. In misère play
// (0, 1) and (2, 2) take the places of (0, 0) and (1, 2), which cover the same sizes and differences. The game is tame,
// and only those positions and their mirror images are fickle (Gurvich).
//
// Conditions: exactly these moves, at every position. The piles may also be the distances to one corner of a board.
#include <algorithm>

#include "base/budget.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/pair_moves.h"

namespace grundy {
namespace {

using schema::Term;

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

/// Where a pile is empty, and whether it grows with its coordinate (1) or against it (-1).
struct Corner {
    Integer origin = 0;
    int sign = 1;

    template <class Number>
    [[nodiscard]] Number pile_at(const Number& coordinate) const {
        return Number(sign) * (coordinate - Number(origin));
    }
};

/// The origin, and those at the constant bounds of the first axis.
std::vector<Corner> possible_corners(const schema::Schema& schema) {
    one_pile::Sizes bounds;
    for (const Term& bound : schema.axes[0].bounds) bounds.narrow(bound, Term::axis(0));
    std::vector<Corner> corners{{}};
    if (bounds.lowest.value_or(0) != 0) corners.push_back({*bounds.lowest, 1});
    if (bounds.highest) corners.push_back({*bounds.highest, -1});
    return corners;
}

class WythoffMethod final : public Method {
public:
    WythoffMethod(const Game& game, PairMoves moves, Corner corner)
        : game_(game), moves_(std::move(moves)), corner_(std::move(corner)) {}

    [[nodiscard]] Evidence evidence() const override {
        return {
            "Wythoff's theorem",
            {"A move takes any amount from one pile or the same from both."},
            {"So the P positions are the pairs with a difference d and a smaller pile of (d + isqrt(5 * d * d)) // 2.",
             "In misère play (0, 1) and (2, 2) replace the first two."}};
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const auto piles = moves_.piles_at(coordinates);
        if (!piles) return std::nullopt;
        const auto [smaller, larger] = std::minmax({corner_.pile_at(piles->front()), corner_.pile_at(piles->back())});
        return smaller == smaller_pile(larger - smaller, play) ? Outcome::P : Outcome::N;
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted /*wanted*/) override {
        const auto piles = moves_.piles_at(coordinates);
        if (!piles) return std::nullopt;
        const Integer a = corner_.pile_at(piles->front()), b = corner_.pile_at(piles->back());
        const auto [smaller, larger] = std::minmax(a, b);
        Options options;
        moves_.add_option(*piles, kFromFirst, a - partner_of(b, play), options);
        moves_.add_option(*piles, kFromSecond, b - partner_of(a, play), options);
        moves_.add_option(*piles, kFromBoth, smaller - smaller_pile(larger - smaller, play), options);
        return options;
    }

    std::optional<bool> is_fickle(Values coordinates) override {
        const auto piles = moves_.piles_at(coordinates);
        if (!piles) return std::nullopt;
        return corner_.pile_at(piles->front()) <= 2 && corner_.pile_at(piles->back()) <= 2;
    }

    std::optional<Options> losing_in_box(Values corner, Play play) override {
        if (corner.size() != 2 || !corner[0].is_small() || !corner[1].is_small()) return std::nullopt;
        if (corner_.origin != 0 || corner_.sign != 1) return std::nullopt;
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
    Corner corner_;
};

}  // namespace

std::unique_ptr<Method> recognise_wythoff(const Rulebook& rules) {
    using namespace schema;
    if (rules.schema.axes.size() != 2) return nullptr;
    const Term x = Term::axis(0), y = Term::axis(1), t = amount();
    for (const Corner& corner : possible_corners(rules.schema)) {
        const Term a = corner.pile_at(x), b = corner.pile_at(y), step = corner.sign * t;
        std::optional<PairMoves> moves =
            PairMoves::match(rules, {a, b},
                             {{x - step, y, {at_least(t, 1), at_most(t, a)}},
                              {x, y - step, {at_least(t, 1), at_most(t, b)}},
                              {x - step, y - step, {at_least(t, 1), at_most(t, a), at_most(t, b)}}});
        if (moves) return std::make_unique<WythoffMethod>(rules.subject.game, *std::move(moves), corner);
    }
    return nullptr;
}

}  // namespace grundy
