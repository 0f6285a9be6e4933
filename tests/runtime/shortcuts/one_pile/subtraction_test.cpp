#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/shortcuts/one_pile/heap_table.h"
#include "tests/runtime/shortcuts/one_pile/spellings.h"
#include "tests/support/run_script.h"

namespace grundy {
namespace {

// Asked from the largest down, so that a period is in use before the table has grown.
const std::string kPiles = questions_about("[G(n) for n in [700, 699, 333, *(0..45)]]");

std::string random_set(Dice& dice) {
    const int count = dice.between(2, dice.one_in(4) ? 14 : 4);
    return "{" + dice.some_of(count, 1, 12) + ", " + std::to_string(dice.between(14, dice.one_in(3) ? 70 : 20)) + "}";
}

std::string all_but(Dice& dice) {
    const std::string pattern =
        dice.pick({"take (1..) - {{{0}}}", "take t in 1.. if t not in [{0}]",
                   "move m for m in 0..<n if not n - m in {{{0}}}", "take (1..20) - {{{0}}}; take 21.."});
    return fmt::format(fmt::runtime(pattern), dice.some_of(dice.between(1, 5), 2, 14));
}

TEST(AmountRange, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const int least = dice.between(1, 5);
        const bool is_endless = dice.one_in(3);
        const std::string most = is_endless ? "n" : std::to_string(least + dice.between(1, 12));
        return {
            one_pile_game(taking_between(dice, std::to_string(least), most)) + questions_about("[G(n) for n in 0..45]"),
            is_endless ? "a Nim heap" : "Bash's formula"};
    };
    EXPECT_EQ(first_disagreement(60, draw), "");
}

TEST(AmountRange, IsANimHeapOnlyWhereMiserePlayAllows) {
    const auto draw = [](Dice& dice) -> Trial {
        const int least = dice.between(1, 3);
        const std::string rules = fmt::format("take {}..{}", least, least + dice.between(0, 4));
        return {one_pile_game(rules) +
                    "\nprint([outcome(misere(G(a) + G(b) + Nim(c))) for a in 0..10 for b in 0..a for c in 0..2])",
                "Bash's formula", true};
    };
    EXPECT_EQ(first_disagreement(12, draw), "");
}

TEST(FiniteSet, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        return {one_pile_game(taking_any_of(dice, random_set(dice))) + kPiles, "the same at every heap"};
    };
    EXPECT_EQ(first_disagreement(80, draw), "");
}

TEST(Subtraction, AgreesWithSearchAboveAFloorInUnitsOrCountingUp) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string pattern = dice.pick({
            "game G(n: {1}..) {{ take {0} }}\nps = [G(n) for n in {1}..60]",
            "game G(n) {{ move n - k for k in {0} if n - k >= {1} }}\nps = [G(n) for n in 0..60]",
            "game G(n) {{ move n - {1} * k for k in {0} }}\nps = [G(n) for n in 0..70]",
            "game G(n: int) {{ move n - k for k in {0} if n - k > -{1} }}\nps = [G(n) for n in -12..50]",
            "game G(sum: 0..70) {{ move sum + k for k in {0} }}\nps = [G(n) for n in 0..70]",
            "game G(sum = 0) {{ move sum + k for k in {0} if sum + k < 6{1} }}\nps = [G(n) for n in 0..75]",
            "game G(n, set) {{ take set }}\nps = [G(n, {0}) for n in 0..60]",
        });
        const std::string amounts = dice.pick({random_set(dice), "2..5", "1..11", "3..30 by 3", "1..25 by 4"});
        return {fmt::format(fmt::runtime(pattern), amounts, dice.between(2, 7)) + questions_about("ps"),
                "the same at every heap"};
    };
    EXPECT_EQ(first_disagreement(80, draw), "");
}

TEST(EndlessSet, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string rules =
            dice.pick({"take fibs", "take primes", "take squares", "take powers(3)", "take {1} | primes",
                       "take sequence(k => k * (k + 1) // 2)", "take 1.. by 3", "take fibs - {2, 8}",
                       "take t in 1.. if t % 5 != 0", "take t in 2.. if is_prime(t + 1)",
                       "take t in squares if t > 4; take 3", "take t in 1.. if popcount(t) == 2"});
        const std::string positions = fmt::format("[G(n) for n in [*(0..40), {}]]", dice.some_of(4, 41, 500));
        return {one_pile_game(rules) + questions_about(positions), "a table of a subtraction game", true};
    };
    EXPECT_EQ(first_disagreement(40, draw), "");
}

TEST(AllBut, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        return {one_pile_game(all_but(dice)) + questions_about("[G(n) for n in [400, 399, 250, *(0..45)]]"), "saltus"};
    };
    EXPECT_EQ(first_disagreement(40, draw), "");
}

TEST(Subtraction, NearMissesAgreeWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string rules = dice.pick({taking_any_of(dice, random_set(dice)), taking_between(dice, "1", "n"),
                                             taking_between(dice, "2", "9"), all_but(dice), "take fibs"});
        return {one_pile_game(nearly(dice, rules)) +
                questions_about("[G(n) for n in [150, *(0..45)]]", {.misere = false})};
    };
    EXPECT_EQ(first_disagreement(120, draw), "");
}

TEST(Period, IsTheLeastThatTheValuesShow) {
    const std::string check = R"(
        values = sg_values(Searched, 0..1500)
        fn fits(p, n) = values[n + p] - values[n] == values[1500] - values[1500 - p]
        p = min(p for p in 1..500 if all(fits(p, n) for n in 700..1500 - p))
        start = max([n + 1 for n in 0..700 if not fits(p, n)], default = 0)
        period(G) == {"period": p, "saltus": values[1500] - values[1500 - p], "start": start})";
    for (int seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        const std::string set = "take {" + dice.some_of(3, 1, 9) + "}";
        const std::string rules =
            dice.pick({set, "end if n < 6; " + set, set + "; take 4 if n % 3 == 0", "take 2.. by 2",
                       "take (1..) - {" + dice.some_of(2, 1, 6) + "}", "move n - k for k in 2..5 if n - k > 3"});
        const std::string games = fmt::format("game G(n) {{ {0} }}\ngame Searched(n) {{ {0} }}", rules);
        EXPECT_EQ(output_of(games + check, {.plain = true}), "true") << rules;
    }
}

std::vector<std::int64_t> naive_values(const std::vector<std::int64_t>& amounts, std::int64_t size) {
    std::vector<std::int64_t> values;
    for (std::int64_t heap = 0; heap < size; ++heap) {
        std::vector<char> seen(amounts.size() + 1);
        for (const std::int64_t amount : amounts) {
            if (amount <= heap) seen[values[heap - amount]] = 1;
        }
        values.push_back(std::find(seen.begin(), seen.end(), 0) - seen.begin());
    }
    return values;
}

TEST(HeapTable, EveryKernelAgreesWithTheDefinitionAtEveryWidth) {
    constexpr std::int64_t kSize = 900;
    for (int seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        std::vector<std::int64_t> amounts;
        for (int amount = 1; amount < 10 * seed + 5; ++amount) {
            if (dice.one_in(seed % 4 + 1)) amounts.push_back(amount);
        }
        const std::vector<std::int64_t> expected = naive_values(amounts, kSize);
        for (int unit = 0; unit <= static_cast<int>(widest_vector_unit()); ++unit) {
            one_pile::HeapTable table{static_cast<VectorUnit>(unit)};
            while (table.size() < kSize) {
                const std::int64_t size = std::min(table.size() + dice.between(1, 150), kSize);
                table.grow(size, {amounts.begin(), std::lower_bound(amounts.begin(), amounts.end(), size)});
            }
            for (std::int64_t heap = 0; heap < kSize; ++heap)
                ASSERT_EQ(table[heap], expected[heap]) << seed << " " << unit;
        }
    }
}

}  // namespace
}  // namespace grundy
