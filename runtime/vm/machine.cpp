#include "runtime/vm/machine.h"

#include "runtime/value/collections/collections.h"
#include "runtime/value/numbers/number.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/interpret.h"
#include "runtime/vm/reducers.h"

namespace grundy {
namespace {

/// Closures sort after builtins, whose origin is their place in the library.
constexpr std::uint64_t kFirstRoutineSerial = 1 << 20;

vm::Program* find_program(vm::Engine& engine, const ir::Module& module) {
    const auto found = engine.programs.find(&module);
    return found == engine.programs.end() ? nullptr : &found->second;
}

}  // namespace

vm::Engine::Engine(std::span<const Builtin* const> library, Context& context, Globals& globals)
    : library(library.begin(), library.end()), context(context), globals(globals) {
    for (const Builtin& builtin : reducer_builtins()) this->library.push_back(&builtin);
    builtins.resize(this->library.size(), Value::unset());
}

Value vm::Engine::constant(const ir::Constant& constant) {
    switch (constant.kind) {
        case ir::Constant::Kind::None: return Value::none();
        case ir::Constant::Kind::Bool: return Value::boolean(constant.number != 0);
        case ir::Constant::Kind::Int: return Value::integer(constant.number);
        case ir::Constant::Kind::Numeral: return parse_number(constant.text).value();
        case ir::Constant::Kind::String: return make_string(constant.text);
        case ir::Constant::Kind::Builtin: break;
    }
    Value& made = builtins[constant.number];
    if (made.is_unset()) {
        const Builtin& builtin = *library[constant.number];
        made = builtin.is_constant ? builtin.call(context, {})
                                   : Value::adopt(new BuiltinFunction(*this, builtin, constant.number));
    }
    return made;
}

Machine::Machine(std::span<const Builtin* const> library, Context& context)
    : engine_(std::make_unique<vm::Engine>(library, context, globals_)) {}

Machine::~Machine() = default;

void Machine::load(const std::shared_ptr<const ir::Module>& module) {
    if (find_program(*engine_, *module) != nullptr) return;
    if (engine_->compiler != nullptr && !module->definitions.empty()) engine_->compiler->forget();
    globals_.declare(*module->global_names);
    vm::Program& program = engine_->programs[module.get()];
    program.module = module;
    for (const ir::Function& function : module->functions) {
        program.routines.emplace_back(program, function, kFirstRoutineSerial + engine_->routines_loaded++);
    }
    for (const ir::Definition& definition : module->definitions) {
        vm::Global& global = globals_[definition.global];
        globals_.invalidate(global);
        globals_.define(global, definition.is_game
                                    ? engine_->games.define(program, module->games[definition.index], global)
                                    : vm::make_closure(*engine_, program.routines[definition.index], {}));
    }
}

void Machine::run(const ir::Module& module, const ScriptHooks& hooks) {
    vm::Routine& main = find_program(*engine_, module)->routines[module.main];
    engine_->hooks = &hooks;
    engine_->push(main);
    vm::interpret(*engine_);
    const SourceFile* file = main.function.span.file;
    if (file != nullptr && file->is_library) globals_.keep_all();
}

void Machine::reset_variables() { globals_.reset_variables(); }

Value Machine::call(const Value& callee, Values arguments) { return vm::call_with_copies(*engine_, callee, arguments); }

std::optional<Value> Machine::try_position(const Game& game, Values coordinates) {
    Value position = vm::call_with_copies(*engine_, Value::share(&game), coordinates, vm::OutOfBounds::Unset);
    if (position.is_unset()) return std::nullopt;
    return position;
}

ir::Verdict Machine::run_rules(const Game& game, Values coordinates, MoveSink& sink) {
    return vm::run_rules_by(*engine_, *vm::loaded(game).rules, game, coordinates, sink);
}

Value Machine::read_global(int global) {
    globals_.note(globals_[global]);
    return globals_[global].value;
}

Value Machine::make_closure(const ir::Module& module, int function, Values captures) {
    return vm::make_closure(*engine_, find_program(*engine_, module)->routines[function], captures);
}

Value Machine::constant(const ir::Constant& constant) { return engine_->constant(constant); }

}  // namespace grundy
