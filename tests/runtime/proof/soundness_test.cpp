// Random games and randomly damaged claims, judged by plain search.
//
// `prove` tests small positions before it tries an induction. So most damage here, to the claim or to the rules, lies
// beyond those positions, where only the prover can notice it.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <sstream>

#include "tests/support/differential.h"
#include "tests/support/run_script.h"

namespace grundy {
namespace {

constexpr int kGames = 30;
constexpr int kClaimsPerGame = 3;

struct RandomGame {
    std::string coordinates;  // As declared, between the outermost parentheses.
    std::vector<std::string> names;
    std::string rules;
    int far;  // Just beyond the positions that `prove` tests.
    std::string subject = "G", topic = "losing";

    [[nodiscard]] std::string with_rule(const std::string& extra) const {
        return fmt::format("game G({}) {{\n{}\n{}\n}}\n", coordinates, rules, extra);
    }
};

RandomGame one_pile_game(Dice& dice) {
    RandomGame game{dice.pick({"n", "n", "n: 2.."}), {"n"}, "take {" + dice.some_of(3, 1, 7) + "}", 2100};
    if (dice.one_in(3)) game.rules += fmt::format("\ntake {} if n % 3 == 1", dice.between(1, 6));
    if (dice.one_in(5)) game.rules = "take " + dice.pick({"powers(2)", "powers(3)", "powers(4)", "1.. by 2"});
    return game;
}

RandomGame two_pile_game(Dice& dice) {
    RandomGame game{dice.pick({"a, b", "a, b", "a: 1.., b: 1..", "a, b: 0..2"}), {"a", "b"}, "", 95};
    if (game.coordinates == "a, b: 0..2") game.far = 2800;
    for (const char* pile : {"a", "b"}) {
        game.rules += fmt::format("take {} from {}\n", dice.pick({"1", "1..2", "1..3", "{1, 3}", "2"}), pile);
    }
    game.rules += dice.pick({"take 1 from a and b", "move a - 2, b + 1", "take 1..2 from a and b",
                             "take 2 from a if a > b", "take 1 from b if (b - a) % 2 == 1", ""});
    return game;
}

/// Its proof may lean on the symmetry, which the damage then breaks.
RandomGame symmetric_game(Dice& dice) {
    RandomGame game{"a, b", {"a", "b"}, "", 95};
    game.rules = fmt::format("take {} from a or b\ntake {} from a and b",
                             dice.pick({"1..", "1..2", "1..3", "1.. by 2"}), dice.pick({"1", "1..2", "{1, 3}"}));
    return game;
}

RandomGame random_family(Dice& dice) {
    RandomGame game{"m)(n", {"m", "n"}, dice.pick({"take 1..m", "take 1..2 * m", "take 1; take m", "take m.."}), 24};
    if (dice.one_in(3)) game.subject = "misere(G)";
    return game;
}

RandomGame random_game(Dice& dice) {
    if (dice.one_in(8)) return random_family(dice);
    RandomGame game = dice.one_in(3)   ? symmetric_game(dice)
                      : dice.one_in(2) ? one_pile_game(dice)
                                       : two_pile_game(dice);
    switch (dice.between(0, 4)) {
        case 0: game.subject = "misere(G)"; break;
        case 1: game.topic = game.names.size() == 1 ? "sg" : "losing"; break;
        case 2: game.rules = fmt::format("{} if {} == 3\n{}", dice.pick({"win", "lose"}), game.names[0], game.rules);
        default: break;
    }
    return game;
}

std::string far_condition(Dice& dice, const RandomGame& game) {
    const std::string& name = game.names[0];
    const int threshold = game.far + dice.between(0, 8);
    switch (dice.between(0, 4)) {
        case 0: return fmt::format("{} == {}", name, threshold);
        case 1: return fmt::format("{} > {}", name, threshold);
        case 2: return fmt::format("({} - {}) // -4 == -1", name, threshold);
        case 3: return fmt::format("{0} > {1} and {0} >= 3 * {2} - 9", name, threshold, game.names.back());
        default: return fmt::format("{} > {} and (1 - {}) % 5 == 2", name, threshold, game.names.back());
    }
}

/// The game and `claim`, which is `formula` unless one of the two is damaged. Some damage does no harm.
std::string damaged_claim(Dice& dice, const RandomGame& game, const std::string& formula) {
    const std::string names = game.names.size() == 1 ? "n" : game.names[0] + ", " + game.names[1];
    const std::string where = far_condition(dice, game);
    std::string body = fmt::format("formula({})", names);
    std::string extra_rule;
    if (dice.one_in(2)) {
        const std::string shifted = fmt::format("formula({} + {})", names, dice.between(1, 4));
        const std::string constant = game.topic == "sg" ? dice.pick({"0", "1", "-1"}) : dice.pick({"true", "false"});
        const std::string wrong = dice.pick({shifted, shifted, constant});
        body = dice.one_in(6) ? wrong : fmt::format("{} if {} else {}", wrong, where, body);
    } else {
        // Taking 0 makes play endless, and only a question about outcomes allows that.
        extra_rule = fmt::format("take {} if {}", dice.between(game.topic == "sg" ? 1 : 0, 5), where);
    }
    return fmt::format("{}formula = {}\nclaim = ({}) => {}\n", game.with_rule(extra_rule), formula, names, body);
}

/// What the code prints, when no clock cuts it short.
std::string patient_output(const std::string& code, bool plain) {
    return output_of(code, {.plain = plain, .seconds = 3600});
}

/// Has `prove` judge the claim that `definitions` make, compares that with plain search, and gives the status.
std::string judge(const RandomGame& game, const std::string& definitions) {
    SCOPED_TRACE(definitions + game.subject + ", " + game.topic);
    const std::string arguments = fmt::format("{}, {} = claim", game.subject, game.topic);
    std::istringstream reply(patient_output(
        fmt::format("{}r = prove({}, seconds = 3600)\nprint(r.status, r.counterexample)", definitions, arguments),
        false));
    std::string status, counterexample;
    std::getline(reply >> status, counterexample);
    const std::string tested = status == "refuted" ? fmt::format("positions = [{}]", counterexample)
                                                   : fmt::format("up_to = {}", game.far + 20);
    const std::string truth =
        patient_output(fmt::format("{}check({}, {}).status", definitions, arguments, tested), true);
    if (status == "checked") return status;
    EXPECT_EQ(truth, status == "refuted" ? "refuted" : "checked") << reply.str();
    return status;
}

TEST(Soundness, NothingFalseIsProvedAndEveryCounterexampleIsReal) {
    const char* const factor = std::getenv("GRUNDY_TRIALS_FACTOR");
    const int games = kGames * (factor != nullptr ? std::max(std::atoi(factor), 1) : 1);
    std::map<std::string, int> guessed, damaged;
    for (int seed = 0; seed < games && !HasFailure(); ++seed) {
        Dice dice(seed);
        const RandomGame game = random_game(dice);
        const std::string question = fmt::format("guess({}, of = \"{}\", seconds = 3600)", game.subject, game.topic);
        std::istringstream reply(
            patient_output(game.with_rule("") + "r = " + question + "\nprint(r.status, r.formula)", false));
        std::string status, formula;
        std::getline(reply >> status, formula);
        ++guessed[status];
        if (status != "proved") continue;
        EXPECT_EQ(judge(game, game.with_rule("") + "claim = " + formula + "\n"), "proved");
        for (int i = 0; i < kClaimsPerGame; ++i) ++damaged[judge(game, damaged_claim(dice, game, formula))];
    }
    EXPECT_GE(10 * guessed["proved"], 9 * games);
    EXPECT_GE(damaged["proved"], games * kClaimsPerGame / 10);
    EXPECT_GE(damaged["refuted"], games * kClaimsPerGame / 3);
}

}  // namespace
}  // namespace grundy
