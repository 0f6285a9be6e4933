#pragma once

// What search needs for the canonical forms of a partizan game.

#include <algorithm>
#include <vector>

#include "runtime/solve/graph/rule_graph.h"
#include "runtime/solve/search/answer_policy.h"
#include "runtime/value/games/sides.h"

namespace grundy::solve {

/// The graph from which the values of a partizan game follow. The moves of a position are Left's, then a divider, and
/// then Right's. The divider is a move to kNoWord, whose PartNote, if moves have one, says that more parts follow.
class BothSidesGraph final : public Graph {
public:
    /// Its keys are those of `own`, which is the graph of the same game.
    BothSidesGraph(Shared& shared, const Game& game, RuleGraph& own)
        : Graph(own.width, own.stride),
          negative_(negative_of(game)),
          lefts_(shared, game, &own.codec()),
          rights_(shared, negative_.as<Game>(), &own.codec()) {}

    Expansion expand(const Word* key, Buffer<Word>& moves, std::size_t /*limit*/) override {
        lefts_.expand(key, moves, kAllMoves);
        std::fill_n(moves.extend(stride), width, kNoWord);
        if (stride > width) moves.back() = PartNote::kMorePartsFollow;
        return rights_.expand(key, moves, kAllMoves);
    }

    [[nodiscard]] Value position_at(const Word* key) const override { return lefts_.position_at(key); }

private:
    Value negative_;
    RuleGraph lefts_, rights_;
};

/// The canonical form with these options, for a BothSidesGraph. An option that is a sum has the sum of its parts'
/// forms.
class FormPolicy final : public AnswerPolicy {
public:
    FormPolicy(const Graph& graph, forms::Store& store) : AnswerPolicy({Question::Form}, graph), store_(store) {}

    Cell fold(const Word* begin, const Word* end) override;
    static forms::Form form_in(Cell cell) { return static_cast<forms::Form>(cell - kFirstForm); }

private:
    /// Search puts the first in the place of kNoWord.
    static constexpr Cell kNoPart = sg_cell(0), kFirstForm = kNoPart + 1;

    forms::Store& store_;
    std::vector<forms::Form> lefts_, rights_;
};

}  // namespace grundy::solve
