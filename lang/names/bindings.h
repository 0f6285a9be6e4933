#pragma once

#include <vector>

#include "lang/syntax/tree.h"

namespace grundy::names {

/// What the statements of one function do to names, in the order of the text. Each node is a Name.
struct Bindings {
    std::vector<const syntax::Node*> assigned;  // By `x = ...`, `for`, `fn`, `param` or `result`.
    std::vector<const syntax::Node*> globals;   // By `global x`.
    std::vector<const syntax::Node*> nested;    // The Blocks of the functions and games defined inside.

    void add_statement(const syntax::Node& statement);
    /// The left side of `=`, or a loop's variables.
    void add_target(const syntax::Node& target);
};

/// Whether an Operator is `=` rather than `+=` or the like.
inline bool is_plain_assignment(const syntax::Node& sign) { return sign.text == "="; }

}  // namespace grundy::names
