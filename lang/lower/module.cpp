#include <fmt/core.h>

#include <algorithm>

#include "lang/lower/assignments.h"
#include "lang/lower/expressions.h"
#include "lang/lower/functions.h"
#include "lang/lower/games.h"
#include "lang/lower/statements.h"
#include "lang/lower/vacate.h"
#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

using names::TopStatement;

int global_of(const ModuleContext& module, std::string_view name) { return module.top_level.find(name)->index; }

void lower_definition(ModuleContext& module, TopStatement definition) {
    const bool is_game = definition.node->is(Kind::Game);
    const int index = is_game ? lower_game(module, definition) : lower_top_function(module, definition);
    module.module.definitions.push_back({global_of(module, (*definition.node)[0].text), is_game, index});
}

void lower_param(FunctionContext& main, const Node& statement) {
    const TemporaryScope temporaries(main.code);
    const Node& name = statement[0];
    std::vector<ir::Param>& params = main.module.module.params;
    if (std::any_of(params.begin(), params.end(), [&](const ir::Param& param) { return param.name == name.text; })) {
        main.fail(name, fmt::format("the param `{}` is declared twice", name.text));
    }
    const bool has_default = statement.size() > 1;
    const bool is_string =
        has_default && (statement[1].ungrouped().is(Kind::String) || statement[1].ungrouped().is(Kind::FormatString));
    const int value = main.code.add_temporaries();
    Label given;
    main.code.emit(Op::LoadParam, main.span(name), {}, value, static_cast<int>(params.size()));
    main.code.aim_at(given);
    params.push_back({std::string(name.text), has_default, is_string, main.span(name)});
    if (has_default) {
        lower_expression(main, statement[1], value);
    } else {
        main.code.emit(Op::FailAssert, main.span(name),
                       {main.code.string(fmt::format("the param `{}` needs a value", name.text))});
    }
    main.code.place(given);
    assign(main, name, slot_operand(value));
}

void lower_shown(FunctionContext& main, const Node& expression) {
    CodeBuilder& code = main.code;
    const TemporaryScope temporaries(code);
    const Span span = main.span(expression);
    const Operand value = lower_expression(main, expression);
    if (main.module.mode == CompileMode::Repl) {
        Label is_none;
        code.jump(Op::JumpIfTrue, span, {compute(code, Op::Equal, span, {value, code.none()})}, is_none);
        code.emit(Op::StoreGlobal, span, {value}, ir::kNowhere, global_of(main.module, names::kLastValue));
        code.place(is_none);
    }
    code.emit(Op::Show, span, {value});
}

}  // namespace

void lower_module(ModuleContext& module, const SourceFile& own, const std::vector<TopStatement>& statements) {
    const Span whole = span_of(own, own.text);
    FunctionContext main(module, own, ir::Function::Kind::Main, "main", whole);
    for (const auto& [global, hidden, span] : module.top_level.declare(statements, module.mode)) {
        const TemporaryScope temporaries(main.code);
        main.code.emit(Op::StoreGlobal, span, {load_top_name(main.code, hidden, span)}, ir::kNowhere, global);
    }
    const std::vector<TopStatement> outdated = module.top_level.outdated();
    for (const TopStatement& definition : outdated) module.answers.note(*definition.node);
    for (const TopStatement& statement : statements) module.answers.note(*statement.node);
    for (const TopStatement& definition : outdated) lower_definition(module, definition);
    for (const TopStatement& statement : statements) {
        const Node& node = *statement.node;
        main.file = statement.file;
        const bool is_shown = statement.file == &own && node.is_expression() &&
                              (module.mode == CompileMode::Repl ||
                               (module.mode == CompileMode::Expression && &statement == &statements.back()));
        if (names::is_definition(node)) {
            lower_definition(module, statement);
        } else if (node.is(Kind::Param)) {
            lower_param(main, node);
        } else if (is_shown) {
            lower_shown(main, node);
        } else {
            lower_statement(main, node);
        }
    }
    main.code.emit(Op::Return, whole, {main.code.none()});
    module.module.main = module.add_function(main.code);
    withdraw_unsafe_vacates(module);
    if (names::is_interactive(module.mode)) module.answers.remember();
    module.module.global_names = module.top_level.global_names();
}

}  // namespace grundy::lower
