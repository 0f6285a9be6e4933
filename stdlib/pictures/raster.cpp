#include "stdlib/pictures/raster.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <cmath>

#include "runtime/value/fail.h"

namespace grundy::pictures {

void Raster::paint(int x, int y, Color color, double opacity) {
    if (x < 0 || x >= width_ || y < 0 || y >= height_ || opacity <= 0) return;
    pixels_[y * width_ + x] = opacity >= 1 ? color : mixed(at(x, y), color, opacity);
}

void Raster::paint_disc(Point center, double radius, Color color) {
    for (int y = std::floor(center.y - radius - 1); y <= center.y + radius; ++y) {
        for (int x = std::floor(center.x - radius - 1); x <= center.x + radius; ++x) {
            const double across = x + 0.5 - center.x;
            const double down = y + 0.5 - center.y;
            paint(x, y, color, radius + 0.5 - std::sqrt(across * across + down * down));
        }
    }
}

Raster Raster::resized(int width, int height) const {
    Raster result(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            result.paint(x, y, at((2 * x + 1) * width_ / (2 * width), (2 * y + 1) * height_ / (2 * height)));
        }
    }
    return result;
}

std::string Raster::png() const {
    static_assert(sizeof(Color) == 3, "libpng reads the pixels as they lie");
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) == 0) {
        fail(fmt::format("cannot make a PNG image: {}", image.message));
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace grundy::pictures
