// No method hogs a question, and the answer is the same whoever wins. Work is counted, never timed.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <utility>

#include "base/budget.h"
#include "base/system_memory.h"
#include "runtime/solve/method.h"
#include "runtime/value/collections/list.h"
#include "stdlib/library.h"
#include "tests/solve/all_modes.h"

namespace grundy {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Turns end by the count of moves, so that the work done is the same on any machine.
ScriptSetup counted_turns() {
    ScriptSetup setup{.seconds = 20};
    setup.tuning.first_turn_seconds = 100;
    setup.tuning.moves_per_second = 50;
    setup.tuning.horizon_delay_seconds = 0;
    return setup;
}

TEST(Race, SearchOvertakesAShortcutWithAHugeTable) {
    for (const char* const script : {"game G(n) { take t in 1..10000 if (n - t) % 4001 != 0 }; print(outcome(G(10)))",
                                     "print(outcome(Subtraction({1, 10**9})(10**9)))"}) {
        const ScriptRun run = run_script(script, {.memory = std::size_t{1} << 30});
        EXPECT_EQ(run.out, "N\n") << run.err;
    }
}

/// Each of its turns ends at once, as it wants more memory than a turn may take.
class EndlessReading final : public Method {
public:
    static inline int starts = 0;

    [[nodiscard]] Evidence evidence() const override { return {}; }

    std::optional<Outcome> outcome(Values /*coordinates*/, Play /*play*/) override {
        ++starts;
        reserve_memory(200'000'000, 1);
        return std::nullopt;
    }
};

TEST(Race, AStoppedMethodWaitsForItsShareWhateverIsAskedMeanwhile) {
    Library library = standard_library();
    library.theorem_of = [](const Subject&) -> std::unique_ptr<Method> { return std::make_unique<EndlessReading>(); };
    InterpreterOptions options;
    options.tuning.first_turn_seconds = 1000;
    options.tuning.bytes_per_second = 0;
    Console console;
    Interpreter interpreter(library, {console}, options);
    // No method is asked for a remoteness, so search wins that question uncontested.
    const char* const code = R"(
game G(n) { take 1..2 }
for n in 1..20 { assert outcome(G(30 * n)) == "P" and remoteness(G(3 * n)) == 2 * n }
)";
    interpreter.run(interpreter.compile("test.game", code));
    EXPECT_EQ(EndlessReading::starts, 1);
}

/// It takes a whole turn to find that the rules are not for it, unless the pile is huge.
class CostlyReader final : public Method {
public:
    static inline int readings = 0;

    [[nodiscard]] Evidence evidence() const override { return {}; }
    [[nodiscard]] bool is_reader() const override { return true; }

    std::optional<Outcome> outcome(Values coordinates, Play /*play*/) override {
        if (!std::exchange(has_started_, true)) ++readings;
        if (!coordinates[0].as<List>().items()[0].is_small()) return Outcome::N;
        reserve_memory(200'000'000, 1);
        return std::nullopt;
    }

private:
    bool has_started_ = false;
};

/// For how many games the reader starts while the code runs. The clock ends no turn, and repays no debt.
int readings_in(const std::string& code) {
    Library library = standard_library();
    library.theorem_of = [](const Subject&) -> std::unique_ptr<Method> { return std::make_unique<CostlyReader>(); };
    InterpreterOptions options;
    options.tuning.first_turn_seconds = 1000;
    options.tuning.longest_reading_delay_seconds = 8000;
    options.tuning.moves_per_second = 1;
    options.tuning.bytes_per_second = 0;
    Console console;
    Interpreter interpreter(library, {console}, options);
    CostlyReader::readings = 0;
    const std::string games =
        "game G(m)(xs) { move [xs[0] - t] for t in 1..2 if xs[0] >= t and popcount(xs[0]) < 200 }\n";
    interpreter.run(interpreter.compile("test.game", games + code));
    return CostlyReader::readings;
}

TEST(Race, TheGamesOfADefinitionShareWhatTheirReadingsMayCost) {
    EXPECT_EQ(readings_in("for m in 1..50 { assert loses(G(m)([30])) }"), 1);
    // Each of these outlasts a first turn of search, and together they earn only a few more readings.
    const int readings = readings_in("for m in 1..50 { assert loses(G(m)([600])) }");
    EXPECT_GT(readings, 1);
    EXPECT_LT(readings, 15);
}

TEST(Race, AReaderInDebtStillGetsToAGameThatNeedsIt) {
    EXPECT_EQ(readings_in("assert loses(G(1)([30])) and wins(G(2)([10**30]))"), 2);
}

TEST(Race, NoRulesAreReadToPickAMoveInASmallPosition) {
    // The rules offer the greatest head first, and the theorem of tokens picks the least.
    const char* const small = R"(
        game G(s) { move s ^ {11 - i, j} for i in 0..11 if 11 - i in s for j in 0..<11 - i }
        winning_move(G({4, 6, 7, 8, 9})))";
    EXPECT_EQ(output_of(small), output_of(small, {.plain = true}));
    EXPECT_NE(output_of(small, {.eager = true}), output_of(small, {.plain = true}));
}

/// Turns that end at once, and turns that never do.
TEST(Race, BoardsAreExplainedAndTheirMovesPickedAlikeWhateverTheTurns) {
    const char* const script = R"(
        game Cram(free) { move free - {(r, c), x} for r, c in free for x in [(r + 1, c), (r, c + 1)] if x in free }
        game Flip(xs) { move xs[:i] + [0, 0] + xs[i + 2:] for i in 0..<len(xs) - 1 if xs[i] and xs[i + 1] }
        fn cram(rows, columns) = Cram(set(product(0..<rows, 0..<columns)))
        print(outcome(cram(4, 5)), winning_move(cram(3, 6)).after)
        print(explain(cram(3, 4)), explain(Flip([1] * 14)), explain(left_first(Domineering(4, 4)))))";
    ScriptSetup hasty, patient;
    hasty.tuning.first_turn_seconds = hasty.tuning.grace_seconds = 1e-6;
    hasty.tuning.moves_per_second = 1e6;
    patient.tuning.first_turn_seconds = 1000;
    const std::string expected = output_of(script, patient);
    EXPECT_THAT(expected, Not(HasSubstr("memoized search")));
    EXPECT_EQ(output_of(script, hasty), expected);
}

TEST(Race, ADrawIsFoundWithoutVisitingEverything) {
    const std::string script = R"(
        LINES = [7, 56, 448, 73, 146, 292, 273, 84, 7 << 9, 0b1001001000, 0b10010010000, 0b100100100000]
        game G(me = 0, you = 0) {
            lose if any(you & line == line for line in LINES if line != 146 and line != 56)
            draw if popcount(me | you) == 8
            move you, me | 1 << i for i in 0..11 if not (me | you) >> i & 1
        }
        print(outcome(G)))";
    const ScriptRun plain = run_script(script, {.plain = true}), raced = run_script(script, counted_turns());
    EXPECT_EQ(raced.out, plain.out);
    EXPECT_LT(raced.positions_searched, plain.positions_searched * 2 / 3);
}

TEST(Race, EndlessPlayIsDecidedWithinAHorizon) {
    const std::string rules = "end if n == 0; move n - isqrt(n) ** 2; move n + isqrt(n) ** 2";
    const std::string script = fmt::format(R"(
        game Endless(n) {{ {0} }}
        game Fenced(n) {{ draw if n > 10**5; {0} }}
        decided = [n for n in 0..60 if outcome(Fenced(n)) != "D"]
        quick = [n for n in decided if remoteness(Fenced(n)) < 8]
        print(len(decided) > 15, all(outcome(Endless(n)) == outcome(Fenced(n)) for n in decided))
        print(len(quick) > 10, all(remoteness(Endless(n)) == remoteness(Fenced(n)) for n in quick)))",
                                           rules);
    EXPECT_EQ(output_of(script, counted_turns()), "true true\ntrue true");
}

TEST(Race, ADrawByRepetitionIsFoundBesideEndlessPlay) {
    const char* const script = R"(
        game G(n) { end if n == 0; move n; move 2 if n == 1; move n + 1 if n > 1; move 0 if n > 1 }
        print(remoteness(G(1)), remoteness(G(2))))";
    EXPECT_EQ(output_of(script, counted_turns()), "none 1");
}

TEST(Race, ValuesOfGamesWithCyclesAreFoundOnceInAnyOrder) {
    const ScriptRun run = run_script(R"(
        edges = [[v - 1, v] if v else [] for v in 0..<500]
        print(count(outcome(Token(edges)(v) + Nim(1)) == "D" for v in 0..<500)))");
    EXPECT_EQ(run.out, "499\n");
    EXPECT_LT(run.positions_searched, 2000);
}

TEST(Race, TheMoveThatIsPickedDoesNotDependOnTheTurns) {
    const char* const script = R"(
        game G(n) { take {1, 3, 4, 900} }
        game H(a, b) { take 1.. from a or b; take 2 from a and b }
        print([winning_move(G(n)) for n in 1000..1020], [winning_move(H(a, 40)) for a in 30..45]))";
    const std::string expected = output_of(script);
    std::mt19937 random(1);
    for (int draw = 0; draw < 4; ++draw) EXPECT_EQ(output_of(script, {.tuning = random_tuning(random)}), expected);
}

TEST(Race, AdviceNamesOnlyWhatCanHelp) {
    const std::string score =
        output_of("game G(n) { take t in 1..2 gain t * n % 5 }; score(G(10**17))", {.memory = std::size_t{8} << 30});
    EXPECT_THAT(score, HasSubstr("`table`"));
    EXPECT_THAT(score, Not(testing::ContainsRegex("`period`|`guess`")));

    const std::string piles = output_of(
        "game G(xs) { move xs[:i] + [xs[i] - 1] + xs[i + 1:] for i in 0..<len(xs) if xs[i] > xs[i - 1] // 2 }\n"
        "sg(G([40] * 400))",
        {.memory = resident_memory() + (8 << 20)});
    EXPECT_THAT(piles, HasSubstr("out of memory"));
    EXPECT_THAT(piles, Not(HasSubstr("--max-memory")));
}

}  // namespace
}  // namespace grundy
