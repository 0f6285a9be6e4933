#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// A top-level Function or MemoFunction; returns its index in the module.
int lower_top_function(ModuleContext& module, names::TopStatement definition);

/// A Lambda, or a function that is defined inside a block.
Operand lower_closure(FunctionContext& outer, const Node& definition, int into);

/// A Comprehension that stands without square brackets or braces.
Operand lower_generator(FunctionContext& outer, const Node& comprehension, int into);

/// Refuses a repeated name, a default out of place and, except on coordinates, a bound.
void check_parameters(const FunctionContext& function, const Node& parameters, bool are_coordinates);

/// Adds one parameter to the innermost scope, after the code that fills in its default. Returns its slot.
int lower_parameter(FunctionContext& function, const Node& parameter);

/// Adds to the innermost scope the names that a function's Block assigns or says `global` of.
void declare_locals(FunctionContext& function, const Node& body);

}  // namespace grundy::lower
