#include "runtime/proof/formulas/lines.h"

#include <algorithm>

#include "base/budget.h"
#include "runtime/proof/formulas/periods.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kMostKindsOfLine = 24, kMostKindsOfSlice = 8;
/// `min(a, b)` and `abs(a - b)` take more reading than a name.
constexpr double kCostOfSkewTerms = 2;

/// A grid laid over a table. Its two coordinates are `terms`, and each step along one moves by `steps` in the table.
struct Frame {
    struct Direction {
        Term term;
        Numbers step;
        Side side;
    };
    Numbers origin;
    Direction along, across;
    double cost = 0;
};

/// `line` has one axis, for which `term` then stands.
std::optional<Fit> fit_line(const Table& line, const Term& term) {
    std::optional<Fit> fit = fit_period(line);
    if (fit) fit->formula = with_axes(fit->formula, {term});
    return fit;
}

/// For a row of parts of a few kinds: a case for each kind, which says where it stands. A part without cells is
/// skipped.
std::optional<Fit> fit_by_kinds(const Frame::Direction& across, std::size_t most_kinds, double cost_of_case,
                                const std::function<Table(std::int64_t place)>& part_at,
                                const std::function<std::optional<Fit>(const Table&)>& fit_part) {
    std::vector<std::pair<Table, Numbers>> kinds;  // Each with a 1 for the places where it stands.
    for (std::int64_t place = 0; place < across.side.length(); ++place) {
        poll_budget();
        Table part = part_at(place);
        if (part.cells.empty()) continue;
        auto kind = std::ranges::find_if(kinds, [&](const auto& known) { return known.first.cells == part.cells; });
        if (kind == kinds.end()) kind = kinds.insert(kind, {std::move(part), Numbers(across.side.length())});
        if (kinds.size() > most_kinds) return std::nullopt;
        kind->second[place] = 1;
    }
    std::optional<Fit> whole;
    std::reverse(kinds.begin(), kinds.end());
    for (const auto& [part, stands] : kinds) {
        const std::optional<Fit> places = fit_line({{across.side}, false, {}, stands}, across.term);
        const std::optional<Fit> fit = places ? fit_part(part) : std::nullopt;
        if (!places || !fit) return std::nullopt;
        whole = with_case(whole, {places->formula, places->cost + cost_of_case}, *fit, part.holds_sg);
    }
    return whole;
}

std::optional<Fit> fit_frame(const Table& table, const Frame& frame) {
    const auto line_at = [&](std::int64_t place) {
        Numbers start = frame.origin;
        for (std::size_t axis = 0; axis < start.size(); ++axis) start[axis] += place * frame.across.step[axis];
        Table line{{frame.along.side}, table.holds_sg, {}, table.line(start, frame.along.step)};
        if (!line.cells.empty()) line.cells.resize(frame.along.side.length(), Table::kNoPosition);
        return line;
    };
    return fit_by_kinds(frame.across, kMostKindsOfLine, frame.cost, line_at,
                        [&](const Table& line) { return fit_line(line, frame.along.term); });
}

void keep_cheaper(std::optional<Fit>& best, const std::optional<Fit>& fit) {
    if (fit && (!best || fit->cost < best->cost)) best = fit;
}

class LineSearch {
public:
    LineSearch(const Table& table, const Term& a, const Term& b)
        : table_(table), all_(table.examples()), a_(a), b_(b) {}

    std::optional<Fit> run(bool is_symmetric) {
        std::optional<Fit> best =
            fit_either_way({low_corner(table_.box), direction_of(b_), direction_of(a_)}, Term::truth(true));
        if (is_symmetric) {
            keep_cheaper(best, fit_triangle(a_, b_, 0, {minimum(a_, b_), absolute(a_ - b_)}));
            return best;
        }
        const std::optional<Fit> upper = fit_triangle(a_, b_, 0, {a_, b_ - a_});
        const std::optional<Fit> lower = fit_triangle(b_, a_, 1, {b_, a_ - b_});
        if (upper && lower) {
            keep_cheaper(best,
                         Fit{if_else(at_most(a_, b_), upper->formula, lower->formula), upper->cost + lower->cost + 3});
        }
        return best;
    }

private:
    [[nodiscard]] Frame::Direction direction_of(const Term& axis) const {
        Numbers step(table_.box.size());
        step[axis.index()] = 1;
        return {axis, step, table_.box[axis.index()]};
    }

    /// The cheaper fit that is right wherever `region` holds.
    [[nodiscard]] std::optional<Fit> fit_either_way(Frame frame, const Term& region) const {
        std::optional<Fit> best;
        for (int way = 0; way < 2; ++way, std::swap(frame.along, frame.across)) {
            const std::optional<Fit> fit = fit_frame(table_, frame);
            if (!fit) continue;
            const Numbers counts = all_.points.evaluate(region);
            const std::vector<std::size_t> rows = all_.mistakes(fit->formula);
            if (std::none_of(rows.begin(), rows.end(), [&](std::size_t row) { return counts[row] != 0; })) {
                keep_cheaper(best, fit);
            }
        }
        return best;
    }

    /// Of the positions with `greater >= lesser + least_gap`. `terms` are for the lesser coordinate, and for the gap.
    [[nodiscard]] std::optional<Fit> fit_triangle(const Term& lesser, const Term& greater, std::int64_t least_gap,
                                                  const Terms& terms) const {
        const Term region = at_least(greater, lesser + least_gap);
        const Numbers inside = all_.points.evaluate(region);
        if (std::count(inside.begin(), inside.end(), 1) == 0) return Fit{table_.holds_sg ? 0 : Term::truth(false)};
        const Side& low_side = table_.box[lesser.index()];
        const std::int64_t room = std::min(low_side.high, table_.box[greater.index()].high) - low_side.low - least_gap;
        Frame frame{low_corner(table_.box), direction_of(lesser), direction_of(greater), kCostOfSkewTerms};
        frame.origin[greater.index()] = low_side.low + least_gap;
        frame.along.step[greater.index()] = 1;
        frame.along.term = terms[0];
        frame.across.term = terms[1];
        // No rectangle fills the triangle, and the pattern may need length in either direction.
        for (const std::int64_t width : {room / 2, room / 4, room - room / 4, room / 8, room - room / 8}) {
            frame.along.side = {low_side.low, low_side.low + room - width};
            frame.across.side = {least_gap, least_gap + width};
            if (width <= 0 || width >= room) continue;
            if (std::optional<Fit> fit = fit_either_way(frame, region)) return fit;
        }
        return std::nullopt;
    }

    const Table& table_;
    Examples all_;
    Term a_, b_;
};

}  // namespace

std::optional<Fit> fit_lines(const Table& table, const Ingredients& ingredients) {
    const Terms& axes = ingredients.coordinates;
    if (axes.size() != 2 || !ingredients.parameters.empty()) return std::nullopt;
    return LineSearch(table, axes[0], axes[1]).run(!ingredients.ordered.empty());
}

std::optional<Fit> fit_slices(const Table& table) {
    const Terms axes = table.varying_axes();
    if (axes.size() <= 1) return fit_period(table);
    const Side& side = table.box[axes[0].index()];
    const auto slice_at = [&](std::int64_t place) { return table.slice(axes[0].index(), side.low + place); };
    return fit_by_kinds({axes[0], {}, side}, kMostKindsOfSlice, 0, slice_at, fit_slices);
}

}  // namespace grundy::proof
