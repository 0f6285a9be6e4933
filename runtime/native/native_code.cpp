#include "runtime/native/native_code.h"

#include "runtime/native/rule_compiler.h"
#include "runtime/native/script_compiler.h"
#include "runtime/vm/machine.h"

namespace grundy {

struct NativeCode::State {
    State(vm::Engine& engine, bool eager)
        : engine(engine), backend(eager), scripts(engine, backend), rules(engine, backend) {}

    vm::Engine& engine;
    native::Backend backend;
    native::ScriptCompiler scripts;
    native::KernelCompiler rules;
};

NativeCode::NativeCode(Machine& machine, bool eager) : state_(std::make_unique<State>(machine.engine(), eager)) {
    state_->engine.compiler = &state_->scripts;
}

NativeCode::~NativeCode() { state_->engine.compiler = nullptr; }

bool NativeCode::is_wanted() { return !native::is_turned_off(); }

void NativeCode::finish_compiling() { state_->backend.finish(); }

void NativeCode::cool_down() {
    state_->scripts.cool_down();
    state_->rules.cool_down();
}

RuleCompiler& NativeCode::rule_compiler() { return state_->rules; }

}  // namespace grundy
