#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.h"

namespace grundy::cli {

/// The start of what a program read or wrote, as indented lines that are safe for a terminal. The last has no line end.
inline std::string excerpt_of(std::string_view bytes) {
    constexpr std::size_t kMostLines = 30, kLongestLine = 300;
    if (bytes.empty()) return "    (nothing)";
    std::string text;
    for (std::size_t lines = 0; !bytes.empty() && lines < kMostLines; ++lines) {
        std::string_view line = take_until(bytes, "\n");
        if (line.ends_with('\r')) line.remove_suffix(1);
        text.append(lines == 0 ? "    " : "\n    ").append(printable(line.substr(0, kLongestLine)));
        if (line.size() > kLongestLine) text += "...";
    }
    return bytes.empty() ? text : text + "\n    ...";
}

}  // namespace grundy::cli
