#include "lang/lower/expressions.h"

#include <algorithm>

#include "lang/lower/functions.h"
#include "lang/lower/sides.h"
#include "lang/lower/slips.h"
#include "lang/lower/variables.h"
#include "lang/syntax/literals.h"

namespace grundy::lower {
namespace {

constexpr std::pair<std::string_view, Op> kBinaryOps[] = {
    {"+", Op::Add},          {"-", Op::Subtract},      {"*", Op::Multiply},   {"/", Op::Divide},
    {"//", Op::FloorDivide}, {"%", Op::Modulo},        {"**", Op::Power},     {"&", Op::BitAnd},
    {"|", Op::BitOr},        {"^", Op::BitXor},        {"<<", Op::ShiftLeft}, {">>", Op::ShiftRight},
    {"==", Op::Equal},       {"!=", Op::NotEqual},     {"<", Op::Less},       {"<=", Op::LessEqual},
    {">", Op::Greater},      {">=", Op::GreaterEqual}, {"in", Op::In},
};

Op jump_when(bool truth) { return truth ? Op::JumpIfTrue : Op::JumpIfFalse; }

std::optional<ir::Constant> literal_value(const SourceFile& file, const Node& node) {
    using Constant = ir::Constant;
    switch (node.kind) {
        case Kind::Number: return syntax::number_value(file, node);
        case Kind::String:
        case Kind::FormatText: return Constant{Constant::Kind::String, 0, syntax::string_value(file, node)};
        case Kind::True:
        case Kind::False: return Constant{Constant::Kind::Bool, node.is(Kind::True), {}};
        case Kind::None: return Constant{};
        default: break;
    }
    if (!node.is(Kind::Unary) || node[0].text != "-" || !node[1].is(Kind::Number)) return std::nullopt;
    const Constant number = syntax::number_value(file, node[1]);
    if (number.kind != Constant::Kind::Int) return std::nullopt;
    return Constant{Constant::Kind::Int, -number.number, {}};
}

Operand lower_unary(FunctionContext& function, const Node& node, int into) {
    node.is(Kind::Not) ? check_condition(function, node.back()) : check_prefix_increment(function, node);
    const char sign = node.text[0];
    const Op op = node.is(Kind::Not) ? Op::Not : sign == '-' ? Op::Negate : sign == '+' ? Op::Plus : Op::Invert;
    Computation value(function.code, into);
    return value.finish(op, function.span(node), {lower_expression(function, node.back())});
}

Operand lower_binary(FunctionContext& function, const Node& chain, int into) {
    check_caret(function, chain);
    Computation value(function.code, into);
    Operand left = lower_expression(function, chain[0]);
    for (std::size_t at = 1; at < chain.size(); at += 2) {
        const Op op = binary_op(chain[at].text);
        const Span span = function.span(chain[0], chain[at + 1]);
        std::vector in = {left, lower_expression(function, chain[at + 1])};
        left = at + 2 < chain.size() ? value.step(op, span, std::move(in)) : value.finish(op, span, std::move(in));
    }
    return left;
}

Operand lower_power(FunctionContext& function, const Node& chain, int into) {
    Computation value(function.code, into);
    std::vector<Operand> operands;
    for (const Node& operand : chain.children) operands.push_back(lower_expression(function, operand));
    Operand exponent = operands.back();
    for (std::size_t at = chain.size() - 2; at > 0; --at) {
        const int out = CodeBuilder::is_temporary(exponent) ? exponent.index : ir::kNowhere;
        exponent = Computation(function.code, out)
                       .finish(Op::Power, function.span(chain[at], chain.back()), {operands[at], exponent});
    }
    return value.finish(Op::Power, function.span(chain), {operands[0], exponent});
}

// Leaves the last comparison of the chain in `truth`, but jumps to `failed` as soon as an earlier one is false.
void lower_comparisons(FunctionContext& function, const Node& chain, int truth, Label& failed) {
    const TemporaryScope temporaries(function.code);
    Operand left = lower_expression(function, chain[0]);
    const int middle = function.code.add_temporaries();
    for (std::size_t at = 1; at < chain.size(); at += 2) {
        const TemporaryScope link(function.code);
        const Span span = function.span(chain[at - 1], chain[at + 1]);
        const Operand right = lower_expression(function, chain[at + 1]);
        function.code.emit(binary_op(chain[at].text), span, {left, right}, truth);
        if (at + 2 == chain.size()) break;
        function.code.jump(Op::JumpIfFalse, span, {slot_operand(truth)}, failed);
        left = Computation(function.code, CodeBuilder::is_temporary(right) ? middle : ir::kNowhere)
                   .finish_with(right, span);
    }
}

bool is_comparison_chain(const Node& node) { return node.is(Kind::Comparison) && node.size() > 3; }

// `and`, `or` and chained comparisons, whose value is that of the last operand evaluated.
Operand lower_short_circuit(FunctionContext& function, const Node& chain, int into) {
    Computation value(function.code, into);
    const int result = function.code.add_temporaries();
    Label end;
    if (chain.is(Kind::Comparison)) {
        lower_comparisons(function, chain, result, end);
    } else {
        check_bare_alternative(function, chain);
        for (const Node& operand : chain.children) {
            lower_expression(function, operand, result);
            if (&operand == &chain.back()) break;
            check_condition(function, operand);
            function.code.jump(jump_when(chain.is(Kind::Or)), function.span(operand), {slot_operand(result)}, end);
        }
    }
    function.code.place(end);
    return value.finish_with(slot_operand(result), function.span(chain));
}

Operand lower_conditional(FunctionContext& function, const Node& chain, int into) {
    const int result = into == ir::kNowhere ? function.code.add_temporaries() : into;
    Label end;
    for (std::size_t at = 0; at + 1 < chain.size(); at += 2) {
        Label otherwise;
        lower_branch(function, chain[at + 1], false, otherwise);
        lower_expression(function, chain[at], result);
        function.code.jump(Op::Jump, function.span(chain[at]), {}, end);
        function.code.place(otherwise);
    }
    lower_expression(function, chain.back(), result);
    function.code.place(end);
    return slot_operand(result);
}

Operand lower_range(FunctionContext& function, const Node& range, int into) {
    Computation value(function.code, into);
    const Operand first = lower_expression(function, range[0]);
    const Operand end = lower_expression(function, range[2]);
    const Operand step = range.size() > 3 ? lower_expression(function, range[3]) : function.code.integer(1);
    return value.finish(Op::MakeRange, function.span(range), {first, end, step}, range[1].text == "..<");
}

Operand lower_placeholder(FunctionContext& function, const Node& placeholder, int into) {
    Computation value(function.code, into);
    const Span span = function.span(placeholder);
    const Operand shown = lower_expression(function, placeholder[0]);
    const bool has_format = placeholder.size() > 1 && placeholder.back().is(Kind::FormatString);
    const Operand format = has_format ? lower_expression(function, placeholder.back()) : function.code.string("");
    const Node* echo = placeholder.find(Kind::Echo);
    if (echo == nullptr) return value.finish(Op::Format, span, {shown, format});
    std::string source(placeholder.text.begin() + 1, echo->text.end());
    for (const char* after = echo->text.end(); *after == ' '; ++after) source += ' ';
    return value.finish(Op::Join, span, {function.code.string(source), value.step(Op::Format, span, {shown, format})});
}

Operand lower_format_string(FunctionContext& function, const Node& string, int into) {
    if (string.size() == 1) return lower_expression(function, string[0], into);
    Computation value(function.code, into);
    if (string.size() == 0) return value.finish_with(function.code.string(""), function.span(string));
    std::vector<Operand> pieces;
    for (const Node& piece : string.children) pieces.push_back(lower_expression(function, piece));
    return value.finish(Op::Join, function.span(string), std::move(pieces));
}

void lower_logical_branch(FunctionContext& function, const Node& chain, bool when, Label& target) {
    check_bare_alternative(function, chain);
    // One true operand decides an `or`, and one false operand an `and`.
    const bool deciding = chain.is(Kind::Or);
    Label past;
    for (const Node& operand : chain.children.first(chain.size() - 1)) {
        lower_branch(function, operand, deciding, deciding == when ? target : past);
    }
    lower_branch(function, chain.back(), when, target);
    function.code.place(past);
}

}  // namespace

Op binary_op(std::string_view sign) {
    const auto* found =
        std::find_if(std::begin(kBinaryOps), std::end(kBinaryOps), [&](const auto& row) { return row.first == sign; });
    // `not in` alone has no fixed spelling, as any space may stand inside it.
    return found == std::end(kBinaryOps) ? Op::NotIn : found->second;
}

Operand lower_expression(FunctionContext& function, const Node& node, int into) {
    if (std::optional<ir::Constant> literal = literal_value(*function.file, node)) {
        return Computation(function.code, into)
            .finish_with(function.code.constant(std::move(*literal)), function.span(node));
    }
    switch (node.kind) {
        case Kind::Absent: return kAbsent;
        case Kind::Name:
        case Kind::Self: return load_name(function, node, into);
        case Kind::Side: return lower_side(function, node, into);
        case Kind::Group: return lower_expression(function, node[0], into);
        case Kind::FormatString: return lower_format_string(function, node, into);
        case Kind::Placeholder: return lower_placeholder(function, node, into);
        case Kind::Tuple:
        case Kind::List:
        case Kind::Braces: return lower_collection(function, node, into);
        case Kind::Comprehension: return lower_generator(function, node, into);
        case Kind::Lambda: return lower_closure(function, node, into);
        case Kind::Conditional: return lower_conditional(function, node, into);
        case Kind::Or:
        case Kind::And: return lower_short_circuit(function, node, into);
        case Kind::Comparison:
            check_compared_answers(function, node);
            return is_comparison_chain(node) ? lower_short_circuit(function, node, into)
                                             : lower_binary(function, node, into);
        case Kind::Range: return lower_range(function, node, into);
        case Kind::Binary: return lower_binary(function, node, into);
        case Kind::Not:
        case Kind::Unary: return lower_unary(function, node, into);
        case Kind::Power: return lower_power(function, node, into);
        case Kind::Postfix: return lower_postfix(function, node, into);
        case Kind::Pair: function.fail(node, "a `key: value` pair stands only in a map, where every item is one");
        default: function.fail(node, "`*` spreads items only inside a call, a list or a set", "write `[*xs]`");
    }
}

void lower_branch(FunctionContext& function, const Node& condition, bool when, Label& target) {
    const Node& node = condition.ungrouped();
    const Span span = function.span(node);
    const TemporaryScope temporaries(function.code);
    if (node.is(Kind::Not)) {
        lower_branch(function, node[0], !when, target);
    } else if (node.is(Kind::And) || node.is(Kind::Or)) {
        lower_logical_branch(function, node, when, target);
    } else if (node.is(Kind::True) || node.is(Kind::False)) {
        if (node.is(Kind::True) == when) function.code.jump(Op::Jump, span, {}, target);
    } else if (is_comparison_chain(node)) {
        check_compared_answers(function, node);
        const int truth = function.code.add_temporaries();
        Label past;
        lower_comparisons(function, node, truth, when ? past : target);
        function.code.jump(jump_when(when), span, {slot_operand(truth)}, target);
        function.code.place(past);
    } else {
        check_condition(function, node);
        function.code.jump(jump_when(when), span, {lower_expression(function, node)}, target);
    }
}

}  // namespace grundy::lower
