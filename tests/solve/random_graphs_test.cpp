// Random small games given as lists of options, with cycles, verdicts and moves that leave sums.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "tests/solve/all_modes.h"
#include "tests/solve/naive_solver.h"

namespace grundy {
namespace {

using naive::State;

struct Features {
    bool cycles = false, sums = false, verdicts = false;
};

/// A state is a sorted list of vertices, each a token of its own.
class GraphGame {
public:
    static constexpr int kVertices = 8;

    GraphGame(std::mt19937& random, Features features) : features_(features) {
        // With sums, a cycle stays within a pair of vertices and a sum goes below it, so that states are finitely many.
        for (int vertex = 0; vertex < kVertices; ++vertex) {
            const int below = !features.cycles ? vertex : features.sums ? (vertex | 1) + 1 : kVertices;
            for (unsigned count = random() % 4; count > 0 && below > 0; --count) {
                State option = {static_cast<int>(random() % (random() % 2 == 0 && vertex > 0 ? vertex : below))};
                if (features.sums && vertex >= 2 && random() % 2 == 0) {
                    option.resize(random() % 3);
                    for (int& part : option) part = static_cast<int>(random() % (vertex / 2));
                }
                options_[vertex].push_back(option);
            }
            verdicts_ += features.verdicts && random() % 3 == 0 ? "NPD"[random() % 3] : '-';
        }
    }

    [[nodiscard]] std::string script() const {
        const char* const verdicts =
            R"(win if verdicts[v] == "N"; lose if verdicts[v] == "P"; draw if verdicts[v] == "D")";
        return fmt::format(
            "options = {}\nverdicts = \"{}\"\ngame G(v) {{\n{}\n{}\n}}\n", options_, verdicts_,
            features_.verdicts ? verdicts : "",
            features_.sums ? "leave piles(self, o) for o in options[v]" : "move o[0] for o in options[v]");
    }

    [[nodiscard]] std::set<State> moves_in_part(const State& state, std::size_t part) const {
        std::set<State> results;
        for (State result : options_[state[part]]) {
            for (std::size_t i = 0; i < state.size(); ++i) {
                if (i != part) result.push_back(state[i]);
            }
            std::sort(result.begin(), result.end());
            results.insert(result);
        }
        return results;
    }

    [[nodiscard]] naive::Rules rules(bool is_misere) const {
        const auto options = [this](const State& state) {
            std::vector<State> all;
            for (std::size_t part = 0; part < state.size(); ++part) {
                for (const State& result : moves_in_part(state, part)) all.push_back(result);
            }
            return all;
        };
        const auto verdict = [this](const State& state) {
            return state.size() == 1 && verdicts_[state[0]] != '-' ? verdicts_[state[0]] : '\0';
        };
        return {options, verdict, is_misere};
    }

private:
    Features features_;
    std::vector<std::vector<State>> options_{kVertices};
    std::string verdicts_;
};

void check_random_graph_games(unsigned seed, Features features) {
    std::mt19937 random(seed);
    for (int round = 0; round < 60 && !testing::Test::HasFailure(); ++round) {
        const GraphGame game(random, features);
        std::string script = game.script(), expected;
        for (int question = 0; question < 10; ++question) {
            State state(features.verdicts ? 1 : 1 + random() % 3);
            for (int& vertex : state) vertex = static_cast<int>(random() % GraphGame::kVertices);
            std::sort(state.begin(), state.end());
            const naive::Rules rules = game.rules(random() % 3 == 0);
            auto endings = naive::endings(rules, {state});

            std::vector<std::pair<std::size_t, State>> winning;
            for (std::size_t part = 0; part < state.size() && rules.verdict(state) == '\0'; ++part) {
                for (const State& result : game.moves_in_part(state, part)) {
                    if (endings[result].outcome == 'P') winning.emplace_back(part, result);
                }
            }
            script += fmt::format(
                "p = {}(piles(G, {}))\nprint(outcome(p), remoteness(p), winning_move(p) != none)\n"
                "for w in sorted((m.part, sorted(q.v for q in parts(m.result))) for m in "
                "winning_moves(p)) {{ print(*w) }}\n",
                rules.is_misere ? "misere" : "", state);
            const naive::Ending ending = endings[state];
            expected += fmt::format("{} {} {}\n", ending.outcome,
                                    ending.outcome == 'D' ? "none" : std::to_string(ending.moves), !winning.empty());
            for (const auto& [part, result] : winning) expected += fmt::format("{} {}\n", part, result);
            if (ending.outcome != 'D') {
                script += "print(len(best_line(p)))\n";
                expected += fmt::format("{}\n", ending.moves);
            }
            if (!features.cycles && !features.verdicts && !rules.is_misere) {
                std::map<State, int> known;
                script += "print(sg(p))\n";
                expected += fmt::format("{}\n", naive::sg(rules, state, known));
            }
        }
        expect_in_all_modes(script, expected, round < 3);
    }
}

TEST(RandomGraphs, PlayThatEnds) { check_random_graph_games(1, {}); }
TEST(RandomGraphs, Cycles) { check_random_graph_games(2, {.cycles = true}); }
TEST(RandomGraphs, MovesThatLeaveSums) { check_random_graph_games(3, {.sums = true}); }
TEST(RandomGraphs, CyclesAndSums) { check_random_graph_games(4, {.cycles = true, .sums = true}); }
TEST(RandomGraphs, CyclesAndVerdicts) { check_random_graph_games(5, {.cycles = true, .verdicts = true}); }

}  // namespace
}  // namespace grundy
