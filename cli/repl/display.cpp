#include "cli/repl/display.h"

#include <fmt/core.h>

#include "lang/diagnostic.h"
#include "lang/text.h"
#include "runtime/interpreter/console.h"
#include "runtime/solve/solver.h"
#include "runtime/value/budget.h"
#include "runtime/value/operators.h"
#include "runtime/value/print.h"
#include "runtime/value/sum.h"

namespace grundy::cli {
namespace {

constexpr std::size_t kLongestShown = 2000;
// What "cheap" means: this many moves searched, and about a third of a second in all.
constexpr std::int64_t kCheapMoves = 3'000'000;
constexpr int kCheapTicks = 30;

constexpr std::string_view kOutcomeWords[] = {"P: the player to move loses", "N: the player to move wins", "D: a draw"};

// Nothing if the question is costly or has no answer here; only Ctrl-C gets through.
std::string if_cheap(Solver& solver, const std::function<std::string()>& ask) {
    std::string answer;
    try {
        const Fuel fuel(kCheapTicks);
        solver.within_effort(kCheapMoves, [&] { answer = ask(); });
    } catch (const OutOfFuel&) {
        return {};
    } catch (const Error& error) {
        if (error.failure == Failure::Interrupted) throw;
    }
    return answer;
}

std::string facts_about(const Value& position, Solver& solver) {
    const std::string outcome =
        if_cheap(solver, [&] { return std::string(kOutcomeWords[static_cast<int>(solver.outcome(position))]); });
    if (outcome.empty()) return if_cheap(solver, [&] { return "score " + brief(solver.score(position)); });
    return outcome + if_cheap(solver, [&] { return "; sg " + brief(solver.sg(position).value()); });
}

std::string abridged_string(const Value& string) {
    const std::string text = to_text(string);
    std::string_view rest = text;
    for (std::size_t count = 0; count < kLongestShown && !rest.empty(); ++count)
        rest.remove_prefix(first_character(rest).size);
    return rest.empty() ? text : text.substr(0, text.size() - rest.size()) + "...";
}

bool has_length(const Value& value) {
    return value.kind() == Kind::List || value.kind() == Kind::Set || value.kind() == Kind::Map;
}

}  // namespace

std::string display_text(const Value& value, Context& context) {
    const auto shortened = [&] {
        return value.kind() == Kind::String ? abridged_string(value) : brief(value, kLongestShown);
    };
    const std::string text = shortened();
    std::string remark = is_position(value) ? facts_about(value, *context.solver) : "";
    if (remark.empty() && text.size() > kLongestShown / 2 && text.find("...") != std::string::npos) {
        remark = fmt::format("{}print(_) shows it all", has_length(value) ? to_text(length(value)) + " items; " : "");
    }
    if (remark.empty()) return text;
    return context.console->out.color ? fmt::format("{}  \x1b[2m# {}\x1b[0m", text, remark)
                                      : fmt::format("{}  # {}", text, remark);
}

}  // namespace grundy::cli
