#include "runtime/vm/calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/fail.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/interpret.h"
#include "runtime/vm/operands.h"

namespace grundy::vm {
namespace {

[[noreturn]] void fail_on_itself(const Routine& routine, Values arguments) {
    std::string text;
    for (const Value& argument : arguments) {
        if (!argument.is_unset()) text += (text.empty() ? "" : ", ") + brief(argument);
    }
    fail(fmt::format("{}({}) depends on itself", routine.function.name, text),
         "a memo function cannot need the very answer that it is computing");
}

Value begin_memo_call(const Closure& closure, std::span<Value> bound) {
    Globals& globals = closure.engine.globals;
    if (closure.memo == nullptr || !globals.is_fresh(closure.memo->reads)) {
        closure.memo = std::make_unique<Memo>(bound.size());
    }
    for (Value& argument : bound) {
        if (!argument.is_small() && !argument.is_unset()) argument = exact_key(argument, "a memo argument");
    }
    Memo& memo = *closure.memo;
    const int entry = memo.find_or_add(bound);
    if (memo.state(entry) == Memo::State::Known) {
        globals.depend_on(memo.reads);
        return memo.answer(entry);
    }
    if (memo.state(entry) == Memo::State::Running) fail_on_itself(*closure.routine, bound);
    Frame& frame = push_frame(closure.engine, *closure.routine, bound, closure.captures, Value::share(&closure));
    memo.state(entry) = Memo::State::Running;
    frame.memo_entry = entry;
    frame.outer_scope = globals.scope.reads == &memo.reads ? globals.scope : globals.open(memo.reads);
    return Value::unset();
}

[[noreturn]] void fail_to_call(const Value& callee) {
    std::string help;
    if (callee.is<Position>()) help = "it has all its coordinates already";
    if (callee.is<List>()) help = "to read an item, write xs[i]";
    if (callee.is_int()) help = "to multiply, write *; or has a variable taken the name of a function?";
    fail(fmt::format("{} is {}, which cannot be called", brief(callee), type_phrase(callee)), help);
}

[[noreturn]] void fail_as_impure(const Builtin& builtin) {
    fail(fmt::format("{} cannot be used while a game's rules or a memo function run", builtin.name), purity_help());
}

void check_effect(const BuiltinFunction& function) {
    const Effect effect = function.builtin.effect;
    if (effect == Effect::Impure && function.engine.globals.scope.reads != nullptr) fail_as_impure(function.builtin);
    if (effect == Effect::Question && function.engine.refuses_questions) throw QuestionRefused();
}

/// In a negative game, `self` is the game as it was defined, and what a move leaves is negated whole.
class NegatingSink final : public MoveSink {
public:
    explicit NegatingSink(MoveSink& sink) : sink_(sink) { wants_labels = sink.wants_labels; }

    bool offer(Values coordinates, const Value& gain, const Value& label) override {
        return sink_.offer(coordinates, gain, label);
    }
    bool offer_again(Values coordinates, const Value& gain, const Value& label) override {
        return sink_.offer_again(coordinates, gain, label);
    }
    bool offer_split(const Value& rest, const Value& counts, bool unequal, const Value& label) override {
        return sink_.offer_split(rest, counts, unequal, label);
    }
    bool offer_leave(const Value& position, const Value& label) override {
        return sink_.offer_leave(negate_position(position), label);
    }

private:
    MoveSink& sink_;
};

}  // namespace

Frame& push_frame(Engine& engine, Routine& routine, std::span<Value> bound, Values captures, Value self) {
    Frame& frame = engine.push(routine);
    std::copy(captures.begin(), captures.end(), std::move(bound.begin(), bound.end(), frame.slots()));
    frame.self() = std::move(self);
    return frame;
}

Value begin_call(const Closure& closure, CallArguments arguments) {
    poll_budget();
    Routine& routine = *closure.routine;
    const bool is_bound = arguments.keywords.empty() && std::ssize(arguments.values) == routine.parameter_count;
    Operands room(is_bound ? 0 : routine.parameter_count);
    if (!is_bound) bind_arguments(routine, arguments, room.all());
    const std::span<Value> bound = is_bound ? arguments.values : room.all();
    if (routine.function.kind == ir::Function::Kind::Memo) return begin_memo_call(closure, bound);
    push_frame(closure.engine, routine, bound, closure.captures, Value::share(&closure));
    return Value::unset();
}

void finish_memo_call(Engine& engine, Frame& frame, const Value& answer) {
    Memo& memo = *frame.self().as<Closure>().memo;
    memo.state(frame.memo_entry) = answer.is_unset() ? Memo::State::Unknown : Memo::State::Known;
    memo.answer(frame.memo_entry) = answer;
    engine.globals.close(frame.outer_scope);
}

Value call_builtin(const BuiltinFunction& function, CallArguments arguments) {
    check_effect(function);
    Operands bound(function.parameters.size());
    bind_arguments(function, arguments, bound.all());
    return function.builtin.call(function.engine.context, bound.all());
}

Value call_without_binding(Engine& engine, std::span<Value> operands) {
    const Value& callee = operands[0];
    const std::size_t count = operands.size() - 1;
    if (callee.is<Game>()) return natural_position(engine, callee.as<Game>(), operands.subspan(1));
    const BuiltinFunction* function = as_builtin(callee);
    if (function == nullptr || count != function->positional || count != function->parameters.size())
        return Value::unset();
    check_effect(*function);
    return function->builtin.call(engine.context, operands.subspan(1));
}

Value call_value(Engine& engine, const Value& callee, CallArguments arguments, OutOfBounds mode) {
    if (const BuiltinFunction* function = as_builtin(callee)) return call_builtin(*function, arguments);
    if (callee.is<Game>()) return call_game(engine, callee.as<Game>(), arguments, mode);
    const Closure* closure = as_closure(callee);
    if (closure == nullptr) fail_to_call(callee);
    Value known = begin_call(*closure, arguments);
    return known.is_unset() ? interpret(engine) : std::move(known);
}

Value call_with_copies(Engine& engine, const Value& callee, Values arguments, OutOfBounds mode) {
    Operands copies(arguments.size());
    std::copy(arguments.begin(), arguments.end(), copies.all().begin());
    return call_value(engine, callee, {copies.all()}, mode);
}

ir::Verdict run_rules_by(Engine& engine, Routine& rules, const Game& game, Values coordinates, MoveSink& sink,
                         Values extras) {
    const LoadedGame& slot = loaded(game);
    engine.globals.note(*slot.stamp);
    Frame& frame = engine.push(rules);
    Value* const after_parameters =
        std::uninitialized_copy(game.parameters.begin(), game.parameters.end(),
                                std::uninitialized_copy(coordinates.begin(), coordinates.end(), frame.slots()));
    if (reads_mover(game)) *after_parameters = Value::small(game.mover());
    std::uninitialized_copy(extras.begin(), extras.end(), frame.slots() + slot.rules->self_slot());
    frame.self() = Value::share(&as_defined(game));
    NegatingSink negating(sink);
    frame.sink = game.is_negative() ? &negating : &sink;
    const Value verdict = interpret(engine);
    return verdict.is_small() ? static_cast<ir::Verdict>(verdict.as_small()) : ir::Verdict::None;
}

}  // namespace grundy::vm
