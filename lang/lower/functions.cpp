#include "lang/lower/functions.h"

#include <fmt/core.h>

#include "lang/lower/expressions.h"
#include "lang/lower/loops.h"
#include "lang/lower/slips.h"
#include "lang/lower/statements.h"
#include "lang/lower/variables.h"
#include "lang/names/bindings.h"

namespace grundy::lower {
namespace {

using FunctionKind = ir::Function::Kind;

FunctionKind kind_of_function(const Node& definition) {
    return definition.is(Kind::MemoFunction) ? FunctionKind::Memo : FunctionKind::Plain;
}

void lower_function_body(FunctionContext& function, const Node& definition) {
    const Node& parameters = definition[definition.size() - 2];
    const Node& body = definition.back();
    check_parameters(function, parameters, false);
    function.scopes.emplace_back();
    for (const Node& parameter : parameters.children) lower_parameter(function, parameter);
    if (body.is(Kind::Block)) {
        declare_locals(function, body);
        lower_statement(function, body);
    }
    const Operand result = body.is(Kind::Block) ? function.code.none() : lower_expression(function, body);
    function.code.emit(Op::Return, function.span(body), {result});
}

// `captures` holds those that no name stands for.
Operand make_closure(FunctionContext& inner, Computation& closure, std::vector<Operand> captures, Span span) {
    for (const Node* name : inner.captured) captures.push_back(load_name(*inner.parent, *name));
    return closure.finish(Op::MakeClosure, span, std::move(captures), inner.module.add_function(inner.code));
}

}  // namespace

int lower_top_function(ModuleContext& module, names::TopStatement definition) {
    const auto [file, node] = definition;
    FunctionContext function(module, *file, kind_of_function(*node), (*node)[0].text, span_of(*file, node->text));
    lower_function_body(function, *node);
    return module.add_function(function.code);
}

Operand lower_closure(FunctionContext& outer, const Node& definition, int into) {
    const bool is_lambda = definition.is(Kind::Lambda);
    FunctionContext inner(outer, kind_of_function(definition), is_lambda ? "lambda" : definition[0].text, definition);
    if (is_lambda) {
        check_lambda_body(outer, definition);
    } else {
        inner.scopes.front().locals[definition[0].text] = {Local::Role::Self};
    }
    lower_function_body(inner, definition);
    Computation closure(outer.code, into);
    return make_closure(inner, closure, {}, outer.span(definition));
}

Operand lower_generator(FunctionContext& outer, const Node& comprehension, int into) {
    const Span span = outer.span(comprehension);
    Computation closure(outer.code, into);
    // As in Python, the first iterable is evaluated at once.
    const Operand iterable = lower_expression(outer, comprehension[1][1]);
    FunctionContext inner(outer, FunctionKind::Generator, "generator", comprehension);
    {
        Clauses clauses(inner);
        clauses.open_for(comprehension[1], slot_operand(inner.code.add_capture("")));
        clauses.open(comprehension.children.subspan(2));
        inner.code.emit(Op::Yield, outer.span(comprehension[0]), {lower_expression(inner, comprehension[0])});
        clauses.close(span);
    }
    inner.code.emit(Op::Return, span, {inner.code.none()});
    return make_closure(inner, closure, {iterable}, span);
}

void check_parameters(const FunctionContext& function, const Node& parameters, bool are_coordinates) {
    std::unordered_set<std::string_view> seen;
    bool follows_a_default = false;
    for (const Node& parameter : parameters.children) {
        const Node& name = parameter[0];
        if (!seen.insert(name.text).second)
            function.fail(name, fmt::format("`{}` stands twice in this list", name.text));
        if (const Node* bound = parameter.find(Kind::Bound); bound != nullptr && !are_coordinates) {
            function.fail(*bound, "only a game's coordinates take a `:` and bounds",
                          "nothing else declares a type; drop it");
        }
        const bool has_default = parameter.find(Kind::Default) != nullptr;
        if (follows_a_default && !has_default) {
            function.fail(name, fmt::format("`{}` has no default, but follows a name that has one", name.text),
                          "put the names with defaults last");
        }
        follows_a_default = has_default;
    }
}

int lower_parameter(FunctionContext& function, const Node& parameter) {
    const Node* fallback = parameter.find(Kind::Default);
    const int slot = function.code.add_parameter(parameter[0].text, fallback != nullptr);
    if (fallback != nullptr) {
        Label given;
        function.code.jump(Op::JumpIfGiven, function.span(parameter), {slot_operand(slot)}, given);
        lower_expression(function, fallback->back(), slot);
        function.code.place(given);
    }
    function.scopes.back().locals[parameter[0].text] = {Local::Role::Variable, slot};
    return slot;
}

void declare_locals(FunctionContext& function, const Node& body) {
    names::Bindings bindings;
    bindings.add_statement(body);
    auto& locals = function.scopes.back().locals;
    for (const Node* name : bindings.globals) {
        if (locals.emplace(name->text, Local{Local::Role::Global}).first->second.role != Local::Role::Global) {
            function.fail(*name, fmt::format("`{}` is a parameter, so it cannot also be `global`", name->text));
        }
    }
    for (const Node* name : bindings.assigned) {
        if (!locals.contains(name->text)) locals[name->text].slot = function.code.add_variable(name->text);
    }
}

}  // namespace grundy::lower
