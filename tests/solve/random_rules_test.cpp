// Random arithmetic rules on two piles, large enough for dense tables, sweeps and native code.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "tests/solve/all_modes.h"
#include "tests/solve/naive_solver.h"

namespace grundy {
namespace {

constexpr int kSide = 24;

struct Step {
    int a, b, modulus;  // It is no move where a + 2 * b is 1 modulo this.
};

class GridGame {
public:
    explicit GridGame(std::mt19937& random) {
        const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
        const int sign_a = random() % 3 == 0 ? 1 : -1, sign_b = random() % 3 == 0 ? 1 : -1;
        const bool b_leads = random() % 2 == 0;
        for (int count = between(2, 5); count > 0; --count) {
            const int lead = between(0, 3), other = lead == 0 ? between(1, 3) : between(-2, 3);
            steps_.push_back({sign_a * (b_leads ? other : lead), sign_b * (b_leads ? lead : other), between(1, 5)});
        }
        start_ = {sign_a > 0 ? 0 : kSide, sign_b > 0 ? 0 : kSide};
    }

    [[nodiscard]] std::string script(long gain_scale = 0) const {
        std::string text = fmt::format("game G(a: 0..{0}, b: 0..{0}) {{\n", kSide);
        for (const Step& step : steps_) {
            text += fmt::format("move a + {}, b + {} if (a + 2 * b) % {} != 1", step.a, step.b, step.modulus);
            text += gain_scale == 0 ? "\n" : fmt::format(" gain (a * b % 7 + {}) * {}\n", step.a, gain_scale);
        }
        return text + "}\n";
    }

    [[nodiscard]] naive::Rules rules(bool is_misere = false) const {
        const auto options = [this](const naive::State& at) {
            std::vector<naive::State> all;
            for (const Step& step : steps_) {
                const int a = at[0] + step.a, b = at[1] + step.b;
                const bool is_inside = std::min(a, b) >= 0 && std::max(a, b) <= kSide;
                if (is_inside && (at[0] + 2 * at[1]) % step.modulus != 1) all.push_back({a, b});
            }
            return all;
        };
        return {.options = options, .is_misere = is_misere};
    }

    /// Asks about the far corner first or not at all, and then about every position in order.
    void expect(std::string script, const std::string& question, int round,
                const std::function<std::string(const naive::State&)>& answer) const {
        std::string expected;
        if (round % 2 == 0) {
            script += fmt::format("a, b = {}, {}\nprint({})\n", start_[0], start_[1], question);
            expected += answer(start_) + "\n";
        }
        script += fmt::format("for a in 0..{0} {{ for b in 0..{0} {{ print({1}) }} }}", kSide, question);
        for (const naive::State& state : all_states()) expected += answer(state) + "\n";
        expect_in_all_modes(script, expected, true);
    }

    static std::vector<naive::State> all_states() {
        std::vector<naive::State> states;
        for (int a = 0; a <= kSide; ++a) {
            for (int b = 0; b <= kSide; ++b) states.push_back({a, b});
        }
        return states;
    }

private:
    std::vector<Step> steps_;
    naive::State start_;
};

constexpr int kGridRounds = 8;

TEST(RandomRules, SgValues) {
    std::mt19937 random(6);
    for (int round = 0; round < kGridRounds; ++round) {
        const GridGame game(random);
        std::map<naive::State, int> known;
        game.expect(game.script(), "sg(G(a, b))", round,
                    [&](const naive::State& state) { return std::to_string(naive::sg(game.rules(), state, known)); });
    }
}

TEST(RandomRules, OutcomesAndRemoteness) {
    std::mt19937 random(7);
    for (int round = 0; round < kGridRounds; ++round) {
        const GridGame game(random);
        const bool is_misere = round % 4 >= 2;
        auto endings = naive::endings(game.rules(is_misere), GridGame::all_states());
        const std::string question =
            fmt::format("outcome({0}(G(a, b))), remoteness({0}(G(a, b)))", is_misere ? "misere" : "");
        game.expect(game.script(), question, round, [&](const naive::State& state) {
            return fmt::format("{} {}", endings[state].outcome, endings[state].moves);
        });
    }
}

TEST(RandomRules, ScoresOfEveryWidth) {
    std::mt19937 random(8);
    for (int round = 0; round < kGridRounds; ++round) {
        const GridGame game(random);
        const long scale = std::array{1L, 30L, 300'000'000L, 1L << 56}[round / 2 % 4];
        const auto gain = [](const naive::State& from, const naive::State& to) {
            return from[0] * from[1] % 7 + to[0] - from[0];
        };
        std::map<naive::State, long> known;
        game.expect(game.script(scale), "score(G(a, b))", round, [&](const naive::State& state) {
            return fmt::format("{}", static_cast<__int128_t>(naive::score(game.rules(), gain, state, known)) * scale);
        });
    }
}

/// Two tokens take turns on a random graph. The last few vertices cannot be reached from the others, and lead to an
/// error, out of the graph, or to a vertex that is out of bounds.
TEST(RandomRules, CyclesThatCrowdABox) {
    constexpr int kSafe = 40;
    std::mt19937 random(9);
    int boxes = 0;
    for (int round = 0; round < kGridRounds; ++round) {
        std::vector<std::vector<int>> edges(kSafe + 3);
        for (int vertex = 0; vertex < kSafe; ++vertex) {
            for (int i = 0; i < 3; ++i) edges[vertex].push_back(static_cast<int>(random() % kSafe));
        }
        edges[kSafe + 1] = {1000};
        edges[kSafe + 2] = {0, kSafe + 3};
        // Spreading the vertices puts the unreachable ones inside the box.
        const auto name = [](int vertex) { return vertex < kSafe ? vertex + vertex / 10 : (vertex - kSafe) * 11 + 10; };
        std::vector<std::vector<int>> named(name(kSafe - 1) + 1);
        for (int vertex = 0; vertex < std::ssize(edges); ++vertex) {
            for (const int next : edges[vertex]) named[name(vertex)].push_back(name(next));
        }
        const auto options = [&](const naive::State& at) {
            std::vector<naive::State> all;
            if ((at[0] + 2 * at[1]) % 13 == 0) return all;
            for (const int next : named[at[0]]) all.push_back({at[1], next});
            return all;
        };
        const bool is_misere = round % 2 == 1;
        std::vector<naive::State> states;
        states.reserve(std::size_t{kSafe} * kSafe);
        for (int i = 0; i < kSafe * kSafe; ++i) states.push_back({name(i / kSafe), name(i % kSafe)});
        auto endings = naive::endings({.options = options, .is_misere = is_misere}, states);
        std::string expected;
        for (const naive::State& state : states) {
            const naive::Ending ending = endings[state];
            expected +=
                fmt::format("{} {}\n", ending.outcome, ending.outcome == 'D' ? "none" : std::to_string(ending.moves));
        }
        const std::string script = fmt::format(
            "edges = {}\ngame G(a{}, b) {{ end if (a + 2 * b) % 13 == 0; assert a != 10; move b, c for c in edges[a] "
            "}}\n"
            "for a, b in {} {{ p = {}(G(a, b)); print(outcome(p), remoteness(p)) }}",
            named, round % 4 < 2 ? "" : ": set(0..99) - {32}", states, is_misere ? "misere" : "");
        expect_in_all_modes(script, expected, round < 4);
        if (output_of(script + "\nexplain(p)").find("of a whole box") != std::string::npos) ++boxes;
    }
    EXPECT_GE(boxes, kGridRounds / 2);
}

}  // namespace
}  // namespace grundy
