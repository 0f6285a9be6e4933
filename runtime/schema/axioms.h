#pragma once

#include "runtime/schema/term.h"

namespace grundy::schema {

/// True conditions on one unknown of a linear form, such as 0 <= x % 3 <= 2. None of them rules out the operands for
/// which the operation is undefined.
Terms axioms_about(const Term& unknown);

}  // namespace grundy::schema
