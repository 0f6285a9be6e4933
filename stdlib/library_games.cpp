#include <string_view>

#include "base/text.h"
#include "stdlib/games.h"
#include "stdlib/library.h"
#include "stdlib/theorems/theorems.h"

namespace grundy {
namespace {

LibraryGame describe_game(std::string_view comment, std::string_view definition) {
    LibraryGame game;
    for (std::string_view summary = take_until(comment, "\n# Example: "); !summary.empty();) {
        if (!game.summary.empty()) game.summary += ' ';
        game.summary += take_until(summary, "\n").substr(2);
    }
    game.example = take_until(comment, " #> ");
    game.example_output = take_until(comment, kTheoremMark);
    game.heading = definition.substr(0, definition.find(" {"));
    game.name = definition.substr(0, definition.find('('));
    game.rules = "game " + std::string(definition.substr(0, definition.rfind('}') + 1));
    return game;
}

}  // namespace

std::vector<LibraryGame> library_games() {
    std::vector<LibraryGame> games;
    for (std::string_view source = games_source(); !source.empty();) {
        std::string_view paragraph = take_until(source, "\n\n");
        const std::string_view comment = take_until(paragraph, "\ngame ");
        if (!paragraph.empty()) games.push_back(describe_game(comment, paragraph));
    }
    return games;
}

}  // namespace grundy
