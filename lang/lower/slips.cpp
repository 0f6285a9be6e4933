#include "lang/lower/slips.h"

#include <fmt/core.h>

#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

bool is_arithmetic(const Node& node) { return node.is(Kind::Binary) || node.is(Kind::Unary) || node.is(Kind::Power); }

const Node& first_leaf(const Node& node) { return is_arithmetic(node) ? first_leaf(node[0]) : node; }
const Node& last_leaf(const Node& node) { return is_arithmetic(node) ? last_leaf(node.back()) : node; }

bool is_pure_library_call(FunctionContext& function, const Node& chain) {
    const std::optional<names::TopName> callee = find_top_name(function, chain[0]);
    return chain.size() == 2 && callee && callee->kind == names::TopName::Kind::Builtin &&
           function.module.top_level.builtin(callee->index).is_pure && chain[0].text != "debug";
}

bool asks_outcome(FunctionContext& function, const Node& node) {
    return node.is(Kind::Postfix) && node[0].text == "outcome" && node.back().is(Kind::Call) &&
           is_pure_library_call(function, node);
}

}  // namespace

void check_caret(const FunctionContext& function, const Node& chain) {
    for (std::size_t at = 1; at < chain.size() && chain[at].text == "^"; at += 2) {
        const std::string_view base = last_leaf(chain[at - 1]).text;
        const Node& exponent = first_leaf(chain[at + 1]);
        if ((base != "10" && base != "2") || !exponent.is(Kind::Number)) continue;
        function.warn(chain[at], "`^` is xor, not a power",
                      fmt::format("for a power, write `{}**{}`", base, exponent.text));
    }
}

void check_prefix_increment(const FunctionContext& function, const Node& unary) {
    if (!unary.text.starts_with("++") && !unary.text.starts_with("--")) return;
    if (!unary[1][1].is(Kind::Name) && !unary[1][1].is(Kind::Postfix)) return;
    function.warn(unary, fmt::format("`{}` is two signs, and changes nothing", unary.text.substr(0, 2)),
                  fmt::format("write `x {}= 1`, in a statement of its own", unary.text[0]));
}

void check_lambda_body(const FunctionContext& function, const Node& lambda) {
    const Node& body = lambda.back();
    if (!body.is(Kind::Braces) || body.size() != 1) return;
    if (body[0].is(Kind::Pair) || body[0].is(Kind::Comprehension) || body[0].is(Kind::Spread)) return;
    function.warn(body, "these braces make a set; they are not a block",
                  "drop them, or write `({x})` if a set is meant");
}

void check_assert(const FunctionContext& function, const Node& statement) {
    if (!statement[0].ungrouped().is(Kind::Tuple)) return;
    function.warn(statement[0], "this asserts a list, not a condition",
                  "drop the parentheses: `assert condition, \"message\"`");
}

void check_alternatives(const FunctionContext& function, const Node& item) {
    if (!item.is(Kind::Or)) return;
    function.warn(item, "this `or` offers one move, not a choice: it gives its first operand that is not 0",
                  "write each move as a rule of its own, or put parentheses around the `or` if it is meant");
}

void check_condition(FunctionContext& function, const Node& condition) {
    if (!asks_outcome(function, condition)) return;
    function.warn(condition, R"(an outcome is "N", "P" or "D", so this is always true)", "ask `wins(p)` or `loses(p)`");
}

void check_outcome_name(FunctionContext& function, const Node& comparison) {
    if ((comparison[1].text != "==" && comparison[1].text != "!=") || !asks_outcome(function, comparison[0])) return;
    const Node& other = comparison[2];
    const bool is_outcome = other.text.size() == 3 && std::string_view("NPD").find(other.text[1]) != std::string::npos;
    const bool is_literal = other.is(Kind::Number) || other.is(Kind::True) || other.is(Kind::False);
    if (!is_literal && (!other.is(Kind::String) || is_outcome)) return;
    function.warn(other, R"(an outcome is "N", "P" or "D", never this)",
                  R"("N" means that the player to move wins; `wins(p)` and `loses(p)` say it in words)");
}

void check_unused_value(FunctionContext& function, const Node& expression) {
    const bool ends_in_a_call = expression.is(Kind::Postfix) && expression.back().is(Kind::Call);
    if (ends_in_a_call && !is_pure_library_call(function, expression)) return;
    // A string is a docstring; the others are often there for the calls that they choose between.
    const Kind kind = expression.ungrouped().kind;
    if (kind == Kind::String || kind == Kind::And || kind == Kind::Or || kind == Kind::Conditional ||
        kind == Kind::List)
        return;
    std::string_view help = function.is_top_level() ? "`print` it, or assign it" : "`return` it, or assign it";
    if (first_leaf(expression).is(Kind::Operator))
        help = "to go on in the next line, put the operator at the end of a line";
    if (kind == Kind::Comparison && expression.size() == 3 && expression[1].text == "==" && function.is_top_level())
        help = "write `=` to assign, or `print` it";
    function.warn(expression, "this value is never used", help);
}

}  // namespace grundy::lower
