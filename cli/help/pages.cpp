#include "cli/help/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/suggest.h"
#include "base/text.h"
#include "cli/help/manual.h"
#include "stdlib/explore/terminal.h"

namespace grundy::cli {
namespace {

// More matches than this are listed by name alone.
constexpr std::size_t kMostDescribedMatches = 10;

std::string with_prefix(std::string_view text, std::string_view prefix) {
    std::string lines;
    while (!text.empty()) {
        const std::string_view line = take_until(text, "\n");
        lines += fmt::format("{}{}\n", line.empty() ? "" : prefix, line);
    }
    return lines;
}

std::string example_session(const HelpEntry& entry) {
    return with_prefix(entry.example, kPrompt) + with_prefix(entry.example_input, "(input) ") +
           with_prefix(entry.example_output, "");
}

std::string_view first_name(const HelpEntry& entry) {
    return std::string_view(entry.names).substr(0, entry.names.find(' '));
}

std::string entry_text(const HelpEntry& entry, std::size_t width) {
    std::string text = entry.signature + "\n" + wrapped(entry.summary, width);
    if (!entry.rules.empty()) text += "\n" + with_prefix(entry.rules, "  ");
    return entry.example.empty() ? text : text + "\n" + with_prefix(example_session(entry), "  ");
}

std::string names_text(const std::vector<const HelpEntry*>& entries, std::size_t width) {
    std::string names;
    for (const HelpEntry* entry : entries) names += fmt::format("{} ", first_name(*entry));
    return wrapped(names, width);
}

std::string matches_text(const std::vector<const HelpEntry*>& matches, std::size_t width) {
    if (matches.size() > kMostDescribedMatches) return names_text(matches, width);
    std::string text;
    for (const HelpEntry* entry : matches) text += entry->signature + "\n" + wrapped(entry->summary, width);
    return text;
}

std::string index_text(std::size_t width) {
    std::string text;
    for (const HelpSection& section : manual()) {
        std::vector<const HelpEntry*> entries;
        for (const HelpEntry& entry : section.entries) entries.push_back(&entry);
        text += section.title + "\n" + names_text(entries, width);
    }
    return text;
}

std::string markdown_link(const std::string& title) {
    std::string anchor;
    for (const char c : title) {
        if (c != ',') anchor += c == ' ' ? '-' : static_cast<char>(std::tolower(c));
    }
    return fmt::format("[{}](#{})", title, anchor);
}

std::string entry_markdown(const HelpEntry& entry) {
    std::string text = fmt::format("\n### `{}`\n\n{}\n", entry.signature, entry.summary);
    if (!entry.rules.empty()) text += fmt::format("\n```\n{}```\n", with_prefix(entry.rules, ""));
    return entry.example.empty() ? text : fmt::format("{}\n```\n{}```\n", text, example_session(entry));
}

}  // namespace

std::string wrapped(std::string_view text, std::size_t width) {
    return with_prefix(explore::wrapped(text, std::max<std::size_t>(width, 4) - 3), "  ");
}

std::string help_page(std::string_view query, std::size_t width) {
    if (query == "library") return index_text(width);
    const HelpEntry* entry = find_entry(query);
    std::vector<const HelpEntry*> matches = search_manual(query);
    std::erase(matches, entry);
    if (entry != nullptr) {
        // A word as common as `in` would list half the library.
        const bool has_related = !matches.empty() && matches.size() <= 2 * kMostDescribedMatches && query.size() > 2;
        return entry_text(*entry, width) + (has_related ? "\nSee also\n" + names_text(matches, width) : "");
    }
    if (!matches.empty()) return matches_text(matches, width);
    const std::string nearest = did_you_mean(query, manual_names());
    return fmt::format("Nothing mentions `{}`; {}\n", printable(query),
                       nearest.empty() ? "`:help library` lists every name." : nearest);
}

std::string reference_page() {
    std::string text =
        "# Library reference\n\n"
        "Every word, game and function that a script has without an import. In the REPL, `:help NAME` shows the same "
        "text.\n"
        "In a signature, `*items` stands for any number of arguments, and `name?` for one that may be left out.\n\n"
        "<!-- Made by: echo :reference | build/grundy > docs/library.md -->\n\n";
    for (const HelpSection& section : manual()) text += fmt::format("- {}\n", markdown_link(section.title));
    for (const HelpSection& section : manual()) {
        text += fmt::format("\n## {}\n", section.title);
        for (const HelpEntry& entry : section.entries) text += entry_markdown(entry);
    }
    return text;
}

}  // namespace grundy::cli
