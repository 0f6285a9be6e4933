#pragma once

// The plainest solver that could work, sharing no code with the product.

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace naive {

using State = std::vector<int>;

struct Rules {
    std::function<std::vector<State>(const State&)> options;
    std::function<char(const State&)> verdict = [](const State&) { return '\0'; };  // 'N', 'P', 'D' or none.
    bool is_misere = false;
};

struct Ending {
    char outcome = 'D';
    int moves = 0;
};

inline std::map<State, std::vector<State>> reachable_from(const Rules& rules, std::vector<State> pending) {
    std::map<State, std::vector<State>> graph;
    while (!pending.empty()) {
        const State state = pending.back();
        pending.pop_back();
        if (graph.contains(state)) continue;
        graph[state] = rules.verdict(state) != '\0' ? std::vector<State>() : rules.options(state);
        pending.insert(pending.end(), graph[state].begin(), graph[state].end());
    }
    return graph;
}

/// Round r settles the positions whose game lasts r moves.
inline std::map<State, Ending> endings(const Rules& rules, const std::vector<State>& roots) {
    const auto graph = reachable_from(rules, roots);
    std::map<State, Ending> known;
    for (const auto& [state, options] : graph) {
        const char verdict = rules.verdict(state);
        known[state] = {verdict != '\0' ? verdict : !options.empty() ? 'D' : rules.is_misere ? 'N' : 'P', 0};
    }
    for (int round = 1, settled = 1; settled > 0; ++round) {
        settled = 0;
        for (const auto& [state, options] : graph) {
            if (known[state].outcome != 'D' || options.empty()) continue;
            std::size_t wins = 0, losses = 0;
            for (const State& option : options) {
                if (known[option].moves == round) continue;
                wins += known[option].outcome == 'P' ? 1 : 0;
                losses += known[option].outcome == 'N' ? 1 : 0;
            }
            if (wins == 0 && losses < options.size()) continue;
            known[state] = {wins > 0 ? 'N' : 'P', round};
            ++settled;
        }
    }
    return known;
}

/// Requires play that always ends.
inline int sg(const Rules& rules, const State& state, std::map<State, int>& known) {
    if (known.contains(state)) return known[state];
    std::set<int> seen;
    for (const State& option : rules.options(state)) seen.insert(sg(rules, option, known));
    int value = 0;
    while (seen.contains(value)) ++value;
    return known[state] = value;
}

inline long score(const Rules& rules, const std::function<long(const State&, const State&)>& gain, const State& state,
                  std::map<State, long>& known) {
    if (known.contains(state)) return known[state];
    std::optional<long> best;
    for (const State& option : rules.options(state)) {
        const long total = gain(state, option) - score(rules, gain, option, known);
        best = std::max(best.value_or(total), total);
    }
    return known[state] = best.value_or(0);
}

}  // namespace naive
