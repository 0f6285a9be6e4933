#pragma once

#include <span>
#include <string_view>

namespace grundy {

/// One row of a table of likely mistakes.
struct Advice {
    std::string_view words;  // Those that it applies to, with spaces between them.
    std::string_view text;
};

/// Whether `word` is one of the space-separated `words`.
inline bool is_among(std::string_view word, std::string_view words) {
    for (std::size_t end = 0; end != std::string_view::npos; words.remove_prefix(end + 1)) {
        end = words.find(' ');
        if (words.substr(0, end) == word) return true;
    }
    return false;
}

/// Empty if no row applies.
inline std::string_view find_advice(std::span<const Advice> table, std::string_view word) {
    for (const Advice& advice : table) {
        if (is_among(word, advice.words)) return advice.text;
    }
    return {};
}

}  // namespace grundy
