#include "cli/help/manual.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "lang/advice.h"
#include "stdlib/library.h"

namespace grundy::cli {
namespace {

HelpEntry entry_of(const Builtin& builtin) {
    const std::string name(builtin.name);
    return {name,
            builtin.is_constant ? name : name + "(" + std::string(builtin.parameters) + ")",
            std::string(builtin.summary),
            std::string(builtin.example),
            std::string(builtin.example_output),
            std::string(builtin.example_input)};
}

std::vector<HelpSection> gather_sections() {
    std::vector<HelpSection> sections = {rule_words(), keywords(), {"Games", {}}};
    for (const LibraryGame& game : library_games()) {
        sections.back().entries.push_back(
            {game.name, game.heading, game.summary, game.example, game.example_output, {}, game.rules});
    }
    for (const Topic& topic : library_topics()) {
        if (sections.back().title != topic.title) sections.push_back({std::string(topic.title), {}});
        for (const Builtin& builtin : topic.builtins) sections.back().entries.push_back(entry_of(builtin));
    }
    return sections;
}

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    for (std::size_t begin = 0; (begin = text.find_first_not_of(separators, begin)) != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        pieces.emplace_back(text.substr(begin, end - begin));
        begin = end;
    }
    return pieces;
}

// In lower case and without accents, so that "Misère" finds `misere`.
std::string folded(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const Character character = first_character(text);
        std::array<utf8proc_int32_t, 4> pieces{};
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character.code), pieces.data(), pieces.size(),
                                UTF8PROC_DECOMPOSE, nullptr);
        append_utf8(plain, utf8proc_tolower(pieces[0]));
        text.remove_prefix(character.size);
    }
    return plain;
}

// A long word also finds its other forms ("multiply", "multiplies"), and any word finds its abbreviation in a name.
bool matches_word(const HelpEntry& entry, std::string_view word) {
    constexpr std::size_t kShortestStem = 5;
    const std::string_view stem =
        word.size() > kShortestStem ? word.substr(0, std::max(kShortestStem, word.size() - 2)) : word;
    for (const std::string& part : split_at(folded(entry.names), " _")) {
        if (part.size() >= 3 && entry.names.find('_') != std::string::npos && word.starts_with(part)) return true;
    }
    const std::vector<std::string> words = split_at(folded(entry.names + " " + entry.summary), " _`(),.;:-");
    return std::any_of(words.begin(), words.end(), [&](const std::string& one) { return one.starts_with(stem); });
}

}  // namespace

const std::vector<HelpSection>& manual() {
    static const std::vector<HelpSection> sections = gather_sections();
    return sections;
}

std::vector<std::string> manual_names() {
    std::string names;
    for (const HelpSection& section : manual()) {
        for (const HelpEntry& entry : section.entries) names += entry.names + " ";
    }
    return split_at(names, " ");
}

const HelpEntry* find_entry(std::string_view name) {
    for (const HelpSection& section : manual()) {
        for (const HelpEntry& entry : section.entries) {
            if (is_among(name, entry.names)) return &entry;
        }
    }
    return nullptr;
}

std::vector<const HelpEntry*> search_manual(std::string_view query) {
    const std::vector<std::string> words = split_at(folded(query), " _-");
    std::vector<const HelpEntry*> found;
    for (const HelpSection& section : manual()) {
        for (const HelpEntry& entry : section.entries) {
            const auto matches = [&](const std::string& word) { return matches_word(entry, word); };
            if (!words.empty() && std::all_of(words.begin(), words.end(), matches)) found.push_back(&entry);
        }
    }
    return found;
}

}  // namespace grundy::cli
