#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "runtime/proof/arithmetic/terms.h"

namespace grundy::proof {

/// The names that smt_script() gives to the Axes, then to the Variables.
std::vector<std::string> smt_unknowns(std::size_t axes, std::size_t variables);

/// SMT-LIB text that declares the unknowns and asserts the conditions, which are as a Relaxation gives them.
std::string smt_script(const std::vector<std::string>& unknowns, const Terms& conditions);

}  // namespace grundy::proof
