#include "runtime/interpreter/interpreter.h"

#include <optional>

#include "base/system_memory.h"
#include "runtime/interpreter/discoveries.h"
#include "runtime/interpreter/front_end.h"
#include "runtime/interpreter/random_numbers.h"
#include "runtime/native/native_code.h"
#include "runtime/shortcuts/registry.h"
#include "runtime/solve/solver.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/games.h"
#include "runtime/vm/machine.h"

namespace grundy {
namespace {

std::vector<LibraryName> names_in(const Library& library) {
    std::vector<LibraryName> names;
    names.reserve(library.builtins.size());
    for (const Builtin* builtin : library.builtins) {
        names.push_back({builtin->name, builtin->parameters, builtin->is_constant, builtin->effect != Effect::Impure});
    }
    return names;
}

ScriptHooks hooks_for(const RunOptions& options, Console& console) {
    ScriptHooks hooks{{}, options.on_result, options.on_show};
    hooks.param = [&options](const ir::Param& param) -> std::optional<Value> {
        const auto given = options.params.find(param.name);
        return given == options.params.end() ? std::nullopt : std::optional(given->second);
    };
    if (!hooks.result) {
        hooks.result = [&console](const std::string& name, const Value& value) {
            console.print(name + " = " + to_text(value) + "\n");
        };
    }
    if (!hooks.show) {
        hooks.show = [&console](const Value& value) {
            if (!value.is_none()) console.print(to_text(value) + "\n");
        };
    }
    return hooks;
}

Host with_refusals(Host host) {
    if (!host.read_script) {
        host.read_script = [](const std::string& path) -> std::string {
            throw Error(Failure::Script, "cannot read " + path + ": there are no files here");
        };
    }
    if (!host.write_file) {
        host.write_file = [](const std::string& path, std::string_view /*contents*/) {
            throw Error(Failure::Runtime, "cannot write " + path + ": there are no files here");
        };
    }
    return host;
}

/// A game carries a theorem because nothing can be recognised in its rules, so they are not read.
std::function<Methods(const Subject&)> shortcuts_with(const Library& library) {
    return [&library, shortcuts = make_shortcuts()](const Subject& subject) {
        std::unique_ptr<Method> own = library.theorem_of != nullptr ? library.theorem_of(subject) : nullptr;
        if (!own) return shortcuts(subject);
        Methods methods;
        methods.push_back(std::move(own));
        return methods;
    };
}

/// Hands back to the system what was freed before it ends.
struct MemoryReturn {
    ~MemoryReturn() { release_freed_memory(); }
};

}  // namespace

struct Interpreter::State {
    State(const Library& library, Host given, const InterpreterOptions& options)
        : host(with_refusals(std::move(given))),
          limits(options.limits),
          compiler(names_in(library), host.read_script),
          machine(library.builtins, context),
          discoveries(names_in(library), options.explain),
          solver(machine, solver_options(library, options, host.console)) {
        context = {&machine, &solver, &host.console, &random, &host};
        context.discoveries = &discoveries;
    }

    SolverOptions solver_options(const Library& library, const InterpreterOptions& options, Console& console) {
        SolverOptions chosen;
        chosen.plain = options.plain;
        chosen.eager = options.eager;
        chosen.tuning = options.eager ? options.tuning.eager() : options.tuning;
        chosen.sources.shortcuts = shortcuts_with(library);
        chosen.sources.why_no_shortcut = why_no_shortcut;
        chosen.sources.cuts = read_cuts;
        if (host.plug_in_prover != nullptr) host.plug_in_prover(chosen.sources, discoveries.findings);
        if (!options.plain && host.make_native_code != nullptr)
            native_code = host.make_native_code(machine, options.eager);
        if (native_code) chosen.compiler = &native_code->rule_compiler();
        if (options.explain) chosen.report = [&console](const std::string& line) { console.print_error(line + "\n"); };
        return chosen;
    }

    MemoryReturn memory_return;  // It comes first, so it ends last.
    Host host;
    Limits limits;
    std::optional<Budget> budget;  // Made when it is first needed, as it owns a thread.
    std::uint64_t resets = 0;
    Context context;
    RandomNumbers random;
    Compiler compiler;
    Machine machine;
    Discoveries discoveries;
    std::unique_ptr<NativeCode> native_code;
    Solver solver;
};

Interpreter::Interpreter(const Library& library, Host host, InterpreterOptions options)
    : state_(std::make_unique<State>(library, std::move(host), options)) {
    std::vector<Diagnostic> warnings;
    const Script games =
        state_->compiler.compile("games.game", std::string(library.source), CompileMode::Library, warnings);
    state_->machine.load(games);
    for (const ir::Definition& definition : games->definitions) {
        if (!definition.is_game || library.impartial_test_of == nullptr) continue;
        const Value game = state_->machine.read_global(definition.global);
        vm::loaded(game.as<Game>()).is_impartial_at = library.impartial_test_of(game.as<Game>());
    }
}

Interpreter& Interpreter::operator=(Interpreter&&) noexcept = default;

Interpreter::~Interpreter() = default;

Script Interpreter::compile(std::string name, std::string text, CompileMode mode) {
    std::vector<Diagnostic> warnings;
    Script script;
    within_limits([&] { script = state_->compiler.compile(std::move(name), std::move(text), mode, warnings); });
    for (const Diagnostic& warning : warnings) report(warning);
    return script;
}

std::string Interpreter::read_script(const std::string& path) {
    std::string text;
    within_limits([&] { text = state_->host.read_script(path); });
    return text;
}

void Interpreter::run(const Script& script, const RunOptions& options) {
    within_limits([&] {
        state_->discoveries.why_none.clear();
        state_->discoveries.unproved.clear();
        state_->machine.load(script);
        state_->machine.run(*script, hooks_for(options, *state_->context.console));
    });
}

void Interpreter::within_limits(const std::function<void()>& work) {
    Budget& budget =
        state_->budget ? *state_->budget : state_->budget.emplace(state_->limits, state_->host.surroundings);
    budget.run(work);
}

void Interpreter::reset() {
    state_->machine.reset_variables();
    state_->random.seed(0);
    // Code that takes only microseconds of each run gains too little to pay for LLVM, however many runs there are.
    constexpr int kRunsPerCooling = 1024;
    if (state_->native_code && ++state_->resets % kRunsPerCooling == 0) state_->native_code->cool_down();
}

void Interpreter::set_limits(Limits limits) {
    state_->budget.reset();
    if (state_->native_code) state_->native_code->finish_compiling();
    state_->limits = limits;
}

void Interpreter::set_limits(Limits limits, Surroundings surroundings) {
    set_limits(limits);
    state_->host.surroundings = std::move(surroundings);
}

void Interpreter::report(const Diagnostic& diagnostic) {
    Console& console = *state_->context.console;
    if (console.front_end != nullptr) return console.front_end->report(diagnostic);
    std::string text = render(diagnostic, console.err.color);
    if (!text.ends_with('\n')) text += '\n';
    console.print_error(text);
}

Context& Interpreter::context() { return state_->context; }

}  // namespace grundy
