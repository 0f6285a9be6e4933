#pragma once

#include <string>
#include <string_view>

namespace grundy {

bool is_valid_utf8(std::string_view text);
/// Whether a character separates words, as the no-break and ideographic spaces also do.
bool is_space(char32_t code);
/// Without such characters at either end.
std::string_view trimmed(std::string_view text);
/// A user's text for a message: in backquotes, safe for a terminal, and cut if it is long.
std::string in_backquotes(std::string_view text);

}  // namespace grundy
