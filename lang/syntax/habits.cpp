#include <fmt/core.h>

#include "base/suggest.h"
#include "lang/advice.h"
#include "lang/keywords.h"
#include "lang/syntax/syntax_error.h"

namespace grundy::syntax {
namespace {

constexpr std::string_view kCommentAdvice = "a comment starts with `#`; `//` is floor division";
constexpr std::string_view kLambdaAdvice = "write a lambda as `x => 2 * x` or `(a, b) => a + b`";
constexpr std::string_view kStatementEnd = "the end of the statement";

constexpr Advice kFirstWords[] = {
    {"def function func fun void", "define a function with `fn`: `fn f(n) { return n }` or `fn f(n) = n`"},
    {"elif elsif elseif", "write `else if`"},
    {"let var auto const constexpr static", "a variable needs no declaration: write `x = 1`"},
    {"int long ll unsigned bool double float char string",
     "nothing declares its type: write `x = 1` for a variable, and `fn f(n) { ... }` for a function"},
    {"del", "write `xs = without(xs, i)`, which also takes a map and a key"},
    {"class struct", "there are no classes; a map such as `{\"x\": 1}` has fields, read as `m.x`"},
    {"try except catch finally raise throw", "there are no exceptions; `assert condition, \"message\"` stops the run"},
    {"switch match case", "write a chain of `if` and `else if`"},
    {"do loop repeat", "write `while true { ... }`, and leave it with `break`"},
    {"foreach", "write `for x in xs { ... }`"},
    {"using typedef include", "the whole library is there without it"},
    {"nonlocal", "a nested function copies the locals that it uses; return the new value, or use `global`"},
    {"yield", "return a list, or pass a generator such as `x * x for x in xs`"},
    {"print", "`print` is a function: write `print(x)`"},
};

constexpr Advice kTokens[] = {
    {"&&", "write `and`"},
    {"||", "write `or`"},
    {"!", "write `not x`; or `!=` for \"differs from\""},
    {"++", "write `x += 1`"},
    {"--", "write `x -= 1`"},
    {"// /*", kCommentAdvice},
    {"?", "write `a if condition else b`"},
    {"=== is", "write `==`, or `!=` for the opposite"},
    {"!== <>", "write `!=`"},
    {":=", "assign with `=`, in a statement of its own"},
    {"... ..= to", "a range is written `1..5`, which includes 5, or `0..<n`, which leaves n out"},
    {"step", "a range's step follows `by`: `2..10 by 2`"},
    {"xor", "write `^`"},
    {"mod", "write `%`"},
    {"div", "write `//`"},
    {"->", "a lambda's arrow is `=>`, and a function declares no types"},
    {"::", "there are no namespaces: the whole library is there by its plain names"},
    {"@", "there are no decorators; `memo fn f(n) = ...` remembers its results"},
    {"elif", "write `else if`"},
};

std::string_view after_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

// The statement up to the mismatch.
std::string_view written(const Mismatch& mismatch) { return {mismatch.statement, mismatch.at}; }

bool inside_brackets(const Mismatch& mismatch) { return !mismatch.open.empty() && !mismatch.open.back().is_block; }

std::vector<std::string> statement_words(bool inside_game) {
    std::vector<std::string> words = {"assert", "for",   "game",   "global", "import",
                                      "memo",   "param", "result", "return", "while"};
    if (inside_game) words.insert(words.end(), {"take", "move", "leave", "multiply", "lose", "draw"});
    return words;
}

std::string advice_on_rule(std::string_view rule, std::string_view found) {
    if (found == "else") return "in a rule, a conditional expression needs parentheses: `(a if condition else b)`";
    if (is_among(found, "where when unless")) return "a rule's condition follows `if`";
    if (found == "again" && is_among(rule, "take multiply move"))
        return "`again` follows a `gain`, as in `gain boxes again boxes > 0`";
    if (rule == "move" || rule == "leave") {
        if (is_among(found, "gain as")) return "a rule has one `gain` and one `as`, side by side and in this order";
        return is_among(found, "from split then") ? fmt::format("`{}` belongs to `take`", found) : "";
    }
    if (rule != "take" && rule != "multiply") return {};
    if (found == "if") return "`if` comes before `then`, `gain` and `as`: `take t in S if ... then ...`";
    if (is_among(found, "from split then gain")) {
        return rule == "take" ? "the clauses stand in this order: `from`, `split`, `if`, `then`, `gain`, `as`"
                              : "the clauses of `multiply` are `if`, `then`, `gain` and `as`, in this order";
    }
    if (found == "for") return fmt::format("name the amount instead: `{} t in S if ...`", rule);
    if (found == ",") return "write several amounts as a set, `{1, 3}`, and join piles with `and` or `or`";
    return {};
}

std::string advice_on_block(const Mismatch& mismatch, std::string_view first, std::string_view found) {
    if (found == ":") return "a block stands in braces, not after a colon: `if x > 0 { ... }`";
    if (found == "=") return first == "game" ? "the rules stand in braces" : "write `==` to compare";
    if (found == "=>") return "write `fn f(x) = E`; `=>` makes a lambda, as in `f = x => E`";
    if (first == "for" && mismatch.inside_game) return "a rule's `for` clause stands on the rule's own line";
    return "a block needs its braces, even around one statement";
}

std::string advice_on_context(const Mismatch& mismatch, std::string_view first, std::string_view found) {
    const std::string_view expected = mismatch.expected;
    if (expected.starts_with("`{`")) return advice_on_block(mismatch, first, found);
    if (expected == "`else`") return "write `a if condition else b`; a comprehension's `if` follows its `for`";
    if (expected == "`=>`" || (found == "=" && inside_brackets(mismatch))) return "write `==` to compare";
    if (expected == "`(`") return first == "game" ? "write `game Name(n) { ... }`" : "write `fn name(x) { ... }`";
    if (expected == "a name" && found == "*") return "a function takes a fixed number of parameters; pass a list";
    if (first == "import") return "the whole library is there without an import; a file is `import \"rules.game\"`";
    if (found == "else") return "`else` must follow the `}` of an `if`";
    if (found == ":" && expected == kStatementEnd) return "a variable declares no type, and a block stands in braces";
    if (found == "return" && inside_brackets(mismatch)) {
        return "after `=>` or `=` comes one expression; statements need `fn f(x) { ... }`";
    }
    if (is_reserved_word(found) && !inside_brackets(mismatch) && expected == kStatementEnd) {
        return "put `;` or a line end between two statements";
    }
    if (is_reserved_word(found) && expected == "a name") return fmt::format("`{}` is a reserved word", found);
    if (found == "split" && mismatch.inside_game && expected.starts_with("a statement")) {
        return "`split` is a clause of `take`; `take 0 split 2` only splits";
    }
    if (is_rule_word(found) && mismatch.inside_game) {
        return expected == kStatementEnd ? "put `;` or a line end between two rules"
                                         : fmt::format("`{}` is a reserved word inside a game", found);
    }
    return {};
}

}  // namespace

std::optional<Error> foreign_statement(const Mismatch& mismatch) {
    const std::string_view first = first_token(written(mismatch));
    const std::string_view after_first = after_blanks(written(mismatch).substr(first.size()));
    const auto error = [&](std::string message, std::string_view help) {
        return Error(Failure::Script, std::move(message), std::string(help), span_of(mismatch.file, first));
    };
    if (first.empty()) return std::nullopt;
    if (first == "for" && after_first.starts_with('(') && (inside_brackets(mismatch) || mismatch.expected == "`in`")) {
        return error("the head of a `for` loop has no parentheses",
                     "write `for i in 0..<n { ... }` or `for x in xs { ... }`");
    }
    if (is_reserved_word(first) || (is_rule_word(first) && mismatch.inside_game)) {
        const bool is_assigned = after_first.empty() && first_token(mismatch.rest()) == "=";
        if (!is_assigned) return std::nullopt;
        return error(fmt::format("`{}` is a reserved word{}", first, is_rule_word(first) ? " inside a game" : ""),
                     "choose another name");
    }
    // `elif (x) {` and `win if x` read as expressions for a while.
    const bool heads_a_block = after_first.starts_with('(') && is_among(first_token(mismatch.rest()), "{ :");
    const bool is_guarded = first_token(after_first) == "if" && mismatch.expected == "`else`";
    const bool ends_early = mismatch.expected == kStatementEnd && (after_first.empty() || heads_a_block);
    if (!ends_early && !is_guarded) return std::nullopt;
    if (first == "from") {
        return error("there is no `from ... import`", "the whole library is there without an import");
    }
    if (is_among(first, "take multiply move leave end win lose draw")) {
        return error(fmt::format("`{}` is a rule, and stands only inside a game", first),
                     "write `game G(n) { take 1..3 }`");
    }
    std::string help(find_advice(kFirstWords, first));
    if (help.empty()) help = did_you_mean(first, statement_words(mismatch.inside_game));
    if (help.empty() || !find_advice(kTokens, first_token(mismatch.rest())).empty()) return std::nullopt;
    return error(fmt::format("`{}` is not a keyword", first), help);
}

std::string advice_on_token(const Mismatch& mismatch, std::string_view found) {
    const std::string_view first = first_token(written(mismatch));
    const std::string_view line = mismatch.before().substr(mismatch.before().rfind('\n') + 1);
    if (line.find("lambda ") != std::string_view::npos || line.ends_with("lambda")) return std::string(kLambdaAdvice);
    if (const std::string_view advice = find_advice(kTokens, found); !advice.empty()) return std::string(advice);
    if (mismatch.inside_game && mismatch.expected == kStatementEnd) {
        if (std::string advice = advice_on_rule(first, found); !advice.empty()) return advice;
    }
    if (std::string advice = advice_on_context(mismatch, first, found); !advice.empty()) return advice;
    return line.find("//") == std::string_view::npos ? "" : std::string(kCommentAdvice);
}

}  // namespace grundy::syntax
