#include "runtime/native/translate/operation.h"

#include "runtime/native/emit/words.h"

namespace grundy::native {
namespace {

bool has_left_its_fast_path(const vm::Step& step) {
    const bool has_fast_path = step.action != vm::Action::General && step.action != vm::Action::Call;
    return has_fast_path && (step.seen & vm::kSeenGeneral) != 0;
}

}  // namespace

Operation::Operation(Flow& flow, bool keeps_ints_small)
    : flow(flow),
      code(flow.code),
      place(flow.frame().place),
      step(flow.frame().routine->steps[place]),
      instruction(*step.instruction),
      keeps_ints_small(keeps_ints_small),
      is_careful(was_surprised() || has_left_its_fast_path(step)),
      constants_(operand_count()) {
    for (std::size_t index = 0; index < operand_count(); ++index) {
        if (instruction.in[index].kind == ir::Operand::Kind::Slot) continue;
        constants_[index] = Symbol::known(step.inputs[index].in(nullptr));
    }
}

Symbol& Operation::operand(std::size_t index) {
    const ir::Operand& operand = instruction.in[index];
    return operand.kind == ir::Operand::Kind::Slot ? flow.slot(operand.index) : constants_[index];
}

Symbol Operation::fetch(std::size_t index) {
    const ir::Operand& source = instruction.in[index];
    if (source.kind != ir::Operand::Kind::Slot || !source.last_use) return operand(index).borrowed();
    return std::exchange(operand(index), Symbol::unset());
}

std::vector<Symbol> Operation::fetch_from(std::size_t first) {
    std::vector<Symbol> operands;
    while (first < operand_count()) operands.push_back(fetch(first++));
    return operands;
}

bool Operation::may_be_ints_from(std::size_t first) {
    while (first < operand_count() && may_be_int(first)) ++first;
    return first >= operand_count();
}

Symbol Operation::fetch_owned_word(std::size_t index) {
    const Reg bits = flow.word(operand(index));
    return flow.owned_word(fetch(index), bits);
}

Reg Operation::word(std::size_t index) {
    return operand(index).form == Form::Int ? small_word(operand(index).reg) : flow.word(operand(index));
}

void Operation::give_all(std::vector<Symbol> results) {
    // All are in place before any old value is dropped, as that may free what they were read from.
    std::swap_ranges(results.begin(), results.end(), &flow.slot(instruction.out));
    for (const Symbol& old : results) flow.drop(old);
}

void Operation::require(Reg condition) {
    if (!is_careful) return expect(condition);
    flow.fork(
        code.negation(condition), [&] { flow.suspend(general_paths); }, Odds::Unlikely);
}

Reg Operation::integer(std::size_t index) {
    if (operand(index).form != Form::Word) return operand(index).number();
    const Reg word = operand(index).reg;
    require(words::is_small(code, word));
    return words::small_in(code, word);
}

Reg Operation::small_word(Reg number) {
    require(words::fits_small(code, number));
    return words::small(code, number);
}

Symbol Operation::loaded(Reg word, Hold hold) {
    if (!gives_only_ints()) return Symbol::word(word, hold);
    flow.exit_unless(words::is_small(code, word), Reason::Surprise, &step, vm::kSeenOther);
    return Symbol::integer(words::small_in(code, word));
}

}  // namespace grundy::native
