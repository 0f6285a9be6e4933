#pragma once

// Text in DejaVu Sans, which is built into the program. A size is the height of the em square.

#include <string_view>

#include "stdlib/pictures/raster.h"

namespace grundy::pictures {

double text_width(std::string_view text, double size);
/// Any other character is drawn as a box.
bool font_covers(std::string_view text);

/// From `start` on the baseline, to the right or else upward.
void paint_text(Raster& raster, Point start, std::string_view text, double size, Color color, bool runs_upward);

}  // namespace grundy::pictures
