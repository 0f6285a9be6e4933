#include "stdlib/explore/terminal.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace grundy::explore {

std::string Terminal::as_losing(std::string_view text) const {
    return has_color ? fmt::format("\x1b[1;38;5;202m{}\x1b[0m", text) : std::string(text);
}

std::string right_aligned(std::string_view text, std::size_t width) {
    return std::string(width - std::min(width, display_width(text)), ' ').append(text);
}

void end_line(std::string& text) {
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
}

std::string wrapped(std::string_view sentence, std::size_t width) {
    std::string text;
    for (std::size_t column = 0; !sentence.empty();) {
        const std::string_view word = take_until(sentence, " ");
        if (column > 0 && column + display_width(word) > width) {
            end_line(text);
            column = 0;
        }
        text.append(word) += ' ';
        column += display_width(word) + 1;
    }
    end_line(text);
    return text;
}

}  // namespace grundy::explore
