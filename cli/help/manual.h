#pragma once

// The one list from which `:help`, completion and docs/library.md are made.

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace grundy::cli {

struct HelpEntry {
    std::string names;  // Those that find it, with spaces between them.
    std::string signature;
    std::string summary;
    std::string example;  // Code, and what `grundy -e` prints for it.
    std::string example_output;
    std::string example_input = {};
    std::string rules = {};  // Of a library game.
};

struct HelpSection {
    std::string title;
    std::vector<HelpEntry> entries;
};

/// The language's words, the library's games, and its functions.
const std::vector<HelpSection>& manual();

/// Every name that has an entry.
std::vector<std::string> manual_names();

const HelpEntry* find_entry(std::string_view name);

/// The entries whose name or summary holds each word of the query, or a form of it.
std::vector<const HelpEntry*> search_manual(std::string_view query);

// Help on the words of the language itself.

HelpSection rule_words();
HelpSection keywords();

}  // namespace grundy::cli
