#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"

namespace grundy::syntax {

/// An opening bracket, block brace or quote.
struct Opener {
    const char* at = nullptr;
    bool is_block = false;
};

/// Where the parser got stuck. The pointers point into the file's text.
struct Mismatch {
    const SourceFile& file;
    const char* at;
    std::string_view expected;  // Such as "an expression" or "`{`".
    const char* statement;      // The start of the innermost statement.
    const std::vector<Opener>& open;
    bool inside_game;

    std::string_view before() const { return {file.text.data(), at}; }
    std::string_view rest() const { return {at, file.text.data() + file.text.size()}; }
};

/// Says what went wrong, in terms of what the author probably meant.
Error explain_mismatch(const Mismatch& mismatch);

/// The word, number, operator or single character with which `text` starts.
std::string_view first_token(std::string_view text);

// Syntax that people bring along from Python, C++ and mathematics, and what to write instead.

/// The error, if the statement went wrong because of its first word: `def`, `elif`, a rule outside a game.
std::optional<Error> foreign_statement(const Mismatch& mismatch);

/// How to mend the unexpected token `found`; empty if there is nothing to say.
std::string advice_on_token(const Mismatch& mismatch, std::string_view found);

}  // namespace grundy::syntax
