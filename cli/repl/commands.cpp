#include "cli/repl/commands.h"

#include <fmt/core.h>

#include <chrono>
#include <cstdlib>

#include "base/suggest.h"
#include "cli/help/pages.h"
#include "cli/repl/entry_reader.h"
#include "lang/advice.h"
#include "lang/syntax/syntax_error.h"

namespace grundy::cli {
namespace {

constexpr std::string_view kTour =
    R"(State a game's rules, then ask about its positions. Expressions are Python's.

  game Cards(n) { take 1..3 }        take 1, 2 or 3 from a pile of n
  outcome(Cards(23))                 N: the player to move wins; P: loses
  winning_moves(Cards(23) + Nim(5))  positions add; sg(p) is the SG value
  table(Cards, 0..20)                see the pattern; plot(...) draws it
  period(Cards); guess(Cards)        find it, and prove it
  play(Cards(23))                    play against perfect play

`_` is the last value. Tab completes, Up and Ctrl-R recall, and Ctrl-C stops.

)";

void help(Workspace& workspace, std::string_view query);

void list(Workspace& workspace, std::string_view wanted) {
    const std::vector<std::string> names = wanted.empty() ? workspace.names() : std::vector{std::string(wanted)};
    for (const std::string& name : names) {
        const std::string text = workspace.describe(name);
        if (text.empty()) {
            const std::string nearest = did_you_mean(name, workspace.names());
            throw Error(Failure::Script, fmt::format("`{}` has not been defined here", name),
                        nearest.empty() ? "`:help NAME` describes the library's names" : nearest);
        }
        workspace.console().print(text + "\n");
    }
}

void load(Workspace& workspace, std::string_view argument) {
    std::vector<std::string> assignments;
    for (std::size_t space = 0; (space = argument.rfind(' ')) != std::string_view::npos;) {
        const std::string_view word = argument.substr(space + 1);
        if (!word.substr(syntax::first_token(word).size()).starts_with('=')) break;
        assignments.emplace(assignments.begin(), word);
        argument = trimmed(argument.substr(0, space));
    }
    workspace.load(path_from(argument), assignments);
}

void time_code(Workspace& workspace, std::string_view code) {
    const auto start = std::chrono::steady_clock::now();
    workspace.evaluate(std::string(code));
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    workspace.console().print(seconds < 1 ? fmt::format("# {:.2f} ms\n", 1000 * seconds)
                                          : fmt::format("# {:.2f} s\n", seconds));
}

struct ReplCommand {
    std::string_view name;
    std::string_view argument;  // In square brackets if it may be left out.
    std::string_view summary;
    void (*perform)(Workspace&, std::string_view argument);
};

constexpr ReplCommand kCommands[] = {
    {":help", "[WORD]", "describes a name, or searches; `:help library` lists all", help},
    {":list", "[NAME]", "shows your definitions and variables", list},
    {":load", "FILE", "runs a script here; name=value after it sets a param", load},
    {":reload", "", "loads the last file again", [](Workspace& workspace, std::string_view) { workspace.reload(); }},
    {":save", "FILE", "writes what was entered as a script",
     [](Workspace& workspace, std::string_view file) { workspace.save(path_from(file), false); }},
    {":save!", "FILE", "the same, even if something is lost",
     [](Workspace& workspace, std::string_view file) { workspace.save(path_from(file), true); }},
    {":time", "CODE", "runs the code, and says how long it took", time_code},
    {":reference", "", "prints the library reference as Markdown",
     [](Workspace& workspace, std::string_view) { workspace.console().print(reference_page()); }},
    {":reset", "", "forgets all definitions and variables",
     [](Workspace& workspace, std::string_view) { workspace.reset(); }},
    {":quit", "", "leaves, as Ctrl-D does", [](Workspace&, std::string_view) { throw ExitRequest{kDone}; }},
};

std::string usage_of(const ReplCommand& command) {
    return fmt::format("  {:<14}{}\n", fmt::format("{} {}", command.name, command.argument), command.summary);
}

// A command may be shortened to any start that no earlier one has: `:q`, `:h`.
const ReplCommand& find_command(std::string_view name) {
    for (const ReplCommand& command : kCommands) {
        if (command.name.starts_with(name)) return command;
    }
    const std::string nearest = did_you_mean(name, command_names());
    throw Error(Failure::Script, fmt::format("there is no command `{}`", name),
                nearest.empty() ? "`:help` lists the commands" : nearest);
}

void help(Workspace& workspace, std::string_view query) {
    Console& console = workspace.console();
    if (query.empty()) {
        console.print(kTour);
        for (const ReplCommand& command : kCommands) console.print(usage_of(command));
    } else if (query.starts_with(':')) {
        console.print(usage_of(find_command(query)));
    } else {
        const std::string own = workspace.describe(std::string(query));
        console.print(own.empty() ? help_page(query, console.out.width()) : own + "\n");
    }
}

void perform_command(Workspace& workspace, std::string_view line) {
    const std::string_view name = line.substr(0, line.find_first_of(" \t"));
    const std::string_view argument = trimmed(line.substr(name.size()));
    const ReplCommand& command = find_command(name);
    const bool fits = command.argument.starts_with('[') || command.argument.empty() == argument.empty();
    if (!fits) {
        throw Error(Failure::Script, argument.empty() ? fmt::format("write `{} {}`", command.name, command.argument)
                                                      : fmt::format("`{}` takes nothing after it", command.name));
    }
    command.perform(workspace, argument);
}

// What people try first, coming from other REPLs; empty if the line is code.
std::string command_meant_by(const Workspace& workspace, std::string_view line) {
    const std::string word(syntax::first_token(line));
    const std::string_view rest = line.substr(word.size());
    if (rest == "?") return ":help " + word;
    if (word == "?") return fmt::format(":help {}", rest);
    if (!is_among(word, "help quit exit") || !workspace.describe(word).empty()) return {};
    if (word != "help") return rest.empty() || rest == "()" ? ":quit" : "";
    if (rest.starts_with('(') && rest.ends_with(')')) return fmt::format(":help {}", rest.substr(1, rest.size() - 2));
    return rest.find_first_of("=([") == std::string_view::npos ? fmt::format(":help {}", rest) : "";
}

}  // namespace

void perform_entry(Workspace& workspace, const std::string& entry) {
    const std::string_view line = trimmed(entry);
    const std::string command = is_command(line) ? std::string(line) : command_meant_by(workspace, line);
    command.empty() ? workspace.evaluate(entry) : perform_command(workspace, command);
}

std::vector<std::string> command_names() {
    std::vector<std::string> names;
    for (const ReplCommand& command : kCommands) {
        if (!command.name.ends_with('!')) names.emplace_back(command.name);
    }
    return names;
}

std::string path_from(std::string_view argument) {
    const bool is_quoted =
        argument.size() > 1 && argument.front() == argument.back() && is_among(argument.substr(0, 1), "\" '");
    if (is_quoted) argument = argument.substr(1, argument.size() - 2);
    const char* home = std::getenv("HOME");
    return argument.starts_with("~/") && home != nullptr ? home + std::string(argument.substr(1))
                                                         : std::string(argument);
}

}  // namespace grundy::cli
