// SG tables for games on several piles whose moves are rays, such as Wythoff's; grids/ray_table.h has the method.
//
// Conditions: the piles take every size from 0 up; each move subtracts a vector that does not depend on the position,
// and is legal whenever no pile goes negative; and each endless family of such vectors is a ray.
#include <fmt/core.h>

#include <algorithm>

#include "base/budget.h"
#include "runtime/shortcuts/grids/ray_table.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/shortcuts/rules/translations.h"

namespace grundy {
namespace {

using grids::Grid;
using grids::Ray;
using grids::RayTable;
using grids::volume_up_to;

class RayMethod final : public Method {
public:
    RayMethod(int axes, std::vector<Ray> rays, std::vector<Translation> leaps)
        : axes_(axes), rays_(std::move(rays)), leaps_(std::move(leaps)) {}

    [[nodiscard]] Evidence evidence() const override {
        return {"a table with a bit set for each line",
                {fmt::format("The moves run along {} ray{}, the same from every position.", rays_.size(),
                             rays_.size() == 1 ? "" : "s")},
                {"So a position has the options of the one before it on each line, and one more."}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        const std::optional<Point> point = grids::to_point(coordinates);
        if (!point || !cover(*point)) return std::nullopt;
        return table_->value_at(turned(*point));
    }

    void expect_box(Values corner, Question question) override {
        if (const std::optional<Point> point = grids::to_point(corner); point && question.kind == Question::Sg)
            cover(*point);
    }

    [[nodiscard]] std::optional<AnswerView> sg_view() const override {
        if (!table_ || outer_axis_ != 0) return std::nullopt;
        return AnswerView{table_->view(), 0};
    }

private:
    static Point turned(Point point, int outer_axis) {
        std::swap(point[0], point[outer_axis]);
        return point;
    }
    [[nodiscard]] Point turned(const Point& point) const { return turned(point, outer_axis_); }

    /// Makes the table's box hold this point, unless memory is too short.
    bool cover(const Point& point) {
        const Point corner = table_ ? turned(table_->grid().high) : point;
        if (table_ && grids::is_at_most(point, corner)) {
            needed_[outer_axis_] = std::max(needed_[outer_axis_], point[outer_axis_]);
            return fits(point, corner);
        }
        // The lines of a long and thin box take less room when it is filled along its length.
        const int longest = static_cast<int>(std::max_element(point.begin(), point.end()) - point.begin());
        return std::ranges::any_of(Grid(axes_, needed_).corners_for(point, cells_so_far_), [&](const Point& grown) {
            return rebuild(grown, 0, kLinesToKeepOrder) || rebuild(grown, longest, memory_left() / 2);
        });
    }

    /// Whether there is memory for the table in the box with this corner to be filled as far as `point`.
    [[nodiscard]] bool fits(const Point& point, Point corner) const {
        corner[outer_axis_] = point[outer_axis_];
        return fits(volume_up_to(corner));
    }
    static bool fits(double cells) { return 2 * cells * sizeof(std::uint32_t) < static_cast<double>(memory_limit()); }

    bool rebuild(const Point& corner, int outer_axis, std::size_t bytes_for_lines) {
        if (!fits(volume_up_to(corner))) return false;
        // Layers are filled only when asked for, so room for more of them costs little.
        Point roomy = turned(corner, outer_axis);
        roomy[0] = 2 * *std::max_element(corner.begin(), corner.end());
        const Grid grid(axes_, roomy);
        if (grid.volume() > kMostPlannedCells) return false;

        std::vector<Ray> rays;
        for (const Ray& ray : rays_) rays.push_back({turned(ray.first, outer_axis), turned(ray.step, outer_axis)});
        std::vector<Point> leaps;
        for (const Translation& leap : leaps_) {
            leap.for_each(turned(roomy, outer_axis),
                          [&](const Point& move) { leaps.push_back(turned(move, outer_axis)); });
        }
        if (RayTable::bytes_for_lines(grid, rays, leaps.size()) > static_cast<double>(bytes_for_lines)) return false;
        table_.emplace(grid, rays, leaps);
        outer_axis_ = outer_axis;
        needed_ = corner;
        cells_so_far_ += volume_up_to(corner);
        return true;
    }

    static constexpr std::size_t kLinesToKeepOrder = 64 << 20;
    static constexpr double kMostPlannedCells = 1e18;

    int axes_;
    std::vector<Ray> rays_;
    std::vector<Translation> leaps_;
    std::optional<RayTable> table_;
    Point needed_{};  // The table's corner, without the spare layers that nobody has asked for.
    double cells_so_far_ = 0;
    int outer_axis_ = 0;  // In the table, it has changed places with the first.
};

}  // namespace

std::unique_ptr<Method> recognise_rays(const Rulebook& rules) {
    if (rules.schema.axes.size() < 2) return nullptr;
    const std::optional<std::vector<Translation>> translations = read_translations(rules);
    if (!translations) return nullptr;
    std::vector<Ray> rays;
    std::vector<Translation> leaps;
    for (const Translation& translation : *translations) {
        if (const std::optional<Ray> ray = translation.as_ray()) {
            rays.push_back(*ray);
        } else if (translation.is_endless()) {
            return nullptr;
        } else {
            leaps.push_back(translation);
        }
    }
    if (rays.empty()) return nullptr;
    return std::make_unique<RayMethod>(rules.schema.axes.size(), std::move(rays), std::move(leaps));
}

}  // namespace grundy
