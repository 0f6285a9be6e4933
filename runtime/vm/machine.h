#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "lang/ir.h"
#include "runtime/vm/builtin.h"
#include "runtime/vm/globals.h"
#include "runtime/vm/reads.h"
#include "runtime/vm/rules.h"

namespace grundy {

namespace vm {
struct Engine;
}

/// How a module's top level meets the program that runs it.
struct ScriptHooks {
    std::function<std::optional<Value>(const ir::Param&)> param;
    std::function<void(const std::string& name, const Value&)> result;
    std::function<void(const Value&)> show;
};

/// Runs IR, and owns the globals. Use it inside Budget::run. After an Error it is ready for more.
class Machine {
public:
    Machine(std::span<const Builtin* const> library, Context& context);
    ~Machine();

    /// Stores the module's definitions in their globals. Loading the same module again changes nothing.
    void load(const std::shared_ptr<const ir::Module>& module);
    /// Runs the top level of a loaded module.
    void run(const ir::Module& module, const ScriptHooks& hooks);
    /// Unsets the variables before the next row of a batch. One that then gets an identical value gets its old stamp
    /// back, so tables that read it live on.
    void reset_variables();

    /// Calls a function, or a game (giving a position) or a family (giving a game).
    Value call(const Value& callee, Values arguments);
    /// As writing the position does, with defaults for coordinates left out; nothing if it is out of bounds.
    std::optional<Value> try_position(const Game& game, Values coordinates);
    /// Runs the rules of a game of normal play at one position. Call it inside a PureScope.
    ir::Verdict run_rules(const Game& game, Values coordinates, MoveSink& sink);

    /// A global's value, or unset. It counts as read by the open PureScope.
    Value read_global(int global);
    Value constant(const ir::Constant& constant);
    /// As MakeClosure does, for a loaded module.
    Value make_closure(const ir::Module& module, int function, Values captures);

    /// Changes whenever a global that any Reads holds changes.
    [[nodiscard]] std::uint64_t epoch() const { return globals_.epoch; }
    [[nodiscard]] bool is_fresh(Reads& reads) { return globals_.is_fresh(reads); }
    /// Whether a PureScope is open.
    [[nodiscard]] bool is_pure() const { return globals_.scope.reads != nullptr; }
    /// Makes the open PureScope, if any, depend on all that `used` does: for an answer taken from memory.
    void depend_on(const Reads& used) { globals_.depend_on(used); }

    /// For native code.
    [[nodiscard]] vm::Engine& engine() { return *engine_; }

private:
    friend class PureScope;

    vm::Globals globals_;
    std::unique_ptr<vm::Engine> engine_;
};

/// While one is open, impure operations are errors and each global that is read is added to `reads`. On closing, also
/// by an exception, the enclosing scope comes to depend on them too.
class PureScope : vm::ReadScope {
public:
    PureScope(Machine& machine, Reads& reads) : ReadScope(machine.globals_, reads) {}
};

}  // namespace grundy
