#pragma once

// The words that cannot be names.

#include <algorithm>
#include <array>
#include <string_view>

namespace grundy {

inline constexpr auto kReservedWords = std::to_array<std::string_view>(
    {"and", "assert", "break", "by",   "continue", "else", "false", "fn",     "for",  "game", "global",
     "if",  "import", "in",    "memo", "none",     "not",  "or",    "return", "true", "while"});

/// Reserved only inside a game's braces.
inline constexpr auto kRuleWords =
    std::to_array<std::string_view>({"as", "draw", "end", "from", "gain", "leave", "lose", "move", "multiply", "self",
                                     "split", "take", "then", "unequal", "win"});

inline bool is_reserved_word(std::string_view word) {
    return std::find(kReservedWords.begin(), kReservedWords.end(), word) != kReservedWords.end();
}

inline bool is_rule_word(std::string_view word) {
    return std::find(kRuleWords.begin(), kRuleWords.end(), word) != kRuleWords.end();
}

}  // namespace grundy
