#pragma once

#include <optional>

#include "runtime/solve/graph.h"
#include "runtime/solve/method.h"
#include "runtime/tables/mex.h"

namespace grundy {

/// Who wins, and how many moves the game then lasts. Outcomes are the same with no moves counted, so their cells agree.
struct Ending {
    Outcome outcome;
    std::uint64_t moves = 0;
};

constexpr Cell ending_cell(Ending ending) {
    return kLossCell + kCellStepOfMove * ending.moves + static_cast<Cell>(ending.outcome);
}
constexpr Ending ending_in(Cell cell) {
    return {static_cast<Outcome>((cell - kLossCell) % kCellStepOfMove), (cell - kLossCell) / kCellStepOfMove};
}

static_assert(ending_cell({Outcome::N}) == kWinCell && ending_cell({Outcome::D}) == kDrawCell);

/// Works out a position's cell from the cells of its moves, for one measure.
class Judge {
public:
    /// `numbers` holds the gains and scores that are not small ints.
    Judge(Measure measure, const Graph& graph, KeyCodec& numbers)
        : measure(measure), graph_(graph), numbers_(numbers) {}

    /// Of a position whose rules gave a verdict.
    [[nodiscard]] static Cell of_verdict(Expansion verdict);
    /// Of a position with these moves, in each of which the first word has been replaced by its cell.
    Cell of_moves(const Word* begin, const Word* end);
    /// The same for an SG value, where other moves reach the values whose bits are set in `small_values`.
    Cell sg_of_moves(const Word* begin, const Word* end, std::uint64_t small_values);

    [[nodiscard]] Value score_of(Cell cell) const;

    const Measure measure;

private:
    [[nodiscard]] Cell ending_of_moves(const Word* begin, const Word* end) const;
    Cell score_of_moves(const Word* begin, const Word* end);
    Cell score_of_moves_exactly(const Word* begin, const Word* end);

    const Graph& graph_;
    KeyCodec& numbers_;
    std::vector<Value> boxed_scores_;
    Mex mex_;
};

}  // namespace grundy
