#pragma once

// The manual as text for a terminal, and as Markdown.

#include <string>
#include <string_view>

namespace grundy::cli {

constexpr std::string_view kPrompt = "grundy> ";
constexpr std::string_view kContinuationPrompt = "   ...> ";

/// What `:help QUERY` prints: the entry of that name, and others that mention it.
std::string help_page(std::string_view query, std::size_t width);

/// The text of docs/library.md.
std::string reference_page();

/// Words in lines of at most `width` columns, each indented by two.
std::string wrapped(std::string_view text, std::size_t width);

}  // namespace grundy::cli
