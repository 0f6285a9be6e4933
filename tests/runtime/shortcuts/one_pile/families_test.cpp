// Windows, intervals, multiplication and k times the last take.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/runtime/shortcuts/one_pile/spellings.h"

namespace grundy {
namespace {

template <class... Numbers>
std::string one_of(Dice& dice, const std::vector<std::string>& patterns, const Numbers&... numbers) {
    return fmt::format(fmt::runtime(dice.pick(patterns)), numbers...);
}

Asking asking_for(const std::string& rules) {
    const auto has = [&](const char* word) { return rules.find(word) != std::string::npos; };
    return {.sg = !has("win ") && !has("lose ") && !has("draw ")};
}

TEST(RepeatedWindow, AgreesWithSearchOnOnePile) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string amounts = "{" + dice.some_of(3, 1, 8) + ", 9}";
        const int pile = dice.between(10, 90), small = dice.between(2, 6);
        const std::string rules = one_of(
            dice,
            {"end if n < {1}; take {0}", "end if n == {1}; take {0}", "take {0}; take 10 if n == {1}",
             "take {0}; take 10 if n % {2} == 1", "take ({0} if n % 2 == 0 else {{1, {2}}})",
             "lose if n == {1}; take {0}", "win if n < {2}; take {0}", "draw if n == {2}; win if n == {1}; take {0}",
             "take 1..n % {2} + 1", "move n - k for k in {0} if (n - k) % 5 != 2",
             "end if n >= 50{2}; move n + k for k in {0}", "end if n == 0; move max(0, n - k) for k in {0}",
             "end if n >= 50{2}; move min(50{2}, n + k) for k in {0}", "win if n > 50{2}; move n + k for k in {0}",
             "take {0} if n > {1}; take 1..{2} if n <= {1}"},
            amounts, pile, small);
        return {one_pile_game(rules) + questions_about("[G(n) for n in [*(495..520), *(0..40)]]", asking_for(rules)),
                "a repeated window"};
    };
    EXPECT_EQ(first_disagreement(80, draw), "");
}

TEST(RepeatedWindow, AgreesWithSearchBesideSmallCoordinates) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string left = dice.some_of(3, 1, 7), right = dice.some_of(2, 1, 7);
        const std::string game = one_of(
            dice,
            {"G(n, turn = 0) {{ take ({{{0}}} if turn == 0 else {{{1}}}) then turn = 1 - turn }}",
             "G(n, last = 0) {{ take t in 1..{2} if t != last then last = t }}",
             "G(n, last = 0) {{ take t in {{{0}, 8}} - {{last}} then last = t }}",
             "G(n, who = 0) {{ take 1..[{0}, 2][who] then who = (who + 1) % len([{0}, 2]) }}",
             "G(n, to = 'a') {{ move n - k, ('b' if to == 'a' else 'a') for k in ([{0}] if to == 'a' else [{1}]) }}",
             "G(n, used = set()) {{ take t in {{{0}}} if t not in used then used = {{t}} }}",
             "G(n, past = [0, 0]) {{ take t in 1..4 if t not in past then past = [past[1], t] }}",
             "G(n, passes = 2) {{ take {{{0}}}; move n, passes - 1 if passes > 0 and n > 0 }}",
             "G(n, odd = 0) {{ win if n == 0 and odd == 1; take t in {{{0}}} then odd = (odd + t) % 2 }}",
             "G(n, last = 0) {{ end if n >= 310; move n + k, k for k in 1..{2} if k + last != {2} }}"},
            left, right, dice.between(3, 10));
        return {"game " + game + questions_about("[G(n) for n in [*(300..315), *(0..30)]]", asking_for(game)),
                "a repeated window", true};
    };
    EXPECT_EQ(first_disagreement(50, draw), "");
}

TEST(MaximumNim, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string most = one_of(dice,
                                        {"n // {0}", "(n + {0}) // 3", "2 * n // {0}", "isqrt(n)",
                                         "min(n // 2, 3{0}000)", "bit_length(n)", "n - {0}", "n // {0} + 1"},
                                        dice.between(3, 6));
        const bool has_floor = most.starts_with("n - ");
        return {one_pile_game(taking_between(dice, "1", most)) + questions_about("[G(n) for n in [200, *(0..60)]]"),
                has_floor ? "a Nim heap" : "Maximum Nim"};
    };
    EXPECT_EQ(first_disagreement(60, draw), "");
}

TEST(MaximumNim, AgreesWithSearchWhereTheSquareOfTheAmountIsBounded) {
    const auto draw = [](Dice& dice) -> Trial {
        return {one_pile_game(one_of(dice, {"take t in 1.. if t * t <= n + {}"}, dice.between(0, 2))) +
                    questions_about("[G(n) for n in 0..90]"),
                "Maximum Nim"};
    };
    EXPECT_EQ(first_disagreement(6, draw), "");
}

TEST(ValueRuns, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const int capacity = dice.between(40, 300);
        const std::string rules = one_of(
            dice,
            {"G(c: 0..{0}) {{ move c + k for k in 1..c * c }}", "G(c) {{ move d for d in c + 1..min({0}, c + c**2) }}",
             "G(c, cap = {0}) {{ move c + k, cap for k in 1..{1} * c if c + k <= cap }}",
             "G(c) {{ end if c >= {0}; move c + k for k in 1..c + {1} }}"},
            capacity, dice.between(1, 3));
        return {"game " + rules + "\nprint(sg(G(1)))" +
                    questions_about(fmt::format("[G(c) for c in [*(0..20), {}, {}]]", capacity / 2, capacity)),
                "runs of SG values"};
    };
    EXPECT_EQ(first_disagreement(40, draw), "");
}

TEST(SlidingMex, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string least = one_of(dice, {"{0}", "n // ({0} + 1) + 1", "isqrt(n) + 1"}, dice.between(2, 5));
        const std::string most = dice.pick({"n // 2", "2 * n // 3", "n * n % 17", "isqrt(3 * n) + 4"});
        return {one_pile_game(taking_between(dice, least, most)) +
                    questions_about("[G(n) for n in [200, *(0..60)]]", {.misere = false}),
                "a sliding mex"};
    };
    EXPECT_EQ(first_disagreement(50, draw), "");
}

TEST(OutcomeBlocks, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string least = one_of(dice, {"{0}", "n // {0} + 1"}, dice.between(3, 6));
        const std::string most = dice.pick({"n // 2", "2 * n // 3 + 1"});
        return {one_pile_game(taking_between(dice, least, most)) +
                    questions_about("[G(n) for n in [300, *(0..90)]]", {.sg = false}),
                "blocks of P positions"};
    };
    EXPECT_EQ(first_disagreement(30, draw), "");
}

TEST(Intervals, NearMissesAgreeWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string least = dice.pick({"1", "1", "n % 3 + 1", "2", "max(1, 20 - n)"});
        const std::string most =
            dice.pick({"n // 2", "n // 2 * 2 - n // 2", "n // 6 * 3", "abs(n - 20)", "n ^ 5", "gcd(n, 12)"});
        const std::string rules = taking_between(dice, least, most);
        return {one_pile_game(dice.one_in(2) ? nearly(dice, rules) : rules) +
                questions_about("[G(n) for n in [90, *(0..45)]]", {.misere = false})};
    };
    EXPECT_EQ(first_disagreement(100, draw), "");
}

std::string multiplying(Dice& dice, const std::string& factors, int goal) {
    return one_of(
        dice,
        {"G(p = 1) {{ end if p >= {1}; multiply {0} }}", "G(p) {{ if p < {1} {{ move k * p for k in {0} }} }}",
         "G(p) {{ lose if p > {1}; leave self(p * k) for k in {0} }}", "G(p) {{ win if p >= {1}; multiply {0} }}",
         "G(p = 1) {{ multiply k in {0} if p * k <= {1} }}", "G(p: 1..{1} + 9) {{ multiply {0} }}",
         "G(p, goal = {1}) {{ end if p >= goal; multiply {0} }}"},
        factors, goal);
}

std::string product_questions(int goal) {
    return questions_about(fmt::format("[G(p) for p in [*(1..40), {0} // 3, {0} // 2, {0} - 1, {0}, {0} + 1]]", goal),
                           {.sg = false});
}

TEST(Multiplication, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const int least = dice.between(2, 4), goal = dice.between(40, 3000);
        const std::string factors =
            one_of(dice, {"{0}..{1}", "{0}..{1}", "{{2, 3, 5}}", "[{0}]"}, least, least + dice.between(1, 12));
        return {"game " + multiplying(dice, factors, goal) + product_questions(goal), "blocks of products"};
    };
    EXPECT_EQ(first_disagreement(70, draw), "");
}

TEST(Multiplication, NearMissesAgreeWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const int goal = dice.between(40, 1000);
        const std::string game =
            one_of(dice,
                   {"G(p) {{ end if p >= {0}; multiply [2, {1} + 4] }}",
                    "G(p) {{ end if p >= {0} or p == {1}; multiply 2..5 }}",
                    "G(p) {{ end if p >= {0}; multiply 2..5; move p + {1} }}",
                    "G(p) {{ end if p >= {0}; multiply k in 2..20 if k != p }}",
                    "G(p) {{ end if p >= {0}; multiply 2..{1} + 2 if p * 2 < {0} }}",
                    "G(p) {{ win if p > 2 * {0}; end if p >= {0}; multiply 2..5 }}",
                    "G(p: 1..2 * {0}) {{ end if p >= {0}; multiply 2..5 }}",
                    "G(p) {{ end if p >= {0}; move p * k + 1 for k in 2..12 }}",
                    "G(p) {{ draw if p >= {0}; multiply 2..9 }}", "G(p) {{ end if p >= {0}; multiply 2..p + 1 }}",
                    "G(p) {{ multiply 2 if p < {0}; multiply 3 if p < {0} // 2 }}"},
                   goal, dice.between(1, 12));
        return {"game " + game + product_questions(goal)};
    };
    EXPECT_EQ(first_disagreement(50, draw), "");
}

TEST(KTimes, AgreesWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string game =
            one_of(dice,
                   {"G(n, limit = n - 1) {{ take t in 1..limit then limit = {0} * t }}",
                    "G(n, limit = n - 1) {{ take t in 1.. if t <= limit then limit = t * {0} + 1 }}",
                    "G(n, limit = n - 1) {{ move m, {0} * (n - m) for m in max(0, n - limit)..<n }}",
                    "G(n, limit = n - 1) {{ for t in 1..min(n, limit) {{ leave self(n - t, min({0} * t, n - t)) }} }}",
                    "G(n, limit = n) {{ take t in 1..<limit then limit = {0} * t + 1 }}",
                    "G(n, limit = n - 1) {{ take t in 1..limit then limit = (2 * {0} + 1) * t // 2 }}",
                    "G(n, last = 0) {{ take t in 1..(n - 1 if last == 0 else {0} * last) then last = t }}",
                    "G(n, last = 0) {{ take t in 1.. if (last == 0 and t < n) or t <= {0} * last then last = t }}",
                    "G(n, last = 0, first = 1) {{ move n - t, t, 0 for t in 1..(n - 1 if first else {0} * last) }}",
                    "G(n, last = -1) {{ move n - t, t for t in 1..(n - 1 if last < 0 else {0} * last) }}",
                    "H(last, n) {{ move t, n - t for t in 1..{0} * last }}\nfn G(n, last = 3) = H(last, n)"},
                   dice.between(1, 7));
        return {"game " + game +
                    questions_about("[G(n) for n in 1..50] + [G(n, k) for n in [0, 17, 29, 44] for k in 0..6]",
                                    {.sg = false}),
                "Schwenk"};
    };
    EXPECT_EQ(first_disagreement(60, draw), "");
}

TEST(KTimes, AgreesWithSearchWhereAMarkStandsForTheFirstMove) {
    const auto draw = [](Dice& dice) -> Trial {
        const bool is_member = !dice.one_in(3);
        const std::string opening =
            is_member ? one_of(dice, {"move n - t, t for t in 1..<n", "move n - t, t for t in 2..n // 2"})
                      : one_of(dice, {"move n - t, t + 1 for t in 1..<n", "take 1..3", "move n, 2"});
        const std::string game = fmt::format(
            "game G(n, last = {0}) {{ if last == {0} {{ {1} }} else {{ move n - t, t for t in 1..{2} * last }} }}",
            "none", opening, dice.between(1, 4));
        return {game + questions_about("[G(n) for n in 0..45]", {.sg = false}), is_member ? "Schwenk" : ""};
    };
    EXPECT_EQ(first_disagreement(24, draw), "");
}

TEST(KTimes, NearMissesAgreeWithSearch) {
    const auto draw = [](Dice& dice) -> Trial {
        const std::string rules = one_of(
            dice,
            {"take t in 2..limit then limit = {0} * t", "take t in 1..limit then limit = t - 1 + {0} // 3",
             "take t in 1..limit if t != {1} then limit = {0} * t",
             "end if n == {1}; take t in 1..limit then limit = {0} * t",
             "take t in 1..limit then limit = min({0} * t, {1})", "take t in 1..limit then limit = max(limit, {0} * t)",
             "take t in 1..limit then limit = {0} * t + t % 2 * 5", "take t in 1..limit if t < n then limit = {0} * t",
             "take t in 1..limit then limit = {0} * t; take {1} then limit = 1",
             "take t in 1..limit then limit = {0} * t + n // 9",
             "win if n == {1}; take t in 1..limit then limit = {0} * t"},
            dice.between(1, 4), dice.between(2, 12));
        return {"game G(n, limit = n - 1) { " + rules + " }" + questions_about("[G(n) for n in 1..45]", {.sg = false})};
    };
    EXPECT_EQ(first_disagreement(50, draw), "");
}

}  // namespace
}  // namespace grundy
