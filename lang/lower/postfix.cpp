#include <algorithm>

#include "lang/lower/expressions.h"
#include "lang/lower/slips.h"
#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

void append_positional(FunctionContext& function, std::span<const Node> arguments, Span span,
                       std::vector<Operand>& in) {
    if (arguments.size() > kMostItemsAtOnce) {
        in.push_back(lower_list(function, arguments, span));
        in.back().spread = true;
        return;
    }
    for (const Node& argument : arguments) in.push_back(lower_item(function, argument));
}

// In `leave sum(self(x) for x in xs)` a position out of bounds passes over the move, which only the rules' own code can
// do.
bool sums_written_positions(FunctionContext& function, const Node& chain, const Node& call) {
    return function.out_of_bounds != nullptr && &call == &chain[1] && builtin_named(function, chain[0]) == "sum" &&
           call.size() > 0 && call[0].ungrouped().is(Kind::Comprehension);
}

// Adds the arguments to `in`, and returns the names of the last ones.
std::vector<std::string> append_arguments(FunctionContext& function, const Node& chain, const Node& call,
                                          std::vector<Operand>& in) {
    std::span<const Node> arguments = call.children;
    if (sums_written_positions(function, chain, call)) {
        in.push_back(lower_list(function, {&call[0].ungrouped(), 1}, function.span(call[0])));
        arguments = arguments.subspan(1);
    }
    const auto named =
        std::find_if(arguments.begin(), arguments.end(), [](const Node& one) { return one.is(Kind::Keyword); });
    append_positional(function, {arguments.begin(), named}, function.span(call), in);
    std::vector<std::string> keywords;
    for (const Node& argument : std::span(named, arguments.end())) {
        if (!argument.is(Kind::Keyword))
            function.fail(argument, "an argument without a name cannot follow one with a name");
        keywords.emplace_back(argument[0].text);
        in.push_back(lower_expression(function, argument[1]));
    }
    return keywords;
}

// In `parent[find(x)]` the call may change `parent`. Reading it afterwards sees the change, as in Python, and spares
// the callee a copy of the whole list.
std::vector<Operand> lower_early_keys(FunctionContext& function, const Node& chain) {
    const auto suffixes = chain.children.subspan(1);
    const auto end = std::find_if(suffixes.begin(), suffixes.end(),
                                  [](const Node& one) { return !one.is(Kind::Index) || is_slice(one); });
    std::vector<Operand> keys;
    if (std::any_of(suffixes.begin(), end,
                    [&](const Node& key) { return may_change_global(function, key, chain[0]); })) {
        std::for_each(suffixes.begin(), end, [&](const Node& key) { keys.push_back(lower_key(function, key)); });
    }
    return keys;
}

Op suffix_op(const Node& suffix) {
    if (suffix.is(Kind::Index)) return is_slice(suffix) ? Op::Slice : Op::Index;
    return suffix.is(Kind::Call) ? Op::Call : Op::Field;
}

}  // namespace

Operand lower_key(FunctionContext& function, const Node& suffix) {
    return suffix.is(Kind::Field) ? function.code.string(std::string(suffix[0].text))
                                  : lower_expression(function, suffix[0]);
}

Operand lower_postfix(FunctionContext& function, const Node& chain, int into) {
    CodeBuilder& code = function.code;
    Computation value(code, into);
    const std::vector<Operand> early_keys = lower_early_keys(function, chain);
    Operand current = lower_expression(function, chain[0]);
    check_calls(function, chain);
    for (std::size_t at = 1; at < chain.size(); ++at) {
        const Node& suffix = chain[at];
        const Op op = suffix_op(suffix);
        const Span span = function.span(chain[0], suffix);
        std::vector in = {current};
        std::vector<std::string> keywords;
        if (op == Op::Call) {
            keywords = append_arguments(function, chain, suffix, in);
        } else if (op == Op::Slice) {
            for (const Node& bound : suffix[0].children) in.push_back(lower_expression(function, bound));
        } else {
            in.push_back(at <= early_keys.size() ? early_keys[at - 1] : lower_key(function, suffix));
        }
        const bool may_be_a_game = op == Op::Call && current.kind == Operand::Kind::Slot;
        if (at + 1 == chain.size()) {
            current = value.finish(op, span, std::move(in));
        } else {
            current =
                at < early_keys.size() ? compute(code, op, span, std::move(in)) : value.step(op, span, std::move(in));
        }
        code.last().keywords = std::move(keywords);
        if (may_be_a_game && function.out_of_bounds != nullptr) code.aim_at(*function.out_of_bounds);
    }
    return current;
}

}  // namespace grundy::lower
