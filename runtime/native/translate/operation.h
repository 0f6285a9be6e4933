#pragma once

#include <vector>

#include "runtime/native/translate/flow.h"

namespace grundy::native {

/// The instruction being translated. Its translation makes all its checks before it changes any slot, so that the VM
/// or the general path can perform the instruction from the start.
class Operation {
public:
    Operation(Flow& flow, bool keeps_ints_small);

    [[nodiscard]] std::size_t operand_count() const { return instruction.in.size(); }
    Symbol& operand(std::size_t index);
    /// Takes the operand at its last use, and otherwise borrows it.
    Symbol fetch(std::size_t index);
    /// The same for each operand from `first` on.
    std::vector<Symbol> fetch_from(std::size_t first);
    Symbol fetch_owned_word(std::size_t index);
    void give(Symbol result) { flow.assign(flow.slot(instruction.out), std::move(result)); }
    /// To the slots from `out` up.
    void give_all(std::vector<Symbol> results);
    void give_truth(Reg condition) { give(Symbol::boolean(code.widen(condition))); }
    void jump_if(Reg condition) {
        flow.fork(condition, [&] { flow.go_to(instruction.target); });
    }

    /// Otherwise takes the general path if the instruction has needed it before, or else exits.
    void require(Reg condition);
    /// Otherwise exits, and the next translation knows that it `was_surprised`.
    void expect(Reg condition) { flow.exit_unless(condition, Reason::Surprise, &step, vm::kSeenSurprise); }
    /// Otherwise the instruction is an error, which the VM reports.
    void require_valid(Reg condition) { flow.exit_unless(condition, Reason::Planned); }

    /// Whether it is an int, or a Word that may be one.
    bool may_be_int(std::size_t index) { return operand(index).is_int() || operand(index).form == Form::Word; }
    /// The same for each operand from `first` on.
    bool may_be_ints_from(std::size_t first);
    /// As may_be_int(), where a bool counts as one.
    bool may_be_number(std::size_t index) { return may_be_int(index) || operand(index).is_bool(); }
    /// Requires may_be_number.
    Reg integer(std::size_t index);
    /// The bits of an operand's Value, which is made if need be.
    Reg word(std::size_t index);
    /// The bits of a small int.
    Reg small_word(Reg number);
    /// A Word that was just loaded, as an Int if the instruction has only ever given those.
    Symbol loaded(Reg word, Hold hold);

    [[nodiscard]] bool was_surprised() const { return (step.seen & vm::kSeenSurprise) != 0; }
    [[nodiscard]] bool gives_only_ints() const {
        return (step.seen & (vm::kSeenSmall | vm::kSeenOther)) == vm::kSeenSmall;
    }

    Flow& flow;
    Assembly& code;
    const int place;
    vm::Step& step;
    const ir::Instruction& instruction;
    const bool keeps_ints_small;
    bool is_careful;  // Whether require() takes the general path.
    Junction general_paths;

private:
    std::vector<Symbol> constants_;
};

/// The general path: a call to the VM's own implementation of the instruction.
void hand_over(Operation& operation);
/// Moves past the instruction, and turns the Words that it gave into Ints if it has only ever given those.
void narrow_results(Operation& operation);

}  // namespace grundy::native
