// What `explain` says of a board.

#include <fmt/format.h>

#include "runtime/boards/board_game.h"

namespace grundy::boards {
namespace {

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_table(const Board& board) {
    const auto reach = [](const LocalMove& move) { return move.tests.size(); };
    const LocalMove& widest = *std::ranges::max_element(board.table.moves, {}, reach);
    std::vector<bool> is_used(board.layout.cells.size());
    for (const LocalMove& move : board.table.moves) {
        for (const Test& test : move.tests) is_used[test.cell] = true;
    }
    const std::size_t cells = std::ranges::count(is_used, true);
    std::string table = fmt::format("The rules are {} on {}, and all play ends.",
                                    counted(board.table.moves.size(), "local move"), counted(cells, "cell"));
    constexpr std::size_t kFewCells = 4;
    if (reach(widest) <= std::max(kFewCells, cells / 2)) return table;
    return fmt::format("{} The move on line {} reads {} of the cells, and so links them.", table,
                       line_number(widest.span), reach(widest));
}

std::string describe_geometry(const Geometry& geometry, bool has_twins) {
    std::vector<std::string> maps;
    if (geometry.shifts[kRows] || geometry.shifts[kColumns]) {
        maps.emplace_back(geometry.wraps[kRows] || geometry.wraps[kColumns] ? "shifts round the edge" : "shifts");
    }
    if (const std::size_t count = geometry.symmetries.size(); count > 1) {
        const auto swaps = std::ranges::count(geometry.symmetries, true, &Symmetry::swaps_sides);
        maps.push_back(fmt::format("{} symmetries{}", count,
                                   swaps > 0 ? fmt::format(" ({} with the sides exchanged)", swaps) : ""));
    }
    const std::string_view twins = has_twins ? " Regions that are the same graph count as one." : "";
    if (maps.empty()) return fmt::format("No shift or mirror of a grid preserves the moves.{}", twins);
    const auto [rows, columns] = geometry.lengths;
    return fmt::format("{}, the moves are preserved by {}.{}",
                       columns == 1 ? "On a strip" : fmt::format("On a grid of {} by {}", columns, rows),
                       fmt::join(maps, " and by "), twins);
}

std::string describe_parts(const std::vector<Part>& parts) {
    if (parts.empty()) return "No move can be made in this position.";
    if (parts.size() == 1) return "This position is one region, which may fall apart in play.";
    std::vector<Key> keys(parts.size());
    std::ranges::transform(parts, keys.begin(), &Part::key);
    std::ranges::sort(keys);
    const std::size_t kinds = std::unique(keys.begin(), keys.end()) - keys.begin();
    return fmt::format("This position is the sum of {} regions, of {}, which no move can ever link.", parts.size(),
                       counted(kinds, "kind"));
}

}  // namespace

Evidence BoardGame::evidence() const {
    Evidence evidence{"the regions of a board", {describe_table(board_)}};
    if (turn_) evidence.conditions.emplace_back("Every move flips one cell, which is taken for whose turn it is.");
    evidence.conditions.push_back(describe_geometry(solvers_->regions.geometry(), solvers_->regions.has_twins()));
    std::vector<std::string>& conclusions = evidence.conclusions;
    if (last_way_ == Way::Minimax) {
        evidence.theorem = "alpha-beta search of a board";
        conclusions.emplace_back("Verdicts and gains belong to the whole board, so it has no regions.");
        return evidence;
    }
    conclusions.push_back(describe_parts(last_parts_));
    const auto is_mirrored = [&](const Part& part) { return solvers_->regions.atlas().is_mirrored(part.key); };
    if (last_way_ != Way::MisereDuel && std::ranges::any_of(last_parts_, is_mirrored)) {
        conclusions.emplace_back("A region in which each move can be answered by its mirror image is worth 0.");
    }
    switch (last_way_) {
        case Way::Nimbers:
            conclusions.emplace_back("The SG values of regions add by xor, and equal regions cancel.");
            break;
        case Way::Values: conclusions.emplace_back("The canonical forms of regions add."); break;
        case Way::NormalDuel:
            conclusions.emplace_back("Regions add by their canonical forms, or are searched where that is quicker.");
            break;
        default: conclusions.emplace_back("Misère play has no xor, so sums of regions are searched.");
    }
    return evidence;
}

}  // namespace grundy::boards
