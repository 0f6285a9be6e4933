// The table of moves is compared with the rules themselves at every position of its layout.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "runtime/boards/reader/read.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/machine.h"
#include "stdlib/library.h"

namespace grundy::boards {
namespace {

using testing::HasSubstr;

struct Offers final : MoveSink {
    explicit Offers(const Layout& layout) : layout(layout) {}

    bool offer(Values coordinates, const Value& gain, const Value& /*label*/) override {
        const std::optional<States> next = layout.states_at(coordinates);
        is_faulty |= !next;
        if (next) all.emplace(*next, gain.is_unset() ? 0 : gain.as_small());
        return true;
    }
    bool offer_split(const Value&, const Value&, bool, const Value&) override { return false; }
    bool offer_leave(const Value&, const Value&) override { return false; }

    const Layout& layout;
    std::set<std::pair<States, std::int64_t>> all;
    bool is_faulty = false;
};

bool advance(States& states, const Layout& layout) {
    for (std::size_t cell = 0; cell < states.size(); states[cell++] = 0) {
        if (++states[cell] < layout.cells[cell].state_count) return true;
    }
    return false;
}

void expect_same_moves(Machine& machine, const Game& game, const Board& board, const States& states) {
    const auto holds_here = [&](const Cube& cube) { return holds(cube, states); };
    const std::vector<Value> coordinates = board.layout.coordinates_at(states);
    ASSERT_EQ(board.layout.states_at(coordinates), states);
    if (std::ranges::any_of(board.table.hazards, holds_here)) return;
    const std::string position = brief(make_position(game, coordinates));
    Offers offers(board.layout);
    ir::Verdict verdict = ir::Verdict::None;
    ASSERT_NO_THROW(verdict = machine.run_rules(game, coordinates, offers)) << position;
    ASSERT_FALSE(offers.is_faulty) << position;
    for (const Finish& finish : board.table.finishes) {
        if (std::ranges::none_of(finish.cubes, holds_here)) continue;
        ASSERT_EQ(verdict, finish.verdict) << position;
        return;
    }
    ASSERT_EQ(verdict, ir::Verdict::None) << position;
    decltype(offers.all) listed;
    for (const LocalMove& move : board.table.moves) {
        if (!holds_here(move.tests)) continue;
        States next = states;
        for (const auto& [cell, to] : move.changes) next[cell] = to[states[cell]];
        listed.emplace(next, move.gain);
    }
    ASSERT_EQ(listed, offers.all) << position;
}

/// The code ends in a position. Gives the obstacle, or else the number of moves and the most cells that one tests.
std::string summary_of(const std::string& code) {
    SCOPED_TRACE(code);
    Console console("");
    Interpreter interpreter(standard_library(), system_host(console));
    std::string summary = "no layout";
    RunOptions options;
    options.on_show = [&](const Value& shown) {
        Machine& machine = *interpreter.context().machine;
        const auto& position = shown.as<Position>();
        Reads reads;
        const PureScope scope(machine, reads);
        const std::optional<Layout> layout = Layout::of(position.game(), position.coordinates());
        if (!layout) return;
        const Board board = read_board(machine, position.game(), *layout, position.coordinates());
        summary = board.table.obstacle;
        if (!summary.empty()) return;
        States states(board.layout.cells.size());
        do {
            expect_same_moves(machine, position.game(), board, states);
        } while (!testing::Test::HasFatalFailure() && advance(states, board.layout));
        std::size_t widest = 0;
        for (const LocalMove& move : board.table.moves) widest = std::max(widest, move.tests.size());
        summary = std::to_string(board.table.moves.size()) + " moves test " + std::to_string(widest);
    };
    interpreter.run(interpreter.compile("test.game", code, CompileMode::Expression), options);
    return summary;
}

TEST(Reader, GivesOneTableForEverySpellingOfDawsonsKayles) {
    const std::vector<std::pair<std::string, std::string>> spellings = {
        {"move x ^ 3 << i for i in 0..<5 if x >> i & 3 == 3", "63"},
        {"move x | 3 << i for i in 0..<5 if not x & 3 << i", "0"},
        {"move x - 3 * 2**i for i in 0..<5 if x & 3 << i >= 3 << i", "63"},
        {"move x & ~(3 << i) for i in 0..<bit_length(x) if x >> i & 1 and x // 2**(i + 1) % 2", "63"},
        {"end if x == 0; i = 0; while x >> i { move x ^ 3 << i if popcount(x & 3 << i) == 2; i += 1 }", "63"},
        {"move x - {i, i + 1} for i in x if i + 1 in x", "set(1..6)"},
        {"move x - (i..i + 1) for i in sorted(x) if {i, i + 1} <= x", "set(1..6)"},
        {"move x | {i, i + 1} for i in 0..<5 if len(x & {i, i + 1}) == 0", "set()"},
        {"move {k for k in x if k != i and k != j} for i, j in combinations(x, 2) if j == i + 1", "set(1..6)"},
        {"for r, c in x { move x ^ [(r, c), (r, c + 1)] if (r, c + 1) in x }", "set(product([3], 0..5))"},
        {"move x[:i] + '--' + x[i + 2:] for i in 0..<len(x) if x[i:i + 2] == '++'", "'++++++'"},
        {"move f'{x[:i]}--{x[i + 2:]}' for i in 0..<len(x) - 1 if '-' not in x[i:i + 2]", "'++++++'"},
        {"for i in 1..5 { ys = list(x); ys[i] = 'é'; ys[i - 1] = 'é'; move join(ys) if x[i] == x[i - 1] == '+' }",
         "'++++++'"},
        {"move replaced(replaced(x, i, 0), i + 1, false) for i, v in enumerate(x[:-1]) if v and x[i + 1]", "[1] * 6"},
        {"for i in 0..4 { take 1 from x[i] and x[i + 1] }", "[1] * 6"},
        {"move [v - (k in {i, i + 1}) for k, v in enumerate(x)] for i in 0..4 if all(x[k] for k in i..i + 1)",
         "[1] * 6"},
        {"starts = [i for i in 0..4 if sum(x[i:i + 2]) == 2]; move [*x[:i], 0, 0, *x[i + 2:]] for i in starts",
         "[1] * 6"},
        {"for i in 0..4 { y = played(x, at = i); move y if y != none }", "[1] * 6"},
        {"for i in 0..4 { y = x; y[0][i:i + 2] = [0, 0]; move y if min(x[0][i:i + 2]) }", "[[1] * 6]"},
    };
    const std::string helper =
        "fn played(x, at) { if not (x[at] and x[at + 1]) { return none }; x[at] = 0; x[at + 1] -= 1; return x }\n";
    for (const auto& [rules, start] : spellings) {
        EXPECT_EQ(summary_of(fmt::format("{}game G(x) {{ {} }}\nG({})", helper, rules, start)), "5 moves test 2")
            << rules;
    }
}

TEST(Reader, KeepsAChangeThatDependsOnItsOwnCellWhole) {
    EXPECT_EQ(summary_of("game G(h) { move h ^ (2 << i) - 1 for i in 0..<bit_length(h) if h >> i & 1 }; G(64)"),
              "7 moves test 1");
    EXPECT_EQ(summary_of(R"(flip = {"H": "T", "T": "H"}
        game G(s) { move join(flip[c] for c in s[:i + 1]) + s[i + 1:] for i, c in enumerate(s) if c == "H" }
        G("HHHHH"))"),
              "5 moves test 1");
}

TEST(Reader, ReadsSeveralCoordinatesAndKeepsFixedOnesOut) {
    EXPECT_EQ(summary_of(R"(game G(n, white, black) {
            move n, white ^ 3 << i, black & ~(2 << i) for i in 0..<n - 1 if white >> i & black >> i + 1 & 1 }
        G(4, 5, 10))"),
              "3 moves test 2");
    EXPECT_EQ(summary_of(R"(game G(rows: [[0..2]]) { for r in 0..1 { for c in 0..2 {
            next = rows; next[r][c] += 1; move next if r == 0 or rows[0][c] } } }
        G(matrix(2, 3)))"),
              "6 moves test 2");
}

TEST(Reader, KeepsVerdictsAndGainsApartFromTheTestsOfMoves) {
    EXPECT_EQ(summary_of(R"(game G(s) { lose if "xxx" in s; draw if "." not in s
            move replaced(s, i, c) for i in 0..<len(s) if s[i] == "." for c in "xo" }
        G("......"))"),
              "12 moves test 1");
    EXPECT_EQ(summary_of(R"(game G(xs) { move replaced(xs, i, 0) gain xs[i] + xs[i - 1] for i in 0..3 if xs[i] }
        G([1, 2, 1, 2]))"),
              "24 moves test 2");
}

TEST(Reader, AllowsOnlyErrorsThatPlayCannotReach) {
    const std::string rules =
        R"(game G(s) { move s[:i] + ".." + s[i + 2:] for i in 0..<len(s) if s[i] == "a" and s[i + 1] == "b" })";
    EXPECT_EQ(summary_of(rules + "; G('abab')"), "3 moves test 2");
    EXPECT_THAT(summary_of(rules + "; G('ababa')"), HasSubstr("may raise an error"));
    EXPECT_THAT(summary_of("game G(xs) { move replaced(xs, i, xs[i] - 1) for i in 0..2 if xs[i] >= 0 }; G([1, 1, 0])"),
                HasSubstr("may raise an error"));
    EXPECT_THAT(summary_of("game G(xs) { move replaced(xs, i, xs[i] / 2) for i in 0..2 if xs[i] }; G([1, 1, 0])"),
                HasSubstr("may raise an error"));
}

TEST(Reader, SaysWhatIsNoBoard) {
    EXPECT_EQ(summary_of("game G(n) { take 1..3 }; G(7)"), "line 1 takes the coordinates as numbers");
    EXPECT_EQ(summary_of("game G(n) { take 1..3 }; G(20)"), "line 1 computes with the board as a number");
    EXPECT_EQ(summary_of("game G(n) { move n - 1 if n & 1 == 0 }; G(10**9)"),
              "line 1 computes with the board as a number");
    EXPECT_EQ(summary_of("game G(s) { move s[1:] if s[0] == 'a' }; G('ab')"), "line 1 changes the shape of the board");
    EXPECT_EQ(summary_of("game G(s) { move s - {v} for v in s if len(s) % 2 }; G(set(1..20))"),
              "line 1 reads too much of the board at once");
    EXPECT_EQ(summary_of("fn f(v) = wins(Nim(v)); game G(s) { move s - {v} for v in s if f(v) }; G({1, 2})"),
              "line 1 asks a question");
    EXPECT_EQ(summary_of("game G(s) { while 3 in s { }; move s - {v} for v in s }; G({1, 2, 4})"),
              "line 1 takes too long to follow");
    EXPECT_EQ(summary_of("game G(xs) { take 1 from any xs }; G(list(1..9))"), "no layout");
}

}  // namespace
}  // namespace grundy::boards
