#include "runtime/proof/arithmetic/smt_text.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/budget.h"
#include "runtime/value/print/print.h"

namespace grundy::proof {

const char* smt_operator(Op op) {
    switch (op) {
        case Op::Add: return "+";
        case Op::Subtract: return "-";
        case Op::Multiply: return "*";
        case Op::FloorDivide: return "div";
        case Op::Modulo: return "mod";
        case Op::Min: return "min2";
        case Op::Max: return "max2";
        case Op::Abs: return "abs1";
        case Op::If: return "ite";
        case Op::Equal: return "=";
        case Op::LessEqual: return "<=";
        case Op::Not: return "not";
        case Op::And: return "and";
        case Op::Or: return "or";
        default: throw std::logic_error("an operation that is not linear reached the SMT writer");
    }
}

namespace {

class PlainWriter {
public:
    /// Parts of at most `inline_size` nodes are written out where they stand.
    explicit PlainWriter(std::size_t inline_size) : inline_size_(inline_size) {}

    std::string write(const Term& term) { return bindings_.around(name_of(term)); }

private:
    std::string name_of(const Term& term) {
        if (term.is_constant()) return term.is_condition() ? to_text(term.value()) : smt_numeral(Integer(term.value()));
        if (term.operands().empty()) return smt_name(term);
        if (const auto known = names_.find(term); known != names_.end()) return known->second;
        check_stack();
        std::string call = smt_operator(term.op());
        for (const Term& operand : term.operands()) call += " " + name_of(operand);
        call = "(" + call + ")";
        return names_[term] = term.size() <= inline_size_ ? call : bindings_.name_of(call);
    }

    std::size_t inline_size_;
    std::map<Term, std::string> names_;
    SmtBindings bindings_;
};

}  // namespace

Z3Query plain_query(const Term& condition, const Terms& unknowns) {
    Z3Query query{kSmtPrelude};
    for (const Term& unknown : unknowns) query.declare(smt_name(unknown));
    query.script += "(assert " + PlainWriter(0).write(condition) + ")\n";
    return query;
}

std::string smt_expression(const Term& term) {
    constexpr std::size_t kLongestLine = 200;
    return PlainWriter(kLongestLine).write(term);
}

std::string smt_name(const Term& unknown) {
    return fmt::format("{}{}", unknown.op() == Op::Axis ? 'x' : 'v', unknown.index());
}

std::string smt_numeral(const Integer& number) {
    return number < 0 ? fmt::format("(- {})", to_text((-number).value())) : to_text(number.value());
}

std::string SmtBindings::name_of(const std::string& expression) {
    const auto [entry, is_new] = numbers_.try_emplace(expression, numbers_.size());
    if (is_new) text_ += fmt::format("(let ((e{} {}))\n", entry->second, expression);
    return fmt::format("e{}", entry->second);
}

std::string SmtBindings::around(const std::string& body) const {
    return text_ + body + std::string(numbers_.size(), ')');
}

std::string ConditionWriter::truth_of(const Term& condition) {
    if (condition.is_constant()) return condition.is_true() ? "true" : "false";
    if (const auto known = truths_.find(condition); known != truths_.end()) return known->second;
    poll_budget();
    check_stack();
    const Op op = condition.op();
    if (op == Op::Equal || op == Op::LessEqual) return truths_[condition] = comparison(condition);
    const auto operands = mapped(condition.operands(), [&](const Term& operand) { return truth_of(operand); });
    return truths_[condition] = call(smt_operator(op), operands);
}

std::string ConditionWriter::call(std::string_view function, const std::vector<std::string>& operands) {
    return bindings_.name_of(fmt::format("({} {})", function, fmt::join(operands, " ")));
}

}  // namespace grundy::proof
