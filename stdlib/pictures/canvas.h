#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "stdlib/pictures/raster.h"

namespace grundy::pictures {

/// Pixels to a unit of a canvas, wherever it is made of pixels.
inline constexpr int kSharpness = 2;

struct Box {
    [[nodiscard]] double right() const { return left + width; }
    [[nodiscard]] double bottom() const { return top + height; }
    /// The point so far across and so far up, each from 0 to 1.
    [[nodiscard]] Point at(double across, double up) const { return {left + across * width, bottom() - up * height}; }

    double left, top, width, height;
};

enum class Anchor : std::uint8_t { Start, Middle, End };

struct TextStyle {
    double size;
    Anchor anchor = Anchor::Middle;
    Color color = kInk;
    bool runs_upward = false;
};

/// A white sheet that becomes a file.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual void fill(const Box& box, Color color) = 0;
    virtual void dots(const std::vector<Point>& centers, double radius, Color color) = 0;
    /// Stretched over the box, without blurring.
    virtual void image(const Box& box, const Raster& raster) = 0;
    /// One printable line; `at` is on its baseline.
    virtual void text(Point at, std::string_view text, const TextStyle& style) = 0;

    [[nodiscard]] virtual std::string file_contents() const = 0;
};

std::unique_ptr<Canvas> make_svg_canvas(int width, int height);
std::unique_ptr<Canvas> make_png_canvas(int width, int height);

}  // namespace grundy::pictures
