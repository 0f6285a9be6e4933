#include "cli/repl/completion.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "base/text.h"
#include "cli/help/manual.h"
#include "cli/repl/commands.h"
#include "lang/advice.h"

namespace grundy::cli {
namespace {

Completion choose(std::string_view start, std::vector<std::string> names) {
    std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    if (names.empty()) return {};
    const std::string& first = names.front();
    auto end = std::mismatch(first.begin(), first.end(), names.back().begin(), names.back().end()).first;
    while (end != first.end() && end > first.begin() + start.size() && !starts_character(*end)) --end;
    return {std::string(first.begin() + start.size(), end), std::move(names), std::string(start)};
}

Completion complete_path(std::string_view path) {
    const std::size_t name_start = path.rfind('/') + 1;
    const std::string folder = name_start == 0 ? "." : path_from(path.substr(0, name_start));
    const bool wants_hidden = path.substr(name_start).starts_with('.');
    std::vector<std::string> names;
    std::error_code problem;
    for (std::filesystem::directory_iterator file(folder, problem), end; !problem && file != end;
         file.increment(problem)) {
        std::error_code ignored;
        const std::string name = file->path().filename();
        if (wants_hidden || !name.starts_with('.')) names.push_back(file->is_directory(ignored) ? name + "/" : name);
    }
    return choose(path.substr(name_start), std::move(names));
}

std::string_view last_word(std::string_view text) {
    const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; };
    return {std::find_if_not(text.rbegin(), text.rend(), is_in_word).base(), text.end()};
}

}  // namespace

Completion complete(std::string_view before, const std::vector<std::string>& own_names) {
    const std::size_t space = before.find(' ');
    if (before.starts_with(':') && space == std::string_view::npos) return choose(before, command_names());
    if (is_among(before.substr(0, space), ":load :save :save!")) return complete_path(before.substr(space + 1));
    const std::string_view word = last_word(before);
    if (word.empty()) return {std::string(kIndentWidth, ' '), {}};
    std::vector<std::string> names = manual_names();
    names.insert(names.end(), own_names.begin(), own_names.end());
    return choose(word, std::move(names));
}

}  // namespace grundy::cli
