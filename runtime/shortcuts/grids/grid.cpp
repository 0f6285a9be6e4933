#include "runtime/shortcuts/grids/grid.h"

#include <algorithm>

namespace grundy::grids {

std::optional<Point> to_point(Values coordinates) {
    constexpr std::int64_t kLongestAxis = std::int64_t{1} << 40;
    Point point{};
    for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
        if (!coordinates[axis].is_small()) return std::nullopt;
        point[axis] = coordinates[axis].as_small();
        if (point[axis] < 0 || point[axis] > kLongestAxis) return std::nullopt;
    }
    return point;
}

std::int64_t Grid::index_of(const Point& point) const {
    std::int64_t index = 0;
    for (std::size_t axis = 0; axis < axes; ++axis) index = index * extent(axis) + point[axis];
    return index;
}

Point Grid::point_at(std::int64_t index) const {
    Point point{index};
    for (std::size_t axis = axes - 1; axis > 0; --axis) {
        point[axis] = point[0] % extent(axis);
        point[0] /= extent(axis);
    }
    return point;
}

std::vector<Point> Grid::corners_for(const Point& point, double cells_so_far) const {
    std::vector<Point> corners;
    for (const std::int64_t divisor : {1, 4, 16}) {
        Point grown = high;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            if (point[axis] > grown[axis])
                grown[axis] = std::max(point[axis], grown[axis] + (grown[axis] + 1) / divisor);
        }
        if (volume_up_to(grown) <= (2 << axes) * (cells_so_far + volume_up_to(point))) corners.push_back(grown);
    }
    corners.push_back(point);
    return corners;
}

DenseView Grid::view(const void* cells, std::int64_t cell_bytes, std::int64_t count) const {
    DenseView view{.cells = const_cast<void*>(cells), .cell_bytes = cell_bytes};
    std::int64_t stride = 1;
    for (std::size_t axis = axes; axis-- > 0; stride *= extent(axis)) {
        view.extent[axis] = axis == 0 ? count / stride : extent(axis);
        view.stride[axis] = stride;
    }
    return view;
}

}  // namespace grundy::grids
