#pragma once

// Instructions in full, on values of every type. The VM's fast paths and native code both fall back on these.
// Each may move from its operands, where an absent one is unset.

#include <span>

#include "runtime/vm/engine.h"

namespace grundy::vm {

/// One of the binary operators, or Index.
Value apply_operator(ir::Op op, Value left, const Value& right);

/// Any instruction that only reads its operands and gives one value or none. For one with a target, unset means that
/// it has no value to give.
Value evaluate(Engine& engine, const Routine& routine, const ir::Instruction& instruction, std::span<Value> operands);

/// Update or UpdateGlobal, on the variable `root`.
void update(Engine& engine, Value& root, ir::Op combine, std::span<Value> operands);
void collect(Value& collection, std::span<Value> operands);
void unpack(const Value& iterable, std::span<Value> targets);

/// The operands of a Call or a MakeList, in a list, with each `*xs` replaced by its items.
Value spread_operands(const ir::Instruction& instruction, std::span<Value> operands);

}  // namespace grundy::vm
