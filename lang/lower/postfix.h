#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// A value followed by calls, subscripts and fields.
Operand lower_postfix(FunctionContext& function, const Node& chain, int into);

/// Whether a suffix is `[i:j]`.
inline bool is_slice(const Node& suffix) { return suffix.is(Kind::Index) && suffix[0].is(Kind::Slice); }

/// The key of `[key]`, or the name of `.name` as a string.
Operand lower_key(FunctionContext& function, const Node& suffix);

}  // namespace grundy::lower
