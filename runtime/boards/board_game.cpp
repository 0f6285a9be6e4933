#include "runtime/boards/board_game.h"

#include <fmt/format.h>

#include "runtime/boards/regions/gutters.h"
#include "runtime/boards/regions/splitter.h"
#include "runtime/boards/regions/termination.h"
#include "runtime/boards/turns.h"
#include "runtime/solve/solver.h"
#include "runtime/value/forms/store.h"

namespace grundy::boards {
namespace {

/// A cell that nearly every move changes, such as one that keeps the last move.
std::optional<int> find_hub(const Board& board) {
    constexpr std::size_t kFewMoves = 8;
    const std::vector<LocalMove>& moves = board.table.moves;
    std::vector<std::size_t> changes(board.layout.cells.size());
    for (const LocalMove& move : moves) {
        for (const Change& change : move.changes) {
            if (++changes[change.cell] > std::max(kFewMoves, moves.size() * 3 / 4)) return change.cell;
        }
    }
    return std::nullopt;
}

}  // namespace

std::unique_ptr<BoardGame> BoardGame::make(const Subject& subject, Shelf& shelf, Board board, Values start,
                                           std::string& obstacle) {
    Board played = board;
    const std::optional<int> turn = take_out_turn(played);
    if (!always_ends(played)) {
        obstacle = "play may never end";
        return nullptr;
    }
    std::optional<AtomRules> rules = played.table.moves.empty() ? std::nullopt : atom_rules(played);
    if (!rules) {
        obstacle = played.table.moves.empty() ? "there is no move" : "its moves have too many cases";
        return nullptr;
    }
    if (const std::optional<int> hub = rules->only_kills ? std::nullopt : find_hub(played)) {
        obstacle = fmt::format("nearly every move changes the same part of `{}`, which links everything",
                               subject.game.signature->coordinates[board.layout.cells[*hub].coordinate]);
        return nullptr;
    }
    const WideBits atoms = rules->atoms_at(board.layout.states_at(start).value_or(States()));
    if (std::optional<AtomRules> grid = without_gutters(*rules, atoms)) rules = std::move(grid);
    Geometry geometry = find_geometry(*rules);
    std::shared_ptr<Solvers> solvers = shelf.solvers_for(*rules, std::move(geometry), subject.solver.forms());
    return std::make_unique<BoardGame>(std::move(board), turn, *std::move(rules), std::move(solvers));
}

BoardGame::BoardGame(Board board, std::optional<int> turn, AtomRules rules, std::shared_ptr<Solvers> solvers)
    : board_(std::move(board)), turn_(turn), rules_(std::move(rules)), solvers_(std::move(solvers)) {
    // With many shapes, each move costs a long pass to find what it has left alive.
    constexpr std::size_t kFewShapes = 64;
    // Scores prune little, and search may fill a dense table of them far faster.
    constexpr std::size_t kEnoughSymmetries = 4;
    if (rules_.has_regions) {
        is_quick_ = has_fixed_links(rules_) || shapes_of(rules_).size() <= kFewShapes;
    } else {
        is_quick_ =
            !board_.table.finishes.empty() || solvers_->regions.geometry().symmetries.size() >= kEnoughSymmetries;
    }
}

std::optional<States> BoardGame::states_at(Values coordinates) const {
    std::optional<States> states = board_.layout.states_at(coordinates);
    if (!states || std::ranges::any_of(rules_.left_out, [&](const Cube& cube) { return holds(cube, *states); }))
        return std::nullopt;
    return may_meet_hazard(board_.table, *states) ? std::nullopt : std::move(states);
}

States BoardGame::states_of_option(Values coordinates) const {
    std::optional<States> states = board_.layout.states_at(coordinates);
    GRUNDY_CHECK(states.has_value());
    return std::move(states).value_or(States());
}

int BoardGame::side_at(const States& states, int side) const { return turn_ ? side_in_turn(states[*turn_]) : side; }

const std::vector<Part>& BoardGame::parts_for(Way way, const States& states) {
    last_parts_ = solvers_->regions.parts_of(rules_.atoms_at(states));
    last_way_ = way;
    return last_parts_;
}

Minimax& BoardGame::minimax(int when_stuck) {
    std::optional<Minimax>& minimax = solvers_->minimaxes[when_stuck + 1];
    return minimax ? *minimax : minimax.emplace(solvers_->regions, when_stuck);
}

Word BoardGame::sg(const States& states) { return solvers_->nimbers.value(parts_for(Way::Nimbers, states)); }

bool BoardGame::is_worth(const States& states, Word heap) {
    return solvers_->nimbers.is_worth(parts_for(Way::Nimbers, states), heap);
}

bool BoardGame::is_plainly_lost(const States& states) {
    return has_nimbers() && solvers_->nimbers.is_plainly_zero(parts_for(Way::Nimbers, states));
}

forms::Form BoardGame::value(const States& states) { return solvers_->values.value(parts_for(Way::Values, states)); }

Outcome BoardGame::outcome(const States& states, int side, Play play) {
    side = side_at(states, side);
    if (!rules_.has_regions) {
        const Part board = parts_for(Way::Minimax, states)[0];
        Minimax& search = minimax(play == Play::Normal ? -1 : 1);
        return search.reaches(board, side, 1) ? Outcome::N : search.reaches(board, side, 0) ? Outcome::D : Outcome::P;
    }
    if (play == Play::Misere)
        return outcome_if_losing(!solvers_->misere_duel.wins_moving_first(parts_for(Way::MisereDuel, states), side));
    if (!rules_.has_sides) return outcome_if_losing(is_worth(states, 0));
    return outcome_if_losing(!wins_with_sides(states, side));
}

/// Search needs only one winning line, but a long strip has far fewer regions than sums of them. So the two take turns.
/// Search also uses the values that are known by then.
bool BoardGame::wins_with_sides(const States& states, int side) {
    const std::vector<Part> parts = parts_for(Way::NormalDuel, states);
    bool wins = false;
    const auto by_search = [&] { wins = solvers_->normal_duel.wins_moving_first(parts, side); };
    const auto by_values = [&] {
        wins = solvers_->values.store.wins_moving_first(static_cast<Player>(side), solvers_->values.value(parts));
    };
    // The accounts outlast the turn of the whole race.
    constexpr double kFirstTurn = 0.02, kShareOfValues = 1.0 / 3;
    for (;;) {
        const bool is_turn_of_values = solvers_->valuing.spent < kShareOfValues * solvers_->searching.spent;
        Allowance& account = is_turn_of_values ? solvers_->valuing : solvers_->searching;
        account.seconds = 1.5 * account.spent + kFirstTurn;
        if (try_within(account, OnError::Pass, [&] { is_turn_of_values ? by_values() : by_search(); })) return wins;
    }
}

std::int64_t BoardGame::score(const States& states, int side) {
    return minimax(0).result(parts_for(Way::Minimax, states)[0], side_at(states, side));
}

}  // namespace grundy::boards
