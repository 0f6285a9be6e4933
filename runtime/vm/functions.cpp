#include "runtime/vm/functions.h"

#include <fmt/core.h>

#include <algorithm>

#include "lang/names/signature.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/numbers/number.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/closure.h"
#include "runtime/vm/engine.h"
#include "runtime/vm/interpret.h"

namespace grundy::vm {
namespace {

class WatchedCalls final : public KeptCalls {
public:
    explicit WatchedCalls(const Function& function) : function_(function), globals_(function.engine.globals) {}

    Value call(Values arguments) override {
        const ReadScope scope(globals_, reads_);
        return function_.call(arguments);
    }

    bool revalidate() override {
        const bool fresh = globals_.is_fresh(reads_);
        if (!fresh) reads_ = {};
        globals_.depend_on(reads_);
        return fresh;
    }

private:
    const Function& function_;
    Globals& globals_;
    Reads reads_;
};

Frame& push_generator(const ScriptGenerator& generator, ItemVisitor visitor) {
    Frame& frame = generator.engine.push(generator.routine);
    std::copy(generator.captures.begin(), generator.captures.end(), frame.slots());
    frame.self() = Value::share(&generator);
    frame.visitor = visitor;
    return frame;
}

/// Holds a generator's slots between its items.
class GeneratorCursor final : public Cursor {
public:
    explicit GeneratorCursor(const ScriptGenerator& generator) : generator_(Value::share(&generator)) {}

    bool next(Value& item) override {
        if (std::exchange(finished_, true)) return false;
        Engine& engine = generator_.as<ScriptGenerator>().engine;
        Frame& frame = push_generator(generator_.as<ScriptGenerator>(), {});
        if (step_ != nullptr) {
            std::move(slots_.begin(), slots_.end(), frame.slots());
            frame.step = step_;
        }
        Value result = interpret(engine);
        if (engine.stack.top() != &frame) return false;
        step_ = frame.step;
        slots_.assign(std::move_iterator(frame.slots()), std::move_iterator(&frame.self()));
        engine.stack.pop();
        item = std::move(result);
        finished_ = false;
        return true;
    }

private:
    Value generator_;
    std::vector<Value> slots_;
    Step* step_ = nullptr;
    bool finished_ = false;
};

Intrinsic intrinsic_named(std::string_view name) {
    using enum Intrinsic;
    // clang-format off
    constexpr std::pair<std::string_view, Intrinsic> kIntrinsics[] = {
        {"min", Min}, {"max", Max}, {"sum", Sum}, {"count", Count}, {"any", Any}, {"all", All}, {"mex", Mex},
        {"nim_sum", NimSum}, {"mex step", MexStep}, {"mex end", MexEnd}, {"abs", Abs}, {"len", Len},
        {"popcount", Popcount}, {"bit_length", BitLength}, {"range", Range}, {"replaced", Replaced},
        {"without", Without}, {"sorted", Sorted}, {"reversed", Reversed}, {"int", Int}, {"gcd", Gcd},
        {"isqrt", Isqrt}, {"get", Get}, {"enumerate", Enumerate}, {"zip", Zip}, {"ord", Ord}, {"str", Str},
        {"divmod", Divmod}, {"pow", Pow}, {"is_prime", IsPrime}, {"misere", Misere}, {"sg", Sg}, {"outcome", Outcome},
        {"wins", Wins}, {"loses", Loses}, {"score", Score}, {"min step", Min}, {"max step", Max},
    };
    // clang-format on
    const auto* found = std::ranges::find(kIntrinsics, name, &std::pair<std::string_view, Intrinsic>::first);
    return found == std::end(kIntrinsics) ? None : found->second;
}

Value parse_default(std::string_view text) {
    if (text == "none") return Value::none();
    if (text == "true" || text == "false") return Value::boolean(text == "true");
    if (text.front() == '"') {
        std::string content;
        for (std::size_t at = 1; at + 1 < text.size(); ++at) {
            const bool is_line_end = text.substr(at, 2) == "\\n";
            content += is_line_end ? '\n' : text[at];
            at += is_line_end ? 1 : 0;
        }
        return make_string(content);
    }
    const std::size_t stars = text.find("**");
    if (stars == std::string_view::npos) return parse_number(text).value();
    return power(parse_default(text.substr(0, stars)), parse_default(text.substr(stars + 2)));
}

BuiltinFunction::Parameter parse_parameter(std::string_view text) {
    if (text.ends_with('?')) return {text.substr(0, text.size() - 1), true};
    const std::size_t equals = text.find(" = ");
    if (equals == std::string_view::npos) return {text};
    return {text.substr(0, equals), true, parse_default(text.substr(equals + 3))};
}

}  // namespace

Value Function::call(Values arguments) const { return call_with_copies(engine, Value::share(this), arguments); }

std::unique_ptr<KeptCalls> Function::keep_calls() const { return std::make_unique<WatchedCalls>(*this); }

std::string Closure::describe() const {
    const std::string& name = routine->function.name;
    return name.empty() ? "<fn>" : fmt::format("<fn {}>", name);
}

std::unique_ptr<Cursor> ScriptGenerator::open() const { return std::make_unique<GeneratorCursor>(*this); }

void ScriptGenerator::for_each(ItemVisitor visitor) const {
    push_generator(*this, visitor);
    interpret(engine);
}

BuiltinFunction::BuiltinFunction(Engine& engine, const Builtin& builtin, std::size_t number)
    : Function(engine, nullptr), builtin(builtin), intrinsic(intrinsic_named(builtin.name)), number_(number) {
    for (std::string_view rest = builtin.parameters; !rest.empty();) {
        parameters.push_back(parse_parameter(names::take_parameter(rest)));
    }
    while (positional < parameters.size() && !parameters[positional].name.starts_with('*')) ++positional;
}

std::string BuiltinFunction::describe() const { return fmt::format("<fn {}>", builtin.name); }

Value make_closure(Engine& engine, Routine& routine, Values captures) {
    if (routine.function.kind == ir::Function::Kind::Generator) {
        return Value::adopt(new ScriptGenerator(engine, routine, captures));
    }
    return Value::adopt(new Closure(engine, routine, captures));
}

}  // namespace grundy::vm

namespace grundy {

std::optional<ClosureCode> closure_code(const Value& value) {
    const vm::Routine* routine = nullptr;
    if (value.is<Callable>()) routine = value.as<vm::Function>().routine;
    if (value.is<Generator>()) routine = &value.as<vm::ScriptGenerator>().routine;
    if (routine == nullptr) return std::nullopt;
    return ClosureCode{routine->program.module.get(), &routine->function, value.as<Opaque>().ingredients()};
}

const Builtin* builtin_of(const Value& value) {
    const vm::BuiltinFunction* function = vm::as_builtin(value);
    return function != nullptr ? &function->builtin : nullptr;
}

}  // namespace grundy
