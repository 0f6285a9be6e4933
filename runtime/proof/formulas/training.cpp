#include "runtime/proof/formulas/training.h"

#include <algorithm>
#include <cmath>

#include "runtime/proof/formulas/pieces.h"

namespace grundy::proof {
namespace {

/// The sample has four parts of about this size: a corner, random rows, rows of the rarer answer, and their neighbours.
constexpr std::size_t kSamplePart = 320;
constexpr int kMostTrainingRounds = 8;
constexpr double kCostOfLongFormula = 100;
constexpr std::size_t kMistakesPerRound = 96;

}  // namespace

Training::Training(const Table& table, const Examples& extra) : table_(table), all_(table.examples()), sample_(extra) {
    const std::size_t size = all_.labels.size();
    if (size <= 4 * kSamplePart) {
        for (std::size_t row = 0; row < size; ++row) add(all_.points.point(row));
        return;
    }
    Box corner = table_.box;
    const double side = std::pow(kSamplePart, 1.0 / static_cast<double>(table_.varying_axes().size()));
    for (Side& edge : corner) edge.high = std::min<std::int64_t>(edge.high, edge.low + std::llround(side) - 1);
    Numbers point = low_corner(corner);
    do {
        add(point);
    } while (next_point(corner, point));

    const Sides sides = sides_of(all_.labels);
    const Rows& rarer = sides.wanted.size() < sides.unwanted.size() ? sides.wanted : sides.unwanted;
    for (std::size_t i = 0; i < kSamplePart; ++i) {
        add(all_.points.point(random_() % size));
        if (!rarer.empty()) add_with_neighbour(all_.points.point(rarer[random_() % rarer.size()]));
    }
}

/// A boundary shows best where close positions differ.
void Training::add_with_neighbour(const Numbers& point) {
    add(point);
    Numbers neighbour = point;
    const std::int64_t steps[] = {-2, -1, -1, 1, 1, 2};
    for (int moves = random_() % 3 == 0 ? 2 : 1; moves > 0; --moves) {
        neighbour[random_() / 16 % point.size()] += steps[random_() / 16 % std::size(steps)];
    }
    add(neighbour);
}

void Training::add(const Numbers& point) {
    const std::int64_t label = table_.at(point);
    if (label != Table::kNoPosition && sampled_.insert(point).second) sample_.add(point, label);
}

std::optional<Fit> Training::fit(const Vocabulary& vocabulary, double most_cost, bool is_last_chance) {
    ClauseMemory memory;
    std::size_t first_mistakes = 0;
    for (int round = 0; round < kMostTrainingRounds; ++round) {
        std::optional<Fit> fit = fit_examples(vocabulary, sample_, table_.holds_sg, most_cost, memory);
        if (!fit) break;
        const std::vector<std::size_t> mistakes = all_.mistakes(fit->formula);
        if (mistakes.empty()) return fit;
        if (round == 0) first_mistakes = mistakes.size();
        // A long formula that improves slowly is learning the sample by heart.
        const bool is_stuck = round >= 2 && fit->cost > kCostOfLongFormula && 4 * mistakes.size() > first_mistakes;
        if (is_stuck && !is_last_chance) break;
        for (std::size_t i = 0; i < mistakes.size(); i += mistakes.size() / kMistakesPerRound + 1) {
            add_with_neighbour(all_.points.point(mistakes[i]));
        }
    }
    return std::nullopt;
}

}  // namespace grundy::proof
