#include <fmt/core.h>

#include "base/fail.h"
#include "base/text.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/numbers/numeral.h"
#include "runtime/value/print/print.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/joining.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/checking/checked_files.h"

namespace grundy {
namespace {

std::string printed_line(Arguments arguments, std::string_view function) {
    const std::string_view separator = string_argument(arguments[1], {function, "sep"});
    std::string line;
    append_joined(line, arguments[0], separator);
    return line.append(string_argument(arguments[2], {function, "end"}));
}

Value call_print(Context& context, Arguments arguments) {
    context.console->print(printed_line(arguments, "print"));
    return Value::none();
}

Value call_debug(Context& context, Arguments arguments) {
    context.console->print_debug(printed_line(arguments, "debug"));
    return Value::none();
}

/// What the script is reading, unless that is a contestant's output.
struct NamedInput {
    Input& input;
    std::string_view name;
};

NamedInput input_being_read(Context& context) {
    CheckedFiles* const files = context.checked;
    if (files != nullptr && files->answer && files->being_read == CheckedFiles::Source::Answer)
        return {*files->answer, "answer"};
    return {context.console->in, "input"};
}

/// Null unless a checker is reading it.
ContestantOutput* output_being_read(Context& context) {
    CheckedFiles* const files = context.checked;
    return files != nullptr && files->being_read == CheckedFiles::Source::Output ? &files->output : nullptr;
}

[[noreturn]] void fail_at_end_of_input(NamedInput source, std::string_view wanted) {
    const std::int64_t line = source.input.line_number();
    fail(fmt::format("expected {}, but the {} {}", wanted, source.name,
                     line == 0 ? "is empty" : fmt::format("ends after line {}", line)),
         "`eof()` tells whether any input remains");
}

std::string_view next_word(NamedInput source, std::string_view wanted) {
    const std::optional<std::string_view> word = source.input.read_word();
    if (!word) fail_at_end_of_input(source, wanted);
    return *word;
}

constexpr const char* kAdviceOnNul = "save the input as UTF-8, or name its encoding, as in `--encoding UTF-16LE`";

std::string advice_on_token(std::string_view token) {
    if (token.find('\0') != std::string_view::npos) return kAdviceOnNul;
    if (token.find_first_of(",;") != std::string_view::npos) {
        return "only white space separates numbers, and a number holds no comma; `words(read_line(), \",\")` splits a "
               "line at commas";
    }
    if (token.find_first_not_of("+-0123456789./") == std::string_view::npos && parse_decimal(token))
        return "`read_number()` reads decimals and fractions";
    const std::string plain = ascii_lookalike(first_character(token).code);
    return plain.empty() ? "" : fmt::format("its first character only looks like `{}`", plain);
}

[[noreturn]] void fail_at_token(NamedInput source, std::string_view wanted, std::string_view token) {
    fail(fmt::format("expected {} on line {} of the {}, but found {}", wanted, source.input.line_number(), source.name,
                     in_backquotes(token)),
         advice_on_token(token));
}

Value int_from_token(NamedInput source, std::string_view token) {
    std::optional<Value> number = parse_int(token);
    if (!number) fail_at_token(source, "an int", token);
    return std::move(*number);
}

Value string_from_input(NamedInput source, std::string_view text) {
    if (text.find('\0') != std::string_view::npos) {
        fail(fmt::format("line {} of the {} holds a NUL byte: {}", source.input.line_number(), source.name,
                         in_backquotes(text)),
             kAdviceOnNul);
    }
    return make_string(text);
}

Value call_read_int(Context& context, Arguments /*none*/) {
    if (ContestantOutput* output = output_being_read(context)) return output->read_int();
    const NamedInput source = input_being_read(context);
    return int_from_token(source, next_word(source, "an int"));
}

Value call_read_ints(Context& context, Arguments arguments) {
    const NamedInput source = input_being_read(context);
    const std::int64_t count = count_argument(arguments[0], {"read_ints", "n"});
    ContestantOutput* const output = output_being_read(context);
    Value numbers = make_empty_list();
    for (std::int64_t done = 0; done < count; ++done) {
        poll_budget();
        if (output != nullptr) {
            append(numbers, output->read_int());
            continue;
        }
        const std::optional<std::string_view> word = source.input.read_word();
        if (!word) fail_at_end_of_input(source, fmt::format("int {} of {}", done + 1, brief(arguments[0])));
        append(numbers, int_from_token(source, *word));
    }
    return numbers;
}

Value call_read_number(Context& context, Arguments /*none*/) {
    if (ContestantOutput* output = output_being_read(context)) return output->read_number();
    const NamedInput source = input_being_read(context);
    const std::string_view token = next_word(source, "a number");
    std::optional<Value> number = parse_decimal(token);
    if (!number) fail_at_token(source, "a number", token);
    return std::move(*number);
}

Value call_read_word(Context& context, Arguments /*none*/) {
    if (ContestantOutput* output = output_being_read(context)) return output->read_word();
    const NamedInput source = input_being_read(context);
    return string_from_input(source, next_word(source, "a word"));
}

Value call_read_line(Context& context, Arguments /*none*/) {
    if (ContestantOutput* output = output_being_read(context)) return output->read_line();
    const NamedInput source = input_being_read(context);
    const std::optional<std::string_view> line = source.input.read_line();
    if (!line) fail_at_end_of_input(source, "a line");
    return string_from_input(source, *line);
}

Value call_eof(Context& context, Arguments /*none*/) {
    const ContestantOutput* const output = output_being_read(context);
    return Value::boolean(output != nullptr ? output->at_end() : input_being_read(context).input.at_end());
}

Value call_exit(Context& /*context*/, Arguments arguments) {
    throw ExitRequest{static_cast<int>(small_argument(arguments[0], {"exit", "code"}, 0, 255))};
}

constexpr Builtin kIoBuiltins[] = {
    {"print", R"(*values, sep = " ", end = "\n")", Effect::Impure, "Writes the values to standard output.",
     R"(print(1, [2, "x"], sep = "; "))", R"(1; [2, "x"])", call_print},
    {"debug", R"(*values, sep = " ", end = "\n")", Effect::Debug,
     "Writes the values to standard error. Unlike print, it is allowed inside rules.", R"(debug("n is", 3))", "",
     call_debug},
    {"read_int", "", Effect::Impure, "The next word of the input, as an int of any size.", "read_int() + 1", "42",
     call_read_int, false, "41"},
    {"read_ints", "n", Effect::Impure, "A list of the next n ints of the input, on however many lines they stand.",
     "read_ints(3)", "[5, 7, 9]", call_read_ints, false, "5 7 9"},
    {"read_number", "", Effect::Impure, "The next word of the input, a decimal or a fraction, as an exact number.",
     "read_number()", "5/2", call_read_number, false, "2.50"},
    {"read_word", "", Effect::Impure, "The next word of the input, as a string.", "read_word()", "Alice",
     call_read_word, false, "Alice Bob"},
    {"read_line", "", Effect::Impure,
     "The rest of this line of the input, or the next line if only blanks remain after a word.", "read_line()",
     "Alice and Bob", call_read_line, false, "Alice and Bob"},
    {"eof", "", Effect::Impure, "Whether only white space remains in the input.", "[eof(), read_int(), eof()]",
     "[false, 7, true]", call_eof, false, "7"},
    {"exit", "code = 0", Effect::Impure, "Ends the run, with this exit status.", "print(1); exit(); print(2)", "1",
     call_exit},
};

}  // namespace

Topic io_topic() { return {"Input and output", kIoBuiltins}; }

}  // namespace grundy
