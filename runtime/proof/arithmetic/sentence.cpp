#include "runtime/proof/arithmetic/sentence.h"

#include <fmt/core.h>

#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/proof/arithmetic/smt_text.h"

namespace grundy::proof {
namespace {

std::optional<std::string> call_text(const std::string& function, const Sentences& operands) {
    std::string text = function;
    for (const Sentence& operand : operands) {
        if (!operand.text) return std::nullopt;
        text += " " + *operand.text;
    }
    return operands.empty() ? text : "(" + text + ")";
}

}  // namespace

Sentence::Sentence(const Term& term) : term(term) {
    if (const std::optional<Term> linear = Relaxation::exactly(term)) text = smt_expression(*linear);
}

Sentence joined(Op op, const Sentences& operands) {
    const bool is_connective = op == Op::And || op == Op::Or;
    Sentences kept;
    Terms terms;
    for (const Sentence& operand : operands) {
        if (is_connective && operand.text == (op == Op::And ? "true" : "false")) continue;
        kept.push_back(operand);
        terms.push_back(operand.term);
    }
    if (is_connective && kept.size() <= 1) return kept.empty() ? Term::truth(op == Op::And) : kept[0];
    if (op == Op::Not && kept[0].text.value_or("").starts_with("(not ")) {
        const std::string text = kept[0].text.value_or("");
        return {!terms[0], text.substr(5, text.size() - 6)};
    }
    if (op == Op::BitXor) return xor_of(terms);
    return {make_term(op, terms), call_text(smt_operator(op), kept)};
}

Sentence agree(const Sentence& a, const Sentence& b) { return {are_same(a.term, b.term), call_text("=", {a, b})}; }

std::string NamedFunction::definition() const {
    if (!body_.text) return "";
    std::string parameters;
    for (std::size_t i = 0; i < axes_ + variables_; ++i) {
        const Term leaf = i < axes_ ? Term::axis(static_cast<int>(i)) : Term::variable(static_cast<int>(i - axes_));
        parameters += fmt::format("{}({} Int)", i == 0 ? "" : " ", smt_name(leaf));
    }
    return fmt::format("(define-fun {} ({}) {}\n  {})\n", name_, parameters, body_.term.is_condition() ? "Bool" : "Int",
                       *body_.text);
}

Sentence NamedFunction::operator()(const Terms& axes, const Terms& variables) const {
    const auto argument = [&](const Term& leaf) {
        const Terms& given = leaf.op() == Op::Axis ? axes : variables;
        return leaf.index() < std::ssize(given) ? given[leaf.index()] : leaf;
    };
    Sentences arguments;
    for (const Term& axis : first_axes(axes_)) arguments.emplace_back(argument(axis));
    for (const Term& variable : first_variables(variables_)) arguments.emplace_back(argument(variable));
    return {substitute(body_.term, argument), body_.text ? call_text(name_, arguments) : std::nullopt};
}

}  // namespace grundy::proof
