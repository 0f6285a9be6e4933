#pragma once

#include <string>
#include <string_view>

namespace grundy {

bool is_valid_utf8(std::string_view text);
/// Whether a character separates words, as the no-break and ideographic spaces also do.
bool is_space(char32_t code);
/// Without such characters at either end.
std::string_view trimmed(std::string_view text);
/// As text.find(part, from), but in time linear in the text, whatever the two hold.
std::size_t find_text(std::string_view text, std::string_view part, std::size_t from = 0);
/// A user's text for a message: in backquotes, safe for a terminal, and cut if it is long.
std::string in_backquotes(std::string_view text);
/// Of a path: in lower case, without its dot; empty if there is none.
std::string extension_of(const std::string& path);

}  // namespace grundy
