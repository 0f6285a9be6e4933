#include <fmt/core.h>

#include <algorithm>

#include "lang/lower/slips.h"
#include "lang/lower/variables.h"
#include "lang/names/foreign_names.h"
#include "lang/names/signature.h"

namespace grundy::lower {
namespace {

using names::TopName;

bool is_call_at(const Node& chain, std::size_t at) { return at < chain.size() && chain[at].is(Kind::Call); }

void check_call_at(FunctionContext& function, const names::Signature& signature, const Node& chain, std::size_t at) {
    names::check_call(signature, *function.file, chain[0].text, chain[at]);
}

void check_builtin_call(FunctionContext& function, const LibraryName& builtin, const Node& chain) {
    if (builtin.is_constant) {
        function.fail(chain[0], fmt::format("`{}` is a value, not a function", builtin.name),
                      "write it without parentheses; `first(n, xs)` gives the first members of an endless set");
    }
    check_call_at(function, names::builtin_signature(builtin.name, builtin.parameters), chain, 1);
    check_conditions_given(function, builtin.name, chain[1]);
    const ir::Function::Kind kind = function.code.kind();
    if (!builtin.is_pure && (kind == ir::Function::Kind::Rules || kind == ir::Function::Kind::Memo)) {
        function.warn(
            chain[0],
            fmt::format("`{}` will be an error here, as games and `memo` functions must be pure", builtin.name),
            "`debug(x)` is allowed, and writes to standard error");
    }
}

void check_definition_call(FunctionContext& function, const Node& definition, const Node& chain) {
    // The parameter lists stand between the name and the body, where the calls stand in the chain.
    for (std::size_t at = 1; at + 1 < definition.size() && is_call_at(chain, at); ++at) {
        check_call_at(function, names::defined_signature(definition, definition[at]), chain, at);
    }
}

void check_known_callee(FunctionContext& function, const Node& chain) {
    if (chain[0].is(Kind::Self)) {
        const Node& game = *function.game;
        return check_call_at(function, names::defined_signature(game, game[game.size() - 2]), chain, 1);
    }
    const std::optional<TopName> callee = find_top_name(function, chain[0]);
    if (!callee) return;
    // In the REPL the callee may be redefined before a function's body runs.
    const bool may_change = names::is_interactive(function.module.mode) && !function.is_top_level();
    if (callee->kind == TopName::Kind::Builtin) {
        check_builtin_call(function, function.module.top_level.builtin(callee->index), chain);
    } else if (callee->kind == TopName::Kind::Definition && !may_change) {
        check_definition_call(function, *callee->definition.node, chain);
    }
}

// Whether anything in the tree could give a map or a position a field of this name.
bool introduces_field(const Node& node, std::string_view field) {
    if (node.is(Kind::String)) return node.text.find(field) != std::string_view::npos;
    if (node.is(Kind::Parameter) && node[0].text == field) return true;
    for (std::size_t at = 0; at < node.size(); ++at) {
        const bool is_field = node[at].is(Kind::Field) && node[at][0].text == field;
        if (is_field ? !is_call_at(node, at + 1) : introduces_field(node[at], field)) return true;
    }
    return false;
}

void check_method(FunctionContext& function, const Node& name) {
    ModuleContext& module = function.module;
    std::string help(names::advice_on_method(name.text));
    if (help.empty() && module.top_level.find_in_library(name.text))
        help = fmt::format("write `{}(x)`, with the value as its first argument", name.text);
    if (help.empty() || module.callable_fields.contains(name.text)) return;
    if (std::none_of(module.files.begin(), module.files.end(), [&](const names::ParsedFile& file) {
            return !file.source.is_library && introduces_field(file.tree.root, name.text);
        })) {
        function.fail(name, fmt::format("values have no methods such as `.{}()`", name.text), help);
    }
    module.callable_fields.insert(name.text);
}

}  // namespace

void check_calls(FunctionContext& function, const Node& chain) {
    if (is_call_at(chain, 1)) check_known_callee(function, chain);
    for (std::size_t at = 1; at < chain.size(); ++at) {
        if (chain[at].is(Kind::Field) && is_call_at(chain, at + 1)) check_method(function, chain[at][0]);
    }
}

}  // namespace grundy::lower
