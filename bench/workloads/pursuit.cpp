// Retrograde analysis, with the moves into each position listed in one array.

#include <algorithm>
#include <array>
#include <cstdio>
#include <numeric>
#include <vector>

#include "size.h"

namespace {

template <class Visit>
void for_each_move(int size, Visit visit) {
    for (int mine = 0; mine < size; ++mine) {
        const std::array exits = {static_cast<int>((1L * mine * mine + 1) % size), (3 * mine + 2) % size, mine / 2};
        for (int yours = 0; yours < size; ++yours) {
            if ((mine + 2 * yours) % 11 == 0) continue;
            for (const int vertex : exits) visit(mine * size + yours, yours * size + vertex);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    const int size = static_cast<int>(size_argument(argc, argv, 1500)), positions = size * size;
    std::vector<int> unsettled_moves(positions), starts(positions + 1);
    for_each_move(size, [&](int source, int target) {
        ++unsettled_moves[source];
        ++starts[target];
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<int> sources(starts.back()), settled;
    for_each_move(size, [&](int source, int target) { sources[--starts[target]] = source; });

    std::vector<char> outcomes(positions, 'D');
    const auto settle = [&](int position, char outcome) {
        outcomes[position] = outcome;
        settled.push_back(position);
    };
    for (int position = 0; position < positions; ++position) {
        if (unsettled_moves[position] == 0) settle(position, 'P');
    }
    for (std::size_t done = 0; done < settled.size();) {
        const int target = settled[done++];
        const bool is_lost = outcomes[target] == 'P';
        for (int at = starts[target]; at < starts[target + 1]; ++at) {
            const int source = sources[at];
            if (outcomes[source] == 'D' && (is_lost || --unsettled_moves[source] == 0))
                settle(source, is_lost ? 'N' : 'P');
        }
    }
    for (const char wanted : {'N', 'P', 'D'})
        std::printf("%c %td\n", wanted, std::count(outcomes.begin(), outcomes.end(), wanted));
}
