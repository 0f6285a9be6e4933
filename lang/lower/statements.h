#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// Any statement but those that stand only at the very top of a script, which lower_module() lowers.
void lower_statement(FunctionContext& function, const Node& statement);

/// Fills in the module: a Definition for each top-level `fn` and `game`, and Main for the other statements.
/// `own` is the file that was asked for, as opposed to those that it imports.
void lower_module(ModuleContext& module, const SourceFile& own, const std::vector<names::TopStatement>& statements);

}  // namespace grundy::lower
