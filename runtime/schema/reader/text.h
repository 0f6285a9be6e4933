#pragma once

// Strings that hold symbols, such as the label f"take {t}".

#include "runtime/schema/reader/symbol.h"

namespace grundy::schema {

/// What `{value:format}` gives.
Symbol formatted(const Symbol& value, const Symbol& format);
Symbol joined_text(const Symbols& strings);

}  // namespace grundy::schema
