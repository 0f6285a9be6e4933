#include "lang/lower/variables.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/suggest.h"
#include "lang/advice.h"
#include "lang/keywords.h"
#include "lang/lower/sides.h"
#include "lang/names/foreign_names.h"

namespace grundy::lower {
namespace {

using names::TopName;

std::vector<std::string> visible_names(const FunctionContext& function) {
    std::vector<std::string> visible;
    for (const FunctionContext* outer = &function; outer != nullptr; outer = outer->parent) {
        for (const Scope& scope : outer->scopes) {
            for (const auto& [name, local] : scope.locals) visible.emplace_back(name);
        }
    }
    std::sort(visible.begin(), visible.end());
    for (const auto& more : {function.module.top_level.script_names(), function.module.top_level.library_names()}) {
        visible.insert(visible.end(), more.begin(), more.end());
    }
    visible.insert(visible.end(), kReservedWords.begin(), kReservedWords.end());
    if (function.game != nullptr) visible.insert(visible.end(), kRuleWords.begin(), kRuleWords.end());
    return visible;
}

std::string advice_on_unknown(const FunctionContext& function, const Node& name) {
    if (const std::string_view habit = names::advice_on_name(name.text); !habit.empty()) return std::string(habit);
    const std::string_view before(function.file->text.data(), name.text.data());
    if (is_among(name.text, "N P D") && before.ends_with("= ") &&
        before.find("outcome(", before.rfind('\n') + 1) != before.npos) {
        return fmt::format("an outcome is a string: write `\"{}\"`", name.text);
    }
    if (std::string nearest = did_you_mean(name.text, visible_names(function)); !nearest.empty()) return nearest;
    return before.ends_with("// ") || before.ends_with(" //") ? "if this is a comment, start it with `#`, not `//`"
                                                              : "";
}

bool runs_later(const FunctionContext& function) {
    if (function.code.kind() == ir::Function::Kind::Generator) return runs_later(*function.parent);
    return !function.is_top_level();
}

bool calls_script_code(FunctionContext& function, const Node& expression) {
    return expression.holds([&](const Node& node) {
        return node.is(Kind::Postfix) && node.find(Kind::Call) != nullptr && builtin_named(function, node[0]).empty();
    });
}

// The innermost local of this name, in this function or in one around it.
std::pair<const FunctionContext*, Local> find_owner(const FunctionContext& function, std::string_view name) {
    for (const FunctionContext* outer = &function; outer != nullptr; outer = outer->parent) {
        for (auto scope = outer->scopes.rbegin(); scope != outer->scopes.rend(); ++scope) {
            const auto found = scope->locals.find(name);
            if (found != scope->locals.end()) {
                return {found->second.role == Local::Role::Global ? nullptr : outer, found->second};
            }
            if (scope->hides_outer) return {};
        }
    }
    return {};
}

}  // namespace

std::optional<Local> find_local(FunctionContext& function, const Node& name) {
    const auto [owner, local] = find_owner(function, name.text);
    if (owner == nullptr) return std::nullopt;
    if (owner == &function) return local;
    function.captured.push_back(&name);
    return function.scopes.front().locals[name.text] = {Local::Role::Capture, function.code.add_capture(name.text)};
}

std::optional<TopName> find_top_name(FunctionContext& function, const Node& node) {
    if (!node.is(Kind::Name) || find_owner(function, node.text).first != nullptr) return std::nullopt;
    return function.module.top_level.find(node.text);
}

std::string_view builtin_named(FunctionContext& function, const Node& node) {
    const std::optional<TopName> name = find_top_name(function, node);
    return name && name->kind == TopName::Kind::Builtin ? node.text : std::string_view();
}

TopName require_top_name(FunctionContext& function, const Node& name) {
    const std::optional<TopName> found = function.module.top_level.find(name.text);
    if (found && found->kind != TopName::Kind::Awaited) return *found;
    // In the REPL a function may use what is entered after it, as it may use what stands below it in a file.
    const bool may_wait = names::is_interactive(function.module.mode) && runs_later(function);
    if (!may_wait) {
        function.fail(name, fmt::format("unknown name `{}`", name.text), advice_on_unknown(function, name));
    }
    function.warn(name, fmt::format("`{}` is not defined yet", name.text), advice_on_unknown(function, name));
    return function.module.top_level.await(name.text);
}

Operand load_top_name(CodeBuilder& code, const TopName& name, Span span, int into) {
    Computation value(code, into);
    if (name.kind != TopName::Kind::Builtin) return value.finish(Op::LoadGlobal, span, {}, name.index);
    return value.finish_with(code.constant({ir::Constant::Kind::Builtin, name.index, {}}), span);
}

Operand load_name(FunctionContext& function, const Node& name, int into) {
    const Span span = function.span(name);
    if (find_owner(function, name.text).first == nullptr) introduce_mover(function, name);
    const std::optional<Local> local = find_local(function, name);
    if (!local) {
        const TopName found = require_top_name(function, name);
        function.module.module.has_print |= found.kind == TopName::Kind::Builtin && name.text == "print";
        return load_top_name(function.code, found, span, into);
    }
    if (local->role == Local::Role::Self) return Computation(function.code, into).finish(Op::LoadSelf, span, {});
    if (local->role == Local::Role::Variable) require_value(function, name, local->slot);
    return Computation(function.code, into).finish_with(slot_operand(local->slot), span);
}

void require_value(FunctionContext& function, const Node& name, int slot) {
    if (function.code.has_value(slot)) return;
    if (!function.code.was_ever_assigned(slot) && function.loops.empty()) {
        function.fail(
            name, fmt::format("the local `{}` is used before it has a value", name.text),
            function.module.top_level.find(name.text)
                ? fmt::format("assigning `{0}` here makes it a local; say `global {0}`, or rename it", name.text)
                : "assign it first; a nested function copies the locals that it uses when it is made");
    }
    Operand variable = slot_operand(slot);
    variable.maybe_unset = true;
    function.code.emit(Op::Copy, function.span(name), {variable}, slot);
}

Operand call_library(FunctionContext& function, std::string_view name, Operand argument, Span span) {
    const std::optional<TopName> callee = function.module.top_level.find_in_library(name);
    if (!callee) throw Error(Failure::Script, fmt::format("this needs `{}`, which the library lacks", name), {}, span);
    return compute(function.code, Op::Call, span, {load_top_name(function.code, *callee, span), argument});
}

bool may_change_global(FunctionContext& function, const Node& expression, const Node& name) {
    return find_top_name(function, name) && function.module.top_level.is_set_by_functions(name.text) &&
           calls_script_code(function, expression);
}

}  // namespace grundy::lower
