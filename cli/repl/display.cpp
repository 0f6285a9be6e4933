#include "cli/repl/display.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/allowance.h"
#include "base/diagnostic.h"
#include "base/text.h"
#include "runtime/interpreter/console.h"
#include "runtime/solve/solver.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/collections/string_object.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "stdlib/explore/terminal.h"

namespace grundy::cli {
namespace {

constexpr std::size_t kLongestShown = 2000;
constexpr std::size_t kTailItems = 3;
// What "cheap" means: this many moves searched, and about a third of a second in all.
constexpr std::int64_t kCheapMoves = 3'000'000;
constexpr double kCheapSeconds = 0.3;

constexpr std::string_view kOutcomeWords[] = {"P: the player to move loses", "N: the player to move wins", "D: a draw"};

// Nothing if the question is costly or has no answer here; only Ctrl-C and the time limit get through.
std::string if_cheap(Solver& solver, const std::function<std::string()>& ask) {
    std::string answer;
    try_within({.seconds = kCheapSeconds}, OnError::GiveUp,
               [&] { solver.within_effort(kCheapMoves, [&] { answer = ask(); }); });
    return answer;
}

std::string facts_about_partizan(const Value& position, Solver& solver) {
    const std::string outcome = if_cheap(solver, [&] {
        const char letter = solver.outcome_class(position);
        const char* const winner = letter == 'L'   ? "Left"
                                   : letter == 'R' ? "Right"
                                   : letter == 'N' ? "the first player"
                                                   : "the second player";
        return fmt::format("{}: {} wins", letter, winner);
    });
    const auto value = [&] { return "; value " + brief(to_value(solver.forms(), solver.value(position))); };
    return outcome.empty() ? outcome : outcome + if_cheap(solver, value);
}

std::string facts_about(const Value& position, Solver& solver) {
    if (!position.is<ToMove>() && is_partizan(position)) return facts_about_partizan(position, solver);
    const std::string outcome =
        if_cheap(solver, [&] { return std::string(kOutcomeWords[static_cast<int>(solver.outcome(position))]); });
    if (outcome.empty()) return if_cheap(solver, [&] { return "score " + brief(solver.score(position)); });
    return outcome + if_cheap(solver, [&] { return "; sg " + brief(solver.sg(position).value()); });
}

std::string abridged_string(const Value& string) {
    const std::string_view text = string_text(string);
    const std::size_t end = skip_characters(text, 0, kLongestShown);
    return end == text.size() ? std::string(text) : std::string(text.substr(0, end)) + "...";
}

// Whole items from both ends.
std::string abridged_items(Values items, std::string_view brackets) {
    constexpr std::size_t kHeadWidth = 400, kItemWidth = 200;
    const std::size_t tail = items.size() - kTailItems;
    std::string text(1, brackets.front());
    std::size_t at = 0;
    for (; at < tail && text.size() < kHeadWidth; ++at) text += brief(items[at], kItemWidth) + ", ";
    if (at < tail) text += "..., ";
    for (at = tail; at < items.size(); ++at) text += brief(items[at], kItemWidth) + (at + 1 < items.size() ? ", " : "");
    return text + brackets.back();
}

struct Shown {
    std::string text;
    bool is_whole;
};

Shown shortened(const Value& value) {
    if (value.kind() == Kind::String) {
        std::string text = abridged_string(value);
        const bool is_whole = text == string_text(value);
        return {std::move(text), is_whole};
    }
    std::string text = brief(value, kLongestShown);
    const bool is_cut = character_count(text) == kLongestShown && text.ends_with("...");
    if (!is_cut) return {text, text.find(" digits>") == std::string::npos};
    const bool is_list = value.is<List>();
    const Values items = is_list ? value.as<List>().items() : value.kind() == Kind::Set ? set_members(value) : Values();
    return {items.size() > kTailItems ? abridged_items(items, is_list ? "[]" : "{}") : std::move(text), false};
}

bool has_length(const Value& value) {
    return value.kind() == Kind::List || value.kind() == Kind::Set || value.kind() == Kind::Map;
}

// Whether it is what `guess`, `prove` and `check` give.
bool is_report(const Value& value) {
    const auto has = [&](const char* key) { return map_find(value, make_string(key)) != nullptr; };
    return value.kind() == Kind::Map && has("status") && has("formula") && has("counterexample") && has("detail");
}

std::string broken_at_clauses(std::string_view detail, std::size_t width) {
    std::string lines;
    while (!detail.empty()) lines += explore::wrapped(take_until(detail, "; "), width);
    return lines;
}

// A line for each field that has a value, the verdict first, and a line for each clause of the detail.
std::string report_lines(const Value& report, std::size_t width) {
    constexpr std::size_t kMargin = 16;
    std::vector<Value> keys = {make_string("status"), make_string("formula"), make_string("counterexample"),
                               make_string("detail")};
    for (const Value& key : map_keys(report)) {
        if (std::ranges::none_of(keys, [&](const Value& known) { return equal(known, key); })) keys.push_back(key);
    }
    std::string lines;
    for (const Value& key : keys) {
        const Value field = index(report, key);
        if (field.is_none()) continue;
        std::string name = to_text(key);
        const std::string text = name == "detail"
                                     ? broken_at_clauses(shortened(field).text, std::max(width, 2 * kMargin) - kMargin)
                                     : shortened(field).text;
        for (std::string_view rest = text; !rest.empty(); name.clear()) {
            lines += fmt::format("{}{:{}} {}", lines.empty() ? "" : "\n", name, kMargin - 1, take_until(rest, "\n"));
        }
    }
    return lines;
}

}  // namespace

std::string display_text(const Value& value, Context& context) {
    if (is_report(value)) return report_lines(value, context.console->out.width());
    const auto [text, is_whole] = shortened(value);
    std::string remark = is_position(value) ? facts_about(value, *context.solver) : "";
    if (remark.empty() && !is_whole) {
        remark = fmt::format("{}print(_) shows it all", has_length(value) ? to_text(length(value)) + " items; " : "");
    }
    if (remark.empty()) return text;
    return context.console->out.color ? fmt::format("{}  \x1b[2m# {}\x1b[0m", text, remark)
                                      : fmt::format("{}  # {}", text, remark);
}

}  // namespace grundy::cli
