// Plots made of characters.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "stdlib/pictures/palette.h"
#include "stdlib/pictures/plot.h"

namespace grundy::pictures {
namespace {

constexpr std::size_t kTallestScatter = 16;
constexpr std::size_t kTallestHeatMap = 32;
constexpr std::size_t kWidestPlot = 160;
constexpr std::string_view kLosingSign = "●";
constexpr std::array<std::string_view, 5> kShadeSigns = {"·", "░", "▒", "▓", "█"};

/// The data area: its lines from the bottom up, each `width` columns wide.
struct Field {
    std::vector<std::string> lines;
    std::size_t width = 0;
};

std::size_t slot_of(double place, std::size_t slots) {
    return std::min(slots - 1, static_cast<std::size_t>(place * static_cast<double>(slots)));
}

/// The bit of a Braille character for a dot in its 2 by 4 grid, counted from the bottom left.
unsigned braille_bit(std::size_t across, std::size_t up) {
    constexpr std::array<std::array<unsigned, 4>, 2> kBits{{{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}}};
    return kBits[across][up];
}

Field scatter_field(const Chart& chart, std::size_t room, std::size_t height, const explore::Terminal& terminal) {
    constexpr unsigned kLosingBit = 0x100;
    constexpr char32_t kBlankBraille = 0x2800;
    const std::vector<Value>& cells = chart.survey.cells;
    const bool are_points = chart.survey.dimensions.front().is_measured;
    const std::size_t width =
        cells.size() <= room && !are_points ? cells.size() * std::min<std::size_t>(3, room / cells.size()) : room;
    // With a line for each value and a column for each position, or with few points, a dot takes a whole character.
    const bool is_roomy = cells.size() <= width && (are_points || chart.scale.levels() == height);
    std::vector<unsigned> bits(width * height);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        poll_budget();
        if (cells[i].is_none()) continue;
        const std::size_t x = slot_of(chart.place_across(i), 2 * width);
        const std::size_t y = slot_of(chart.scale.place(cells[i]), 4 * height);
        const std::size_t up = chart.scale.levels() == height ? 2 : y % 4;
        bits[y / 4 * width + x / 2] |= chart.survey.is_losing(cells[i]) ? kLosingBit : braille_bit(x % 2, up);
    }
    Field field{std::vector<std::string>(height), width};
    for (std::size_t i = 0; i < bits.size(); ++i) {
        std::string& line = field.lines[i / width];
        if (bits[i] >= kLosingBit) {
            line += terminal.as_losing(kLosingSign);
        } else {
            append_utf8(line, bits[i] == 0 ? U' ' : is_roomy ? U'·' : kBlankBraille + bits[i]);
        }
    }
    return field;
}

/// In the nearest of a terminal's 6 by 6 by 6 colours.
std::string color_block(Color color) {
    const auto level = [](int channel) { return channel < 48 ? 0 : channel < 115 ? 1 : (channel - 35) / 40; };
    return fmt::format("\x1b[38;5;{}m█\x1b[0m",
                       16 + 36 * level(color.red) + 6 * level(color.green) + level(color.blue));
}

std::string shade_sign(double place, const explore::Terminal& terminal) {
    return terminal.has_color ? color_block(ramp(place)) : std::string(kShadeSigns[slot_of(place, kShadeSigns.size())]);
}

std::string sign_of(Mark mark, const explore::Terminal& terminal) {
    if (mark == Mark::Losing) return terminal.as_losing(kLosingSign);
    if (mark == Mark::WonByLeft || mark == Mark::WonByRight) return mark == Mark::WonByLeft ? "L" : "R";
    return mark == Mark::Absent ? " " : mark == Mark::Drawn ? "=" : "·";
}

/// For the cells that one character covers: the commonest mark among them. Rare P positions would vanish so, and
/// therefore one of them is enough.
std::string sign_for(const Chart& chart, CellRun across, CellRun up, const explore::Terminal& terminal) {
    std::array<std::size_t, kMarkCount> counts{};
    double sum = 0;
    for_each_cell(chart.survey, across, up, [&](const Value& cell) {
        ++counts[static_cast<int>(chart.mark_of(cell))];
        if (!cell.is_none()) sum += chart.scale.place(cell);
    });
    const std::size_t losing = counts[static_cast<int>(Mark::Losing)];
    const bool are_losses_rare = 20 * chart.count_of(Mark::Losing) < chart.survey.cells.size();
    const auto commonest = std::max_element(counts.begin(), counts.end());
    const auto mark = losing > 0 && are_losses_rare ? Mark::Losing : static_cast<Mark>(commonest - counts.begin());
    if (!chart.is_shaded(mark)) return sign_of(mark, terminal);
    return shade_sign(sum / static_cast<double>(*commonest + losing), terminal);
}

Field heat_field(const Chart& chart, std::size_t room, std::size_t height, const explore::Terminal& terminal) {
    const std::size_t columns = chart.survey.dimensions.front().size();
    const std::size_t rows = chart.survey.dimensions.back().size();
    // Characters are about twice as tall as they are wide.
    const std::size_t square = std::max(2 * height * columns / rows, std::min<std::size_t>(columns, 2 * height));
    const std::size_t width = 2 * columns <= std::min(room, square) ? 2 * columns : std::min({room, square, columns});
    Field field{std::vector<std::string>(height), width};
    for (std::size_t y = 0; y < height; ++y) {
        for (std::size_t x = 0; x < width; ++x) {
            const std::string sign = sign_for(chart, CellRun(x, width, columns), CellRun(y, height, rows), terminal);
            const bool is_second_half = width == 2 * columns && x % 2 == 1;
            const bool is_block = chart.has_shades() && sign != sign_of(Mark::Losing, terminal);
            field.lines[y] += is_second_half && !is_block ? " " : sign;
        }
    }
    return field;
}

/// The text beside each line, from the bottom up.
std::vector<std::string> line_labels(const Axis& axis, std::size_t height) {
    std::vector<std::string> labels(height);
    for (const Tick& tick : axis.ticks) labels[slot_of(tick.at, height)] = tick.text;
    return labels;
}

/// The bottom axis and the texts of its ticks. `margin` columns stand before the corner.
std::string bottom_axis(const Axis& axis, std::size_t margin, std::size_t width, const explore::Terminal& terminal) {
    std::vector<bool> has_tick(width);
    std::string texts;
    std::vector<Tick> ticks = axis.ticks;
    if (!ticks.empty() && ticks.front().at > ticks.back().at) std::reverse(ticks.begin(), ticks.end());
    for (const Tick& tick : ticks) {
        const std::size_t column = slot_of(std::max(0.0, tick.at - 1e-9), width);
        const std::size_t end = std::min(terminal.width, margin + 2 + column + display_width(tick.text) / 2);
        if (end <= display_width(texts) + display_width(tick.text)) continue;
        has_tick[column] = true;
        texts += explore::right_aligned(tick.text, end - display_width(texts));
    }
    std::string text = std::string(margin, ' ') + "└";
    for (const bool is_tick : has_tick) text += is_tick ? "┬" : "─";
    const std::size_t label_end = std::min(terminal.width, margin + 1 + (width + display_width(axis.label)) / 2);
    return fmt::format("{}\n{}\n{}\n", text, texts, explore::right_aligned(axis.label, label_end));
}

std::string legend_text(const Chart& chart, const explore::Terminal& terminal) {
    std::string text;
    for (const Mark mark : chart.legend()) {
        const std::string sign = !chart.is_heat_map() && mark != Mark::Losing ? "·" : sign_of(mark, terminal);
        text += mark == Mark::Absent ? fmt::format("blank: {}\n", chart.name_of(mark))
                                     : fmt::format("{} {}\n", sign, chart.name_of(mark));
    }
    if (!chart.has_shades()) return text;
    for (std::size_t i = 0; i < kShadeSigns.size(); ++i)
        text += shade_sign(cell_place(i, kShadeSigns.size()), terminal);
    return text + fmt::format(" {} from {}\n", chart.survey.quantity_name(), chart.scale.span_text());
}

}  // namespace

std::string plot_text(const Chart& chart, const explore::Terminal& terminal) {
    const Dimension& last = chart.survey.dimensions.back();
    const std::size_t height =
        chart.is_heat_map() ? std::min(kTallestHeatMap, last.size()) : std::min(kTallestScatter, chart.scale.levels());
    const int ticks = static_cast<int>(std::min<std::size_t>(height, 6));
    const Axis up = chart.is_heat_map() ? axis_along(last, ticks, SIZE_MAX) : chart.value_axis(ticks);
    const std::vector<std::string> labels = line_labels(up, height);
    std::size_t margin = 0;
    for (const std::string& label : labels) margin = std::max(margin, display_width(label) + 1);

    const std::size_t room = std::clamp(terminal.width, margin + 2, kWidestPlot) - margin - 1;
    const Field field = (chart.is_heat_map() ? heat_field : scatter_field)(chart, room, height, terminal);
    std::string text = explore::wrapped(chart.title, terminal.width) + explore::wrapped(up.label, terminal.width);
    for (std::size_t y = height; y-- > 0;) {
        text += fmt::format("{} {}{}", explore::right_aligned(labels[y], margin - 1), labels[y].empty() ? "│" : "┤",
                            field.lines[y]);
        explore::end_line(text);
    }
    text += bottom_axis(chart.axis_across(10, field.width), margin, field.width, terminal);
    text += legend_text(chart, terminal);
    const bool is_shrunk = chart.is_heat_map() && field.width * height < chart.survey.cells.size();
    return is_shrunk ? text + explore::wrapped("Each character stands for several positions.", terminal.width) : text;
}

}  // namespace grundy::pictures
