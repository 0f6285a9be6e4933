#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/source.h"
#include "lang/syntax/tree.h"

namespace grundy::names {

/// The arguments that a function takes, for checking a call before anything runs.
struct Signature {
    struct Parameter {
        std::string_view name;
        bool is_required = true;
    };
    std::string shown;  // Such as `Bash(m)(n)`.
    std::string_view noun = "argument";
    std::string advice_on_excess;        // For a call with too many arguments.
    const syntax::Node* game = nullptr;  // The definition, if it is one, from which that advice is worked out.
    std::vector<Parameter> parameters;
    /// Where `*items` stands, if it does; the parameters from there on can be given only by name.
    std::optional<std::size_t> gathers_at;
};

/// Removes the first parameter from the text of LibraryName::parameters. A comma inside quotes does not end it.
std::string_view take_parameter(std::string_view& text);
/// From such a text.
Signature builtin_signature(std::string_view name, std::string_view parameters);

/// Of one Parameters node of a Function or a Game.
Signature defined_signature(const syntax::Node& definition, const syntax::Node& parameters);

/// Throws Error if the Call cannot fit. `callee` is the text before it.
void check_call(const Signature& signature, const SourceFile& file, std::string_view callee, const syntax::Node& call);

}  // namespace grundy::names
