#include <cmath>

#include "runtime/value/budget.h"
#include "stdlib/pictures/canvas.h"
#include "stdlib/pictures/font.h"

namespace grundy::pictures {
namespace {

int to_pixel(double units) { return static_cast<int>(std::lround(units * kSharpness)); }

class PngCanvas : public Canvas {
public:
    PngCanvas(int width, int height) : raster_(width * kSharpness, height * kSharpness) {}

    void fill(const Box& box, Color color) override {
        for (int y = to_pixel(box.top); y < to_pixel(box.bottom()); ++y) {
            for (int x = to_pixel(box.left); x < to_pixel(box.right()); ++x) raster_.paint(x, y, color);
        }
    }

    void dots(const std::vector<Point>& centers, double radius, Color color) override {
        for (const Point center : centers) {
            poll_budget();
            raster_.paint_disc({center.x * kSharpness, center.y * kSharpness}, radius * kSharpness, color);
        }
    }

    void image(const Box& box, const Raster& raster) override {
        const int left = to_pixel(box.left);
        const int top = to_pixel(box.top);
        const Raster fitted = raster.resized(to_pixel(box.right()) - left, to_pixel(box.bottom()) - top);
        for (int y = 0; y < fitted.height(); ++y) {
            for (int x = 0; x < fitted.width(); ++x) raster_.paint(left + x, top + y, fitted.at(x, y));
        }
    }

    void text(Point at, std::string_view text, const TextStyle& style) override {
        const double share = style.anchor == Anchor::Start ? 0 : style.anchor == Anchor::Middle ? 0.5 : 1;
        const double lead = share * text_width(text, style.size);
        const Point start = style.runs_upward ? Point{at.x, at.y + lead} : Point{at.x - lead, at.y};
        paint_text(raster_, {start.x * kSharpness, start.y * kSharpness}, text, style.size * kSharpness, style.color,
                   style.runs_upward);
    }

    [[nodiscard]] std::string file_contents() const override { return raster_.png(); }

private:
    Raster raster_;
};

}  // namespace

std::unique_ptr<Canvas> make_png_canvas(int width, int height) { return std::make_unique<PngCanvas>(width, height); }

}  // namespace grundy::pictures
