#include "runtime/proof/arithmetic/smt_text.h"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "runtime/value/budget.h"
#include "runtime/value/print.h"

namespace grundy::proof {
namespace {

const char* smt_operator(Op op) {
    switch (op) {
        case Op::Add: return "+";
        case Op::Subtract: return "-";
        case Op::Multiply: return "*";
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

/// Binds each distinct part to a name, so that the text is no longer than the term's graph.
class SmtWriter {
public:
    std::string name_of(const Term& term) {
        if (term.op() == Op::Axis) return fmt::format("x{}", term.index());
        if (term.op() == Op::Variable) return fmt::format("v{}", term.index());
        if (term.is_constant()) {
            const std::string text = to_text(term.value());
            return text[0] == '-' ? fmt::format("(- {})", text.substr(1)) : text;
        }
        auto known = numbers_.find(term);
        if (known == numbers_.end()) {
            check_stack();
            std::string call = smt_operator(term.op());
            for (const Term& operand : term.operands()) call += " " + name_of(operand);
            known = numbers_.emplace(term, numbers_.size()).first;
            bindings_ += fmt::format("(let ((e{} ({})))\n", known->second, call);
        }
        return fmt::format("e{}", known->second);
    }

    [[nodiscard]] std::string bind(const std::string& body) const {
        return bindings_ + body + std::string(numbers_.size(), ')');
    }

private:
    std::map<Term, std::size_t> numbers_;
    std::string bindings_;
};

}  // namespace

std::vector<std::string> smt_unknowns(std::size_t axes, std::size_t variables) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < axes; ++i) names.push_back(fmt::format("x{}", i));
    for (std::size_t i = 0; i < variables; ++i) names.push_back(fmt::format("v{}", i));
    return names;
}

std::string smt_script(const std::vector<std::string>& unknowns, const Terms& conditions) {
    std::string script =
        "(define-fun min2 ((a Int) (b Int)) Int (ite (<= a b) a b))\n"
        "(define-fun max2 ((a Int) (b Int)) Int (ite (<= a b) b a))\n"
        "(define-fun abs1 ((a Int)) Int (ite (<= 0 a) a (- a)))\n";
    for (const std::string& name : unknowns) script += fmt::format("(declare-const {} Int)\n", name);
    SmtWriter writer;
    const std::string body = writer.name_of(all_of(conditions));
    return script + "(assert " + writer.bind(body) + ")\n";
}

}  // namespace grundy::proof
