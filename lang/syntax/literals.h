#pragma once

// What the text of a literal means. Each function throws Error on a malformed one.

#include <string>

#include "lang/ir.h"
#include "lang/syntax/tree.h"

namespace grundy::syntax {

/// An Int where the literal is digits that fit one; else a Numeral.
ir::Constant number_value(const SourceFile& file, const Node& number);

/// Of a String, or of a FormatText.
std::string string_value(const SourceFile& file, const Node& string);

}  // namespace grundy::syntax
