#include <fmt/core.h>

#include <algorithm>

#include "base/fail.h"
#include "base/text.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/solve/labelled_moves.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/solver.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/print/print.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/checking/checked_files.h"
#include "stdlib/checking/ruling.h"

namespace grundy {
namespace {

Value call_read_from(Context& context, Arguments arguments) {
    using Source = CheckedFiles::Source;
    const std::string_view name = string_argument(arguments[0], {"read_from", "file"});
    if (name != "input" && name != "output" && name != "answer") {
        reject_argument(arguments[0], {"read_from", "file"}, R"(one of "input", "output" and "answer")");
    }
    const Source source = name == "input" ? Source::Input : name == "output" ? Source::Output : Source::Answer;
    CheckedFiles* const files = context.checked;
    if (source != Source::Input && (files == nullptr || (source == Source::Answer && !files->answer))) {
        fail(fmt::format("read_from: this run has no {} file", name),
             "run the script as `grundy checker FILE INPUT OUTPUT ANSWER`");
    }
    if (files != nullptr) files->being_read = source;
    return Value::none();
}

/// Outside a checker there is no output to look through, and the script just ends.
template <Ruling::Kind kKind>
Value call_to_rule(Context& context, Arguments arguments) {
    constexpr std::size_t kLongestMessage = 32'000;  // As in testlib.
    const Value& message = arguments[0];
    const std::string text = message.kind() == Kind::String ? to_text(message) : brief(message, kLongestMessage);
    Ruling ruling{kKind, printable(std::string_view(text).substr(0, kLongestMessage))};
    if (context.checked != nullptr) throw std::move(ruling);
    context.console->print_error(ruling.text() + '\n');
    throw ExitRequest{ruling.status()};
}

Value call_after(Context& context, Arguments arguments) {
    const Value position = context.solver->to_position(arguments[0]);
    const Values parts = entries_of(bare_position(position));
    const auto is_labelled = [](const Value& part) { return has_label(part.as<Position>().game()); };
    // Otherwise a checker would reject every answer.
    if (!arguments[1].is_none() && !parts.empty() && std::ranges::none_of(parts, is_labelled)) {
        fail(fmt::format("after: the moves of {} have no labels", brief(position)),
             "write rules that label each move with `as`, such as `take t in 1..3 as t`");
    }
    const std::vector<Value> moves = moves_labelled(*context.machine, position, arguments[1]);
    if (moves.size() > 1) {
        fail(fmt::format("after: two moves have the label {}: {} and {}", brief(arguments[1]), brief(moves[0]),
                         brief(moves[1])),
             "give each move a label of its own with `as`; in a sum, apply the move to the part that it is made in");
    }
    return moves.empty() ? Value::none() : moves[0].as<Move>().result();
}

constexpr Builtin kCheckingBuiltins[] = {
    {"read_from", "file", Effect::Impure,
     R"(In a checker, picks what read_int and the others read: "input", "output" or "answer".)",
     R"(read_from("input"); read_int())", "7", call_read_from, false, "7"},
    {"accept", R"(message = "")", Effect::Impure,
     "Ends a checker with status 0, unless some of the contestant's output is unread.",
     R"(print(1); accept("a winning move"); print(2))", "1", call_to_rule<Ruling::Kind::Accepted>},
    {"reject", "message", Effect::Impure, "Ends a checker with status 1: the answer is wrong.",
     R"(print(1); reject("no such move"); print(2))", "1", call_to_rule<Ruling::Kind::WrongAnswer>},
    {"after", "p, label", Effect::Question,
     "The position after the move that `as` gives this label, or none if there is no such move.",
     "game G(n) { take t in 1.. as t }; after(G(10**18), 5)", "G(999999999999999995)", call_after},
};

}  // namespace

Topic checking_topic() { return {"Checkers", kCheckingBuiltins}; }

}  // namespace grundy
