#include "runtime/solve/retrograde.h"

#include "runtime/solve/backward_pass.h"
#include "runtime/solve/reachable.h"

namespace grundy {
namespace {

/// Keeps a cell open, so that rules which ask about its position are caught.
class OpenCell {
public:
    OpenCell(Table& table, const Word* key) : table_(table), key_(key) { table.set(key, kOpenCell); }
    ~OpenCell() {
        if (table_.get(key_) == kOpenCell) table_.set(key_, kUnknownCell);
    }
    OpenCell(const OpenCell&) = delete;
    OpenCell& operator=(const OpenCell&) = delete;

private:
    Table& table_;
    const Word* key_;
};

/// Explores until the positions found stop spreading, while those yet to be followed promise to fill much more of
/// their box. Nothing if that never happens.
std::optional<Box> explore_to_crowded_box(Reachable& reachable, std::size_t width) {
    constexpr std::size_t kFewestPositions = 64;
    constexpr double kMostCellsPerWaiting = 128;
    Box box(width);
    for (std::size_t seen = 0; !reachable.explore(std::max(kFewestPositions, 2 * seen));) {
        const Box before = box;
        for (; seen < reachable.found(); ++seen) {
            poll_budget();
            if (!is_point(reachable.key(seen), width)) return std::nullopt;
            box.include(reachable.key(seen));
        }
        if (box == before && box.volume() > 2 * static_cast<double>(seen) &&
            box.volume() <= kMostCellsPerWaiting * static_cast<double>(reachable.waiting())) {
            return box;
        }
    }
    return std::nullopt;
}

}  // namespace

void solve_by_retrograde_analysis(Graph& graph, Table& table, Judge& judge, const Word* root, BoxAnalysis* boxes) {
    const OpenCell open(table, root);
    Reachable reachable(graph, root, table);
    if (const auto box = boxes != nullptr ? explore_to_crowded_box(reachable, graph.width) : std::nullopt) {
        if (boxes->solve(*box, root)) return;
    }
    reachable.explore();
    const BackwardPass pass(reachable.finish(), judge);
    constexpr std::size_t kLookAhead = 8;
    for (Reachable::Node node = 0; node < reachable.found(); ++node) {
        poll_budget();
        if (node + kLookAhead < reachable.found()) table.prefetch(reachable.key(node + kLookAhead));
        table.set(reachable.key(node), pass.cell_of(node));
    }
}

}  // namespace grundy
