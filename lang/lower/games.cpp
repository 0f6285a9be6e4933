#include "lang/lower/games.h"

#include <fmt/core.h>

#include "lang/advice.h"
#include "lang/keywords.h"
#include "lang/lower/expressions.h"
#include "lang/lower/functions.h"
#include "lang/lower/rules.h"
#include "lang/lower/statements.h"
#include "lang/lower/variables.h"

namespace grundy::lower {
namespace {

using CoordinateKind = ir::Coordinate::Kind;

CoordinateKind kind_of_coordinate(const Node& coordinate) {
    const Node* bound = coordinate.find(Kind::Bound);
    if (bound == nullptr)
        return coordinate.find(Kind::Default) != nullptr ? CoordinateKind::Bookkeeping : CoordinateKind::Pile;
    const std::string_view word = bound->back().text;
    if (word == "int") return CoordinateKind::Int;
    if (word == "sorted") return CoordinateKind::Sorted;
    return word == "any" ? CoordinateKind::Any : CoordinateKind::Member;
}

class GameLowering {
public:
    GameLowering(ModuleContext& module, names::TopStatement definition)
        : module_(module), file_(*definition.file), node_(*definition.node) {}

    ir::Game lower() {
        game_.name = node_[0].text;
        game_.span = span_of(file_, node_.text);
        for (const Node& parameter : parameters_of(node_)) {
            game_.parameters.push_back({std::string(parameter[0].text), parameter.find(Kind::Default) != nullptr});
        }
        for (const Node& coordinate : coordinates_of(node_)) {
            game_.coordinates.push_back({std::string(coordinate[0].text), kind_of_coordinate(coordinate),
                                         coordinate.find(Kind::Default) != nullptr, span_of(file_, coordinate.text)});
        }
        if (node_.size() == 4) game_.bind = lower_bind();
        game_.construct = lower_construct();
        game_.rules = lower_rules();
        return std::move(game_);
    }

private:
    FunctionContext begin_function(ir::Function::Kind kind) {
        return {module_, file_, kind, node_[0].text, game_.span};
    }

    static void check_usable(const FunctionContext& function, const Node& name) {
        if (is_rule_word(name.text)) {
            function.fail(name, fmt::format("`{}` is a reserved word inside a game", name.text), "choose another name");
        }
        if (function.scopes.back().locals.contains(name.text)) {
            function.fail(name, fmt::format("`{}` is both a parameter and a coordinate", name.text));
        }
    }

    void capture_parameters(FunctionContext& function) const {
        for (const Node& parameter : parameters_of(node_)) {
            const std::string_view name = parameter[0].text;
            function.scopes.back().locals[name] = {Local::Role::GameParameter, function.code.add_capture(name)};
        }
    }

    int lower_bind() {
        FunctionContext function = begin_function(ir::Function::Kind::Bind);
        if (node_[1].size() == 0) function.fail(node_[1], "this list of parameters is empty", "leave it out");
        check_parameters(function, node_[1], false);
        std::vector<Operand> values;
        for (const Node& parameter : parameters_of(node_)) {
            check_usable(function, parameter[0]);
            values.push_back(slot_operand(lower_parameter(function, parameter)));
        }
        function.code.emit(Op::MakeGame, function.span(node_[1]), std::move(values));
        return module_.add_function(function.code);
    }

    int lower_construct() {
        FunctionContext function = begin_function(ir::Function::Kind::Construct);
        const Node& list = node_[node_.size() - 2];
        check_parameters(function, list, true);
        capture_parameters(function);
        std::vector<Operand> values;
        for (const Node& coordinate : list.children) {
            check_usable(function, coordinate[0]);
            values.push_back(construct_coordinate(function, coordinate, static_cast<int>(values.size())));
        }
        function.code.emit(Op::MakePosition, function.span(list), std::move(values));
        return module_.add_function(function.code);
    }

    Operand construct_coordinate(FunctionContext& function, const Node& coordinate, int index) const {
        CodeBuilder& code = function.code;
        const TemporaryScope temporaries(code);
        const Span span = function.span(coordinate);
        // The bounds come first, as they cannot see the coordinate itself.
        const Operand bounds = game_.coordinates[index].kind == CoordinateKind::Member
                                   ? lower_bounds(function, coordinate[1].back())
                                   : kAbsent;
        const Operand value = slot_operand(lower_parameter(function, coordinate));
        Label rejected;
        Label admitted;
        code.emit(Op::Admit, span, {value}, value.index, index);
        code.aim_at(rejected);
        if (bounds.kind != Operand::Kind::Absent)
            code.jump(Op::JumpIfFalse, span, {compute(code, Op::In, span, {value, bounds})}, rejected);
        code.jump(Op::Jump, span, {}, admitted);
        code.place(rejected);
        code.emit(Op::Reject, span, {value}, ir::kNowhere, index);
        code.place(admitted);
        return value;
    }

    static Operand lower_bounds(FunctionContext& function, const Node& bounds) {
        const bool is_variable = find_local(function, bounds) || function.module.top_level.is_in_script(bounds.text);
        if (is_among(bounds.text, "list set map dict str string bool float tuple") && !is_variable) {
            function.fail(
                bounds, fmt::format("`{}` is not a bound", bounds.text),
                "a coordinate declares no type; its bounds are `int`, `sorted`, `any` or a set such as `1..n`");
        }
        return lower_expression(function, bounds);
    }

    int lower_rules() {
        FunctionContext function = begin_function(ir::Function::Kind::Rules);
        RulesContext rules{game_};
        function.game = &node_;
        function.rules = &rules;
        auto& locals = function.scopes.back().locals;
        locals["self"] = {Local::Role::Self};
        for (const Node& coordinate : coordinates_of(node_)) {
            const int slot = function.code.add_parameter(coordinate[0].text, coordinate.find(Kind::Default) != nullptr);
            locals[coordinate[0].text] = {Local::Role::Coordinate, slot};
        }
        capture_parameters(function);
        declare_locals(function, node_.back());
        lower_statement(function, node_.back());
        function.code.emit(Op::Return, function.span(node_[0]), {function.code.none()});
        return module_.add_function(function.code);
    }

    ModuleContext& module_;
    const SourceFile& file_;
    const Node& node_;
    ir::Game game_;
};

}  // namespace

std::span<const Node> parameters_of(const Node& game) {
    return game.size() == 4 ? game[1].children : std::span<const Node>();
}

int lower_game(ModuleContext& module, names::TopStatement definition) {
    module.module.games.push_back(GameLowering(module, definition).lower());
    return static_cast<int>(module.module.games.size()) - 1;
}

}  // namespace grundy::lower
