#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/differential.h"

namespace grundy {
namespace {

constexpr const char* kSmallLists = "[G(xs) for size in 1..4 for xs in product(*[[0, 1, 3]] * size)]";
constexpr const char* kListsOfFour = "[G(xs) for xs in product(*[[0, 1, 3]] * 4)]";

/// Coins on heap i may go to heap `to`; -1 is out of play.
std::string transfer(int from, int to) {
    if (to < 0) return fmt::format("take 1.. from xs[{}]\n", from);
    return fmt::format("take t in 1.. from xs[{}] then xs[{}] += t\n", from, to);
}

std::string random_tree(Dice& dice) {
    std::string rules = transfer(1, 0) + transfer(0, -1);
    for (int heap = 2; heap < 4; ++heap) rules += dice.one_in(6) ? "" : transfer(heap, dice.between(-1, heap - 1));
    return rules;
}

TEST(Staircase, AgreesWithSearchHoweverItIsSpelled) {
    const std::string scripts[] = {
        "G = Staircase" + questions_about(kListsOfFour, {.misere = false}),
        "game G(xs) { take 1.. from xs[-1]; for i in 0..len(xs) - 2 { take t in 1.. from xs[i] then xs[i + 1] += t } "
        "}" +
            questions_about(kListsOfFour, {.misere = false}),
        "game G(xs) { for i in 1..<len(xs) { for t in 1..xs[i] {\n"
        "move replaced(replaced(xs, i, xs[i] - t), i - 1, xs[i - 1] + t) } } }" +
            questions_about(kListsOfFour, {.misere = false}),
        "game G(a, b, c) { move a + t, b - t, c for t in 1..b; move a, x, b + c - x for x in b + 1..b + c; take 1.. }" +
            questions_about("[G(*p) for p in product(0..3, 0..3, 0..3)]", {.misere = false}),
        "game G(xs) { for i in 0..<len(xs) { take 1..xs[i] - (xs[i - 1] + 1 if i > 0 else 0) from xs[i] } }" +
            questions_about("[G(xs) for size in 2..4 for xs in combinations(0..7, size)]", {.misere = false}),
    };
    for (const std::string& script : scripts) {
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{script, "staircase Nim"}; }), "");
    }
}

TEST(Staircase, AgreesWithSearchOnTrees) {
    const auto draw = [](Dice& dice) {
        return Trial{"game G(xs) {\n" + random_tree(dice) + "}" + questions_about(kListsOfFour, {.misere = false}),
                     "staircase Nim"};
    };
    EXPECT_EQ(first_disagreement(10, draw), "");
}

TEST(Nim, AgreesWithSearchOnSeveralPilesInBothKindsOfPlay) {
    const std::string scripts[] = {
        "game G(xs) { take 1.. from any xs }" + questions_about(kSmallLists),
        "game G(xs: sorted) { take 1.. from any xs }" + questions_about(kSmallLists),
        "game G(xs) { move replaced(xs, i, v) for i, x in enumerate(xs) for v in 0..<x }" +
            questions_about(kSmallLists),
        "game G(a, b, c) { take 1.. from a or c }" + questions_about("[G(*p) for p in product(0..3, 0..2, 0..4)]"),
        "game G(a: 1.., b: 2..9) { take 1.. from a or b }" + questions_about("[G(a, b) for a in 1..5 for b in 2..9]"),
    };
    for (const std::string& script : scripts) {
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{script, "Bouton"}; }), "");
    }
}

TEST(Staircase, NearMissesFallThrough) {
    const auto draw = [](Dice& dice) {
        const std::string twist = dice.pick({
            transfer(dice.between(2, 3), dice.between(-1, 1)),
            transfer(1, -1),
            "take 1..2 from xs[3]\n",
            "take 2.. from xs[3]\n",
            "take t in 1.. from xs[3] then xs[2] += 2 * t\n",
            "take t in 1.. from xs[3] then xs[2] += t, xs[0] += t\n",
            "take t in 1.. from xs[3] then xs[2] += t + 1\n",
            "take 1.. from xs[2] and xs[3]\n",
            "take 1.. from xs[3] if xs[0] > 0\n",
            "take 1..xs[3] - xs[0] from xs[3]\n",
            "end if xs[2] == 1\n",
        });
        return Trial{"game G(xs) {\n" + twist + random_tree(dice) + "}" + questions_about(kListsOfFour)};
    };
    EXPECT_EQ(first_disagreement(30, draw), "");

    const std::string scripts[] = {
        "game G(xs: sorted) { take 1.. from xs[0] }" + questions_about(kSmallLists),
        "game G(xs: sorted) { take 1.. from xs[-1] }" + questions_about(kSmallLists),
        "game G(a, b: 0..3) { take t in 1.. from a then b += t; take 1.. from b }" +
            questions_about("[G(a, b) for a in 0..6 for b in 0..3]"),
        "game G(xs) {\n" + transfer(0, 1) + transfer(1, 0) + transfer(2, -1) + "}" +
            questions_about(kListsOfFour, {.sg = false}),
    };
    for (const std::string& script : scripts) {
        EXPECT_EQ(first_disagreement(1, [&](Dice&) { return Trial{script}; }), "");
    }
}

}  // namespace
}  // namespace grundy
