// `sg(G(a, b))`, `outcome`, `wins` and `loses` as an array read. No position is made, and its bounds need no check,
// since only positions within them have answers in a table.

#include <cstddef>

#include "runtime/native/topics.h"
#include "runtime/tables/game_memory.h"

namespace grundy::native {
namespace {

using vm::Intrinsic;

/// The question that the next instruction asks of this call's result, and of nothing else.
Intrinsic question_asked(Operation& operation) {
    const vm::Step& next = (&operation.step)[1];
    const ir::Instruction& call = *next.instruction;
    if (next.action != vm::Action::Call || call.in.size() != 2 || call.out == ir::kNowhere) return Intrinsic::None;
    const ir::Operand& position = call.in[1];
    if (call.in[0].kind != ir::Operand::Kind::Constant || position.kind != ir::Operand::Kind::Slot ||
        position.index != operation.instruction.out || !position.last_use) {
        return Intrinsic::None;
    }
    const vm::BuiltinFunction* builtin = vm::as_builtin(next.first.in(nullptr));
    return builtin != nullptr && builtin->intrinsic >= Intrinsic::Sg ? builtin->intrinsic : Intrinsic::None;
}

class TableRead {
public:
    TableRead(Operation& operation, Intrinsic question)
        : operation_(operation), flow_(operation.flow), code_(operation.code), question_(question) {}

    void write(const Game& game) {
        const vm::Globals& globals = flow_.unit.engine.globals;
        const Reg memory = field(Reg::address(&game.memory), 0);
        Junction misses;
        miss_unless(code_.test(Test::NotEqual, memory, 0), misses);
        const Reg fresh_at = field(memory, offsetof(GameMemory, reads) + offsetof(Reads, fresh_at));
        const Reg is_fresh = code_.test(Test::Equal, fresh_at, field(Reg::address(&globals.epoch), 0));
        // In a pure scope the solver must note what the answer depends on.
        miss_unless(code_.both(is_fresh, code_.test(Test::Equal, field(Reg::address(&globals.scope.reads), 0), 0)),
                    misses);
        if (question_ != Intrinsic::Sg) {
            Junction unknown;
            answer(read(code_.add(memory, offsetof(GameMemory, outcome)), unknown));
            flow_.merge(std::move(unknown));
        }
        const Reg sg = read(code_.add(memory, offsetof(GameMemory, sg)), misses);
        answer(question_ == Intrinsic::Sg ? sg : code_.widen(code_.test(Test::NotEqual, sg, 0)));
        flow_.merge(std::move(misses));
    }

private:
    Reg field(Reg address, std::size_t offset) {
        return code_.load(Memory::View, code_.add(address, static_cast<std::int64_t>(offset)));
    }

    void miss_unless(Reg condition, Junction& misses) {
        flow_.fork(
            code_.negation(condition), [&] { flow_.suspend(misses); }, Odds::Unlikely);
    }

    Reg read(Reg view, Junction& misses) {
        static_assert(offsetof(AnswerView, table) == 0);
        const std::size_t axes = operation_.operand_count() - 1;
        Reg index = 0, inside = 1;
        for (std::size_t axis = 0; axis < axes; ++axis) {
            const Reg along = code_.op("sub", operation_.operand(axis + 1).number(),
                                       field(view, offsetof(DenseView, low) + 8 * axis));
            inside =
                code_.both(inside, code_.test(Test::Below, along, field(view, offsetof(DenseView, extent) + 8 * axis)));
            index = code_.op(
                "add", index,
                axis + 1 == axes ? along : code_.op("mul", along, field(view, offsetof(DenseView, stride) + 8 * axis)));
        }
        miss_unless(inside, misses);
        const Reg number = code_.op("sub", cell_at(view, index), field(view, offsetof(AnswerView, bias)));
        miss_unless(code_.test(Test::GreaterEqual, number, 0), misses);
        return number;
    }

    Reg cell_at(Reg view, Reg index) {
        const Reg cells = field(view, offsetof(DenseView, cells)), width = field(view, offsetof(DenseView, cell_bytes));
        const Assembly::Variable cell = code_.variable(0);
        const Assembly::Block done = code_.new_block();
        for (const int bytes : {1, 2, 4, 8}) {
            code_.when(bytes == 8 ? 1 : code_.test(Test::Equal, width, bytes), [&] {
                code_.set(cell, code_.load(Memory::Cell, code_.add(cells, code_.multiply(index, bytes)), bytes));
                code_.jump(done);
            });
        }
        code_.enter(done);
        return code_.get(cell);
    }

    /// Ends the path after the question.
    void answer(Reg number) {
        Symbol result = Symbol::in_register(question_ == Intrinsic::Sg ? Form::Int : Form::Outcome, number);
        if (question_ == Intrinsic::Wins || question_ == Intrinsic::Loses) {
            result =
                Symbol::boolean(code_.widen(code_.test(Test::Equal, number, question_ == Intrinsic::Wins ? 1 : 0)));
        }
        flow_.assign(flow_.slot((&operation_.step)[1].out), std::move(result));
        flow_.go_to(operation_.place + 2);
        flow_.frame().place = operation_.place;
    }

    Operation& operation_;
    Flow& flow_;
    Assembly& code_;
    Intrinsic question_;
};

}  // namespace

void try_table(Operation& operation) {
    const Value callee = operation.operand(0).constant;
    if (!callee.is<Game>() || operation.instruction.target != ir::kNowhere) return;
    const Game& game = callee.as<Game>();
    const std::size_t count = operation.operand_count() - 1;
    if (game.is_family || game.is_misere() || count != game.signature->coordinates.size() || count == 0 ||
        count > kMaxDenseAxes)
        return;
    for (std::size_t index = 1; index <= count; ++index) {
        if (!operation.operand(index).is_int()) return;
    }
    const Intrinsic question = question_asked(operation);
    if (question == Intrinsic::None) return;
    operation.flow.unit.kept.push_back(callee);
    TableRead(operation, question).write(game);
}

}  // namespace grundy::native
