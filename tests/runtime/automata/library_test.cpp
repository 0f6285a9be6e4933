// The automata themselves, against plain arithmetic.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/allowance.h"
#include "base/budget.h"
#include "runtime/automata/learner.h"
#include "runtime/automata/logic.h"
#include "runtime/automata/relations.h"
#include "runtime/automata/solutions.h"
#include "tests/support/differential.h"
#include "tests/support/run_script.h"

namespace grundy::automata {
namespace {

constexpr Numeration kAllKinds[] = {{2, 0}, {3, 0}, {4, 0}, {1, 1}, {2, 1}, {3, 1}, {2, 2}, {3, 3}};

bool accepts(const Automaton& automaton, const Numbers& numbers) {
    Meter meter;
    return completions(automaton, numbers, 0, meter).value().count == 1;
}

Automaton up_to(const Numeration& system, std::int64_t most, Meter& meter) {
    return linear_relation(system, std::vector<std::int64_t>{1}, Comparison::AtMost, most, meter);
}

TEST(Numeration, WritesTheDigitsThatTheLiteratureDoes) {
    EXPECT_EQ(kZeckendorf.digits_of(100), (Digits{1, 0, 0, 0, 0, 1, 0, 1, 0, 0}));  // 89 + 8 + 3
    EXPECT_EQ(kPell.digits_of(28), (Digits{2, 0, 2, 0}));                           // 24 + 4
    EXPECT_EQ((Numeration{3, 0}).digits_of(11), (Digits{1, 0, 2}));
    EXPECT_TRUE(kPell.digits_of(0).empty());
}

TEST(Numeration, EachNumberHasOneSpelling) {
    Meter meter;
    const Integer huge = Integer(1'000'000'007'000'000'009) * 998'244'353'000'000'001;
    for (const Numeration& system : kAllKinds) {
        SCOPED_TRACE(system.name());
        const Automaton small = up_to(system, 120, meter);
        EXPECT_EQ(count_solutions(small, meter), 121);
        for (std::int64_t n = 0; n <= 130; ++n) {
            EXPECT_EQ(system.value_of(system.digits_of(n)), n);
            EXPECT_EQ(accepts(small, {{0, n}}), n <= 120);
        }
        EXPECT_EQ(first_solution(is_number(system, huge, meter)).value().at(0), huge);
    }
}

TEST(Relations, LinearOnesHoldJustWhereTheyShould) {
    Meter meter;
    Dice dice(1);
    const Integer huge = Integer(std::int64_t{1} << 40) * (std::int64_t{1} << 40) + 12345;
    for (const Numeration& system : kAllKinds) {
        for (const Comparison comparison : {Comparison::Equal, Comparison::AtMost}) {
            const std::vector<std::int64_t> factors = {dice.between(1, 3), dice.between(0, 2), -1};
            const std::int64_t bound = dice.between(-9, 9);
            const Automaton relation = linear_relation(system, factors, comparison, bound, meter);
            for (int trial = 0; trial < 60; ++trial) {
                const Integer x = huge * (trial % 2) + dice.between(0, 40), y = dice.between(0, 40);
                const int excess = dice.between(-2, 2);
                const Integer z = x * factors[0] + y * factors[1] - bound - excess;
                if (z < 0) continue;
                EXPECT_EQ(accepts(relation, {{0, x}, {1, y}, {2, z}}),
                          comparison == Comparison::Equal ? excess == 0 : excess <= 0);
            }
        }
    }
}

TEST(Logic, AHiddenNumberMayBeLongerThanTheOthers) {
    Meter meter;
    for (const Numeration& system : kAllKinds) {
        const std::vector<std::int64_t> factors = {5, -1};
        const Automaton times_five = linear_relation(system, factors, Comparison::Equal, 0, meter);
        EXPECT_TRUE(complement(exists_from(1, times_five, meter), meter).is_empty());
        EXPECT_EQ(completions(times_five, {{0, 1}}, 9, meter).value().listed, (std::vector<Numbers>{{{0, 1}, {1, 5}}}));
        const Automaton at_least = linear_relation(system, factors, Comparison::AtMost, 0, meter);
        EXPECT_FALSE(completions(at_least, {{0, 1}}, 9, meter));
    }
}

TEST(Learner, FindsAnAutomatonFromItsSmallNumbers) {
    Meter meter;
    for (const Numeration& system : {kBinary, kZeckendorf, kPell}) {
        const auto add_digit = [](int sum, const Digits& column) { return (sum + column[0]) % 3; };
        const Automaton truth = scanner(system, 1, add_digit, std::identity(), meter);
        const auto if_small = [](int output, int is_small) { return is_small != 0 ? output : kUnknown; };
        const Automaton facts = combined(truth, up_to(system, 2000, meter), if_small, meter);
        const Automaton learnt = generalise(facts, 20, 50, meter).value();
        EXPECT_TRUE(combined(learnt, truth, std::not_equal_to<>(), meter).is_empty());
        EXPECT_FALSE(generalise(facts, 20, 2, meter));
    }
}

TEST(Meter, EndsWorkThatIsTooLargeOrTooLong) {
    const std::vector<std::int64_t> factors = {100'003, -1};
    Meter meter;
    meter.most_steps = 100'000;
    EXPECT_THROW(linear_relation(kBinary, factors, Comparison::Equal, 0, meter), TooLarge);
    Budget(Limits{}).run([&] {
        Meter hurried;
        EXPECT_FALSE(try_within({.seconds = 0.01}, OnError::Pass, [&] {
            while (true) linear_relation(kBinary, factors, Comparison::Equal, 0, hurried);
        }));
    });
    Meter ample;
    EXPECT_THROW(uniform(kBinary, first_tracks(40), 1, ample), TooLarge);
}

TEST(Table, BadArgumentsAreErrorsThatNameTheCause) {
    const std::pair<std::string, std::string> cases[] = {
        {"1, [[0]], 5", "`system` must be a base from 2 to 16"},
        {"[1, 2], [[0, 0]], 5", "1 <= q <= p"},
        {"2, [], 5", "a row for each state"},
        {"2, [[0, 0]]", "no number to read"},
        {"2, [[0, 0]], 5, 6", "table[0] must be a list of 4 states"},
        {"2, [[0, 1], [0, 2]], 0", "table[1] holds 2, but the states are 0..1"},
        {"2, [[0, 0]], -1", "`numbers`"},
    };
    for (const auto& [arguments, phrase] : cases) {
        EXPECT_THAT(run_script("automaton(" + arguments + ")").err, testing::HasSubstr(phrase));
    }
}

}  // namespace
}  // namespace grundy::automata
