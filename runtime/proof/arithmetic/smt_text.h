#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"
#include "runtime/proof/arithmetic/z3_session.h"

namespace grundy::proof {

/// Asks for values of the unknowns, which are Axes and Variables, under a condition as a Relaxation gives it.
Z3Query plain_query(const Term& condition, const Terms& unknowns);

std::string smt_name(const Term& unknown);
std::string smt_numeral(const Integer& number);

/// Names each distinct SMT-LIB expression, so that the text is no longer than the term's graph.
class SmtBindings {
public:
    std::string name_of(const std::string& expression);
    [[nodiscard]] std::string assertion(const std::string& body) const;

private:
    std::map<std::string, std::size_t> numbers_;
    std::string text_;
};

}  // namespace grundy::proof
