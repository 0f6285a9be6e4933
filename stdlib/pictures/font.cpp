#include "stdlib/pictures/font.h"

#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <cmath>
#include <vector>

#include "lang/text.h"

asm(".pushsection .rodata\n"
    ".globl grundy_font_file\n"
    "grundy_font_file: .incbin \"" GRUNDY_FONT
    "\"\n"
    ".popsection");
extern "C" const unsigned char grundy_font_file[];

namespace grundy::pictures {
namespace {

const stbtt_fontinfo& font() {
    static const stbtt_fontinfo parsed = [] {
        stbtt_fontinfo info{};
        stbtt_InitFont(&info, grundy_font_file, 0);
        return info;
    }();
    return parsed;
}

/// Calls `visit(glyph, offset)` on each glyph, and returns the width of them all.
template <class Visit>
double lay_out(std::string_view text, float scale, Visit visit) {
    double offset = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        const int glyph = stbtt_FindGlyphIndex(&font(), static_cast<int>(character.code));
        visit(glyph, offset);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font(), glyph, &advance, nullptr);
        offset += advance * static_cast<double>(scale);
        text.remove_prefix(character.size);
    }
    return offset;
}

float scale_for(double size) { return stbtt_ScaleForMappingEmToPixels(&font(), static_cast<float>(size)); }

}  // namespace

double text_width(std::string_view text, double size) {
    return lay_out(text, scale_for(size), [](int /*glyph*/, double /*offset*/) {});
}

bool font_covers(std::string_view text) {
    bool covers = true;
    lay_out(text, 1, [&](int glyph, double /*offset*/) { covers = covers && glyph != 0; });
    return covers;
}

void paint_text(Raster& raster, Point start, std::string_view text, double size, Color color, bool runs_upward) {
    const float scale = scale_for(size);
    const int start_x = std::lround(start.x);
    const int start_y = std::lround(start.y);
    lay_out(text, scale, [&](int glyph, double offset) {
        const auto shift = static_cast<float>(offset - std::floor(offset));
        int left = 0, top = 0, right = 0, bottom = 0;
        stbtt_GetGlyphBitmapBoxSubpixel(&font(), glyph, scale, scale, shift, 0, &left, &top, &right, &bottom);
        const int width = right - left;
        std::vector<unsigned char> ink(static_cast<std::size_t>(width) * (bottom - top));
        stbtt_MakeGlyphBitmapSubpixel(&font(), ink.data(), width, bottom - top, width, scale, scale, shift, 0, glyph);
        for (int i = 0; i < static_cast<int>(ink.size()); ++i) {
            const int along = static_cast<int>(offset) + left + i % width;
            const int below = top + i / width;
            raster.paint(start_x + (runs_upward ? below : along), start_y + (runs_upward ? -along : below), color,
                         ink[i] / 255.0);
        }
    });
}

}  // namespace grundy::pictures
