#pragma once

#include <optional>

#include "lang/lower/context.h"

namespace grundy::lower {

void lower_assignment(FunctionContext& function, const Node& statement);

/// Stores a value in a name, an element, a slice, or a list of such targets.
void assign(FunctionContext& function, const Node& target, Operand value);

/// The slot of a target that is a plain local, so that a value can be computed straight into it.
std::optional<int> assignable_slot(FunctionContext& function, const Node& target);

/// The operator of `+=` and its kin; Copy for `=`.
Op combining_op(const Node& sign);

/// The variable that a target such as `grid[i][j]` starts with. Throws Error if it is no such target.
const Node& root_of(const FunctionContext& function, const Node& target);

/// The values of its `i` and `j`.
std::vector<Operand> lower_keys(FunctionContext& function, const Node& target);

/// Emits `container[key][key]...`.
Operand load_element(CodeBuilder& code, Operand container, const std::vector<Operand>& keys, Span span);

/// Emits `slot[key][key]... combine= value`; there may be no keys.
void update_slot(CodeBuilder& code, int slot, std::vector<Operand> keys, Op combine, Operand value, Span span);

}  // namespace grundy::lower
