#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/proof/arithmetic/z3_session.h"

namespace grundy::proof {

/// Asks for values of the unknowns, which are Axes and Variables, under a condition as a Relaxation gives it.
Z3Query plain_query(const Term& condition, const Terms& unknowns);

/// Any term as a Relaxation gives it, in SMT-LIB. It may call the functions that kSmtPrelude defines.
std::string smt_expression(const Term& term);

constexpr const char* kSmtPrelude =
    "(define-fun min2 ((a Int) (b Int)) Int (ite (<= a b) a b))\n"
    "(define-fun max2 ((a Int) (b Int)) Int (ite (<= a b) b a))\n"
    "(define-fun abs1 ((a Int)) Int (ite (<= 0 a) a (- a)))\n";

const char* smt_operator(Op op);
std::string smt_name(const Term& unknown);
std::string smt_numeral(const Integer& number);

/// Names each distinct SMT-LIB expression, so that the text is no longer than the term's graph.
class SmtBindings {
public:
    std::string name_of(const std::string& expression);
    /// The body, inside the definitions of the names.
    [[nodiscard]] std::string around(const std::string& body) const;

private:
    std::map<std::string, std::size_t> numbers_;
    std::string text_;
};

/// Writes the Not, And and Or of a condition. Each encoding of ints writes the comparisons in its own way.
class ConditionWriter {
public:
    virtual ~ConditionWriter() = default;

protected:
    std::string truth_of(const Term& condition);
    /// The name of that expression.
    std::string call(std::string_view function, const std::vector<std::string>& operands);
    [[nodiscard]] std::string asserted(const std::string& body) const {
        return "(assert " + bindings_.around(body) + ")\n";
    }

private:
    /// Of an Equal or a LessEqual.
    virtual std::string comparison(const Term& condition) = 0;

    std::map<Term, std::string> truths_;
    SmtBindings bindings_;
};

}  // namespace grundy::proof
