#pragma once

#include <deque>
#include <span>
#include <vector>

#include "runtime/vm/builtin.h"
#include "runtime/vm/call_stack.h"
#include "runtime/vm/games.h"
#include "runtime/vm/globals.h"
#include "runtime/vm/routine.h"

namespace grundy {
struct ScriptHooks;
}

namespace grundy::vm {

/// The state behind a Machine, shared by the parts of the VM and by native code.
struct Engine {
    Engine(std::span<const Builtin* const> library, Context& context, Globals& globals)
        : library(library.begin(), library.end()),
          context(context),
          globals(globals),
          builtins(library.size(), Value::unset()) {}

    Value constant(const ir::Constant& constant);

    Routine& decoded(Routine& routine) {
        if (routine.steps.empty()) decode(*this, routine);
        return routine;
    }
    Frame& push(Routine& routine) { return stack.push(decoded(routine)); }

    std::vector<const Builtin*> library;
    Context& context;
    Globals& globals;
    std::deque<Program> programs;
    Games games;
    std::vector<Value> builtins;  // Each is made at its first use.
    CallStack stack;
    const ScriptHooks* hooks = nullptr;
    std::uint64_t routines_loaded = 0;
};

}  // namespace grundy::vm
