#pragma once

// What a name means at the point being lowered, and the code that reads it.

#include <optional>

#include "lang/lower/context.h"

namespace grundy::lower {

/// The local that a Name means, made a capture if it belongs to an enclosing function; nothing for a top-level name.
std::optional<Local> find_local(FunctionContext& function, const Node& name);

/// What a node means if it is a Name that no local hides.
std::optional<names::TopName> find_top_name(FunctionContext& function, const Node& node);

/// The builtin's name if the node means one; else empty.
std::string_view builtin_named(FunctionContext& function, const Node& node);

/// The global of a Name that find_local does not know. Throws Error if there is none.
names::TopName require_top_name(FunctionContext& function, const Node& name);

Operand load_name(FunctionContext& function, const Node& name, int into = ir::kNowhere);
Operand load_top_name(CodeBuilder& code, const names::TopName& name, Span span, int into = ir::kNowhere);

/// Makes sure that a local has a value: before the run if that can be known, else by a check in the code.
void require_value(FunctionContext& function, const Node& name, int slot);

/// The code for a call of a library function, whatever the script has named so.
Operand call_library(FunctionContext& function, std::string_view name, Operand argument, Span span);

/// Whether evaluating `expression` may call a function that changes the global variable `name`.
bool may_change_global(FunctionContext& function, const Node& expression, const Node& name);

}  // namespace grundy::lower
