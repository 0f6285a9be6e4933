#pragma once

#include <memory>

namespace grundy {

class Machine;
class RuleCompiler;

/// Compiles a machine's hot loops and functions, and the rules that its solver asks for. It loads LLVM only then.
class NativeCode {
public:
    /// False if the environment turns native code off, with GRUNDY_NATIVE=0.
    static bool is_wanted();

    /// If `eager`, it compiles whatever repeats at all, and waits for the result. Make it before any code runs.
    NativeCode(Machine& machine, bool eager);
    ~NativeCode();

    [[nodiscard]] RuleCompiler& rule_compiler();
    /// Waits until no thread is compiling, so that the process may fork.
    void finish_compiling();
    /// Forgets how often the script's code has run so far. What is compiled stays.
    void cool_down();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grundy
