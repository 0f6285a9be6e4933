#pragma once

// Syntax that people bring along from Python, C++ and mathematics, and what to write instead.

#include <optional>
#include <string>

#include "lang/syntax/syntax_error.h"

namespace grundy::syntax {

/// The error, if the statement went wrong because of its first word: `def`, `elif`, a rule outside a game.
std::optional<Error> foreign_statement(const Mismatch& mismatch);

/// How to mend the unexpected token `found`; empty if there is nothing to say.
std::string advice_on_token(const Mismatch& mismatch, std::string_view found);

}  // namespace grundy::syntax
