#pragma once

#include <string>
#include <vector>

#include "stdlib/pictures/palette.h"

namespace grundy::pictures {

/// From the top left corner.
struct Point {
    double x, y;
};

/// An image in memory, white at first.
class Raster {
public:
    Raster(int width, int height)
        : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height, kPaper) {}

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] Color at(int x, int y) const { return pixels_[y * width_ + x]; }

    /// What falls outside is left out.
    void paint(int x, int y, Color color, double opacity = 1);
    /// With a smooth edge.
    void paint_disc(Point center, double radius, Color color);
    /// Stretched without blurring.
    [[nodiscard]] Raster resized(int width, int height) const;

    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    int width_;
    int height_;
    std::vector<Color> pixels_;
};

}  // namespace grundy::pictures
