#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/differential.h"

namespace grundy {
namespace {

struct PairRules {
    std::string piles;
    std::string rules;
};

std::string pair_script(const PairRules& game, Asking asking) {
    const std::string order = game.piles == "a, b" ? "" : "if a <= b";
    return fmt::format("game G({}) {{\n{}\n}}", game.piles, game.rules) +
           questions_about(fmt::format("[G(a, b) for a in 0..11 for b in 0..17 {}]", order), asking);
}

const std::vector<PairRules> kWythoffs = {
    {"a, b", "take 1.. from a or b; take 1.. from a and b"},
    {"a, b", "take 1.. from b and a or b or a"},
    {"a, b", "move x, b for x in 0..<a\nmove a, y for y in 0..<b\nmove a - k, b - k for k in 1..min(a, b)"},
    {"a, b", "for k in 1..max(a, b) { move a - k, b; move a, b - k; move a - k, b - k }"},
    {"a, b", "move b, x for x in 0..<a\ntake 1.. from b\nmove x, x + b - a for x in 0..<a"},
    {"a, b", "move a - i, b - j for i in 0..a for j in 0..b if i + j > 0 and (i == 0 or j == 0 or i == j)"},
    {"a, b",
     "for dx, dy in [(1, 0), (0, 1), (1, 1)] {\nx, y = a - dx, b - dy\n"
     "while x >= 0 and y >= 0 { move x, y; x -= dx; y -= dy }\n}"},
    {"a, b", "lose if a + b == 0; take 1.. from a or b or a and b"},
    {"a, b", "win if a == 0 and b == 0; take 1.. from a or b or a and b"},
    {"a, b: a..",
     "move x, b for x in 0..<a\nmove min(a, y), max(a, y) for y in 0..<b\nmove a - k, b - k for k in 1..a"},
};

const std::vector<PairRules> kEuclids = {
    {"a, b", "end if a == 0 or b == 0\nmove a - k * b, b for k in 1..a // b\nmove a, b - k * a for k in 1..b // a"},
    {"a, b", "end if a == 0 or b == 0\ntake b.. by b from a\ntake a.. by a from b"},
    {"a, b",
     "end if min(a, b) == 0\nif a >= b { move a - k * b, b for k in 1..a // b } "
     "else { move a, b - k * a for k in 1..b // a }"},
    {"a, b", "x, y = min(a, b), max(a, b)\nend if x == 0\nmove y - k * x, x for k in 1..y // x"},
    {"a, b", "end if a * b == 0\ntake t in 1.. from a if t % b == 0\ntake t in 1.. from b if t % a == 0"},
    {"a, b", "low, high = sorted([a, b])\nend if low == 0\nmove low, r for r in range(high % low, high, low)"},
    {"a, b", "low, high = min(a, b), max(a, b)\nend if low == 0\nwhile high >= low { high -= low; move high, low }"},
    {"a, b: a..", "end if a == 0\nmove min(a, b - k * a), max(a, b - k * a) for k in 1..b // a"},
    {"a, b",
     "end if a == 0 or b == 0\nmove a - k * b, b for k in 1..(a - 1) // b\nmove a, b - k * a for k in 1..(b - 1) // a"},
};

std::string random_twist(Dice& dice) {
    const std::string twist = dice.pick({
        "end if a == {0}",
        "end if a == {0} and b == {1}",
        "end if a + b < {0}",
        "end if a == b",
        "move a - 1, b - 2 if a + 1 <= b",
        "move 0, 0 if a == {0}",
        "move a - k, b - 2 * k for k in 1..a if a - k <= b - 2 * k",
        "move 0, y for y in 0..<b",
    });
    return fmt::format(fmt::runtime(twist), dice.between(2, 7), dice.between(2, 9));
}

TEST(Wythoff, AgreesWithSearchHoweverItIsSpelled) {
    for (const PairRules& game : kWythoffs) {
        const std::string script =
            pair_script(game, {.sg = false}) +
            "print(losing_positions(G, 1..40, 0..30), losing_positions(misere(G), 0..9, 0..20 by 2))";
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{script, "Wythoff's theorem"}; }), "");
    }
}

TEST(Wythoff, AgreesWithSearchTowardsAnyCornerOfABoard) {
    const auto draw = [](Dice& dice) {
        const int low = dice.between(-3, 3), high = low + dice.between(5, 12);
        const bool is_member = !dice.one_in(3);
        const std::string script = fmt::format(
            "game G(a: {0}..{1}, b: {2}..{3}) {{ for k in 1..20 {{ move a {4} k, b; move a, b {4} k; move a {4} k, b "
            "{4} k }} }}",
            low, high, is_member ? low : low - 1, is_member ? high : high + 1, dice.pick({"+", "-"}));
        return Trial{script + questions_about(fmt::format("[G(*c) for c in product({0}..{1}, {0}..{1})]", low, high),
                                              {.sg = false}),
                     is_member ? "Wythoff's theorem" : ""};
    };
    EXPECT_EQ(first_disagreement(24, draw), "");
}

TEST(Euclid, AgreesWithSearchHoweverItIsSpelled) {
    for (const PairRules& game : kEuclids) {
        const std::string script = pair_script(game, {.misere = false}) + "print(sg_values(G, 0..75, 0..75))";
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{script, "Euclid's game"}; }), "");
    }
}

TEST(TwoPiles, NearMissesFallThrough) {
    const auto draw = [](Dice& dice) {
        const std::vector<PairRules>& family = dice.one_in(2) ? kWythoffs : kEuclids;
        PairRules game = family[dice.between(0, static_cast<int>(family.size()) - 1)];
        if (game.rules.starts_with("lose") || game.rules.starts_with("win")) game = kWythoffs[0];
        game.rules = random_twist(dice) + "\n" + game.rules;
        return Trial{pair_script(game, {})};
    };
    EXPECT_EQ(first_disagreement(40, draw), "");

    const std::vector<PairRules> narrower = {
        {"a, b: a..", kWythoffs[0].rules},
        {"a, b: a..", kEuclids[0].rules},
        {"a, b", "take 1.. from a or b; take 2.. from a and b"},
        {"a, b", "take 1.. from a or b; take 1..8 from a and b"},
        {"a, b", "take 1.. from a; take 1.. from a and b"},
        {"a, b", "take 1.. from a or b; take t in 1.. from a and b if t < a"},
        {"a, b", "end if a * b == 0\nmove a - k * b, b for k in 1..2\nmove a, b - k * a for k in 1..b // a"},
        {"a, b", "end if a == 0 or b == 0\nmove a - k * b, b for k in 1..a // b"},
        {"a, b",
         "end if a == 0 or b == 0\nmove a - k * b, b for k in 1..a // b\nmove a, b - k * a for k in 1..(b - 1) // a"},
    };
    for (const PairRules& game : narrower) {
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{pair_script(game, {})}; }), "");
    }
}

}  // namespace
}  // namespace grundy
