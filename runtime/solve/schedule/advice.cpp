// What an error says when no method could answer a question.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/solve/schedule/race.h"
#include "runtime/value/print/print.h"

namespace grundy::solve {
namespace {

bool has_theorems(Question question) { return question.kind == Question::Sg || question.kind == Question::Outcome; }

void add_what_was_tried(std::vector<std::string>& notes, Instance& instance, const Value& position) {
    const std::size_t notes_before = notes.size();
    for (const auto& method : instance.known_methods()) {
        const std::string name = method->evidence().theorem;
        if (name.empty()) continue;
        notes.push_back(fmt::format("tried the shortcut \"{}\": it does not reach this question", name));
    }
    if (notes.size() == notes_before) {
        notes.push_back(
            fmt::format("tried the shortcuts: none fits the rules of {}", brief(Value::share(&instance.game()))));
        if (std::string why = instance.why_no_shortcut(position); !why.empty()) notes.back() += ", as " + why;
    }
    notes.insert(notes.end(), instance.last_resort_notes.begin(), instance.last_resort_notes.end());
}

/// It names only the tools that take this game and question.
std::string where_to_look(Values coordinates, Question question) {
    const std::string smaller = "ask about smaller positions";
    const bool are_ints = std::ranges::all_of(coordinates, &Value::is_int);
    if (!are_ints || question.kind == Question::Remoteness) return smaller + ", and look for a pattern in the answers";
    if (!has_theorems(question)) return smaller + ", and look for a pattern with `table`";
    const bool may_have_period = coordinates.size() == 1 && question.play == Play::Normal;
    return smaller + ", and look for a pattern with `table`" + (may_have_period ? ", `period`" : "") + " or `guess`";
}

}  // namespace

void advise(Error& error, Instance& instance, const Value& position, Question question, const SolverOptions& options) {
    error.has_advice = true;
    std::vector<std::string>& notes = error.diagnostic.notes;
    if (question.kind == Question::Form) {
        notes.emplace_back("`outcome` needs far fewer positions than `value` does, and has more shortcuts");
    } else if (!has_theorems(question)) {
        notes.push_back(fmt::format("only search was tried, as no shortcut or proof gives a {}",
                                    question.kind == Question::Score ? "score" : "remoteness"));
    } else if (options.plain) {
        notes.emplace_back("only search was tried, as --plain turns off shortcuts and proofs");
    } else {
        add_what_was_tried(notes, instance, position);
    }

    const Values coordinates = position.as<Position>().coordinates();
    std::string& help = error.diagnostic.help;
    if (error.failure == Failure::Size && !help.empty()) return;
    constexpr double kBeyondAnyMemory = 1e13;
    const bool may_fit = error.failure == Failure::Memory && size_below(coordinates, SIZE_MAX) < kBeyondAnyMemory;
    help = where_to_look(coordinates, question);
    if (may_fit) help += "; if a slightly smaller one fits, raise the limit, as in `--max-memory 8G`";
}

}  // namespace grundy::solve
