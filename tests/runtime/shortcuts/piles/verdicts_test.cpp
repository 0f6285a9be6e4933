#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/support/differential.h"

namespace grundy {
namespace {

struct EndedGame {
    std::string piles, is_over, rules, positions, method;
};

EndedGame random_ended_game(Dice& dice) {
    const int least = dice.between(1, 4);
    const std::string heaps = "[G(n) for n in 0..40]", pairs = "[G(a, b) for a in 0..9 for b in 0..12]";
    const std::vector<EndedGame> games = {
        {"n", fmt::format("n < {}", least), fmt::format("take {}..{}", least, least + 5), heaps, "Bash's formula"},
        {"n", "n == 0", fmt::format("take (1..) - {{{}}}", least + 1), heaps, "saltus"},
        {"a, b", "a * b == 0", "move a - k * b, b for k in 1..a // b; move a, b - k * a for k in 1..b // a", pairs,
         "Euclid's game"},
        {"a, b", "max(a, b) == 0", "take 1.. from a or b or a and b", pairs, "Wythoff's theorem"},
        {"xs", "all(x == 0 for x in xs)", "take 1.. from any xs", "[G(xs) for xs in product(0..3, 0..2, 0..4)]",
         "Bouton's theorem"},
    };
    return games[dice.between(0, static_cast<int>(games.size()) - 1)];
}

std::string ended_script(const EndedGame& game, const std::string& verdicts) {
    return fmt::format("game G({}) {{ {}; {} }}", game.piles, verdicts, game.rules) +
           questions_about(game.positions, {.sg = false});
}

TEST(PlainVerdicts, AgreeWithSearchInBothKindsOfPlay) {
    const auto draw = [](Dice& dice) {
        const EndedGame game = random_ended_game(dice);
        return Trial{ended_script(game, dice.pick({"win if ", "lose if "}) + game.is_over), game.method};
    };
    EXPECT_EQ(first_disagreement(40, draw), "");
}

TEST(PlainVerdicts, NearMissesFallThrough) {
    const auto draw = [](Dice& dice) {
        const EndedGame game = random_ended_game(dice);
        const std::string verdicts = dice.pick({
            "draw if {0}",
            "{2} if {0} and {1} == 0; end if {0}",
            "{2} if {0} and {1} > 0; end if {0}",
            "{2} if {0} or {1} == 3",
            "win if {1} == 1; lose if {0}",
        });
        const std::string pile = game.piles == "xs" ? "xs[0]" : game.piles.substr(0, 1);
        return Trial{
            ended_script(game, fmt::format(fmt::runtime(verdicts), game.is_over, pile, dice.pick({"win", "lose"})))};
    };
    EXPECT_EQ(first_disagreement(60, draw), "");
}

}  // namespace
}  // namespace grundy
