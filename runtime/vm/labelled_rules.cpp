#include "runtime/vm/labelled_rules.h"

#include <algorithm>
#include <set>

#include "lang/lower/last_use.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/vm/calls.h"
#include "runtime/vm/functions.h"
#include "runtime/vm/label_patterns.h"

namespace grundy::vm {
namespace {

using ir::Op;

/// Only ranges and endless sets can be too long to go through, and they hold nothing but ints.
Value pick_items(Context& /*context*/, Arguments arguments) {
    const Value &label = arguments[0], &items = arguments[1], &most = arguments[2];
    if (!items.is<Range>() && !is_endless(items)) return items;
    Value picked = make_set();
    for (const Value& pattern : arguments[3].as<List>().items()) {
        const std::optional<std::vector<Integer>> variables = variables_giving(pattern, label);
        if (!variables) return items;
        for (const Integer& variable : *variables) {
            const bool is_too_much = most.is_int() && variable > Integer(most);
            if (!is_too_much && contains(items, variable.value())) set_insert(picked, variable.value());
        }
    }
    return to_list(picked);
}

constexpr Builtin kPickItems{.name = "pick",
                             .parameters = "label, items, most, *patterns",
                             .summary = "",
                             .example = "",
                             .example_output = "",
                             .call = pick_items};

bool gives_slot(const ir::Instruction& instruction, int slot) {
    const int count = instruction.op == Op::Unpack ? instruction.detail : 1;
    return instruction.out != ir::kNowhere && slot >= instruction.out && slot < instruction.out + count;
}

/// Writes the copy of a game's rules. Its first two new slots are for the label and for kPickItems.
class NarrowingWriter {
public:
    explicit NarrowingWriter(const ir::Function& rules)
        : code_(rules.code), live_(lower::live_slots(rules)), predecessors_(code_.size() + 1), copy_(rules) {
        for (int at = 0; at < std::ssize(code_); ++at) {
            if (!lower::ends_path(code_[at].op)) predecessors_[at + 1].push_back(at);
            // Labels are always wanted here.
            if (code_[at].target != ir::kNowhere && code_[at].op != Op::SkipLabel)
                predecessors_[code_[at].target].push_back(at);
        }
    }

    ir::Function write() && {
        copy_.code.clear();
        std::vector<int> new_places;
        for (int at = 0; at < std::ssize(code_); ++at) {
            new_places.push_back(static_cast<int>(copy_.code.size()));
            ir::Instruction instruction = code_[at];
            if (instruction.op == Op::BeginEach || instruction.op == Op::BeginAmounts) narrow(instruction, at + 1);
            copy_.code.push_back(std::move(instruction));
        }
        new_places.push_back(static_cast<int>(copy_.code.size()));
        for (ir::Instruction& instruction : copy_.code) {
            if (instruction.target != ir::kNowhere) instruction.target = new_places[instruction.target];
        }
        return std::move(copy_);
    }

private:
    void narrow(ir::Instruction& begin, int head) {
        head_ = head;
        end_ = code_[head].target;
        span_ = begin.span;
        if (code_[head].op != Op::Next || !has_independent_turns()) return;
        const bool has_most = begin.in.size() > 1 && begin.in[1].kind != ir::Operand::Kind::Absent;
        std::vector<ir::Operand> call = {picker_, label_, borrowed(begin.in[0]),
                                         has_most ? borrowed(begin.in[1]) : constant({})};
        for (int at = head_; at < end_; ++at) {
            const Op op = code_[at].op;
            steps_left_ = kLongestPattern;
            if (op == Op::Offer || op == Op::OfferSplit || op == Op::OfferLeave)
                call.push_back(pattern_of(code_[at].in.back(), at));
        }
        begin.in[0] = emit(Op::Call, std::move(call));
    }

    /// A loop without moves is left as it is.
    [[nodiscard]] bool has_independent_turns() const {
        bool has_move = false;
        for (int at = head_; at < end_; ++at) {
            const ir::Instruction& instruction = code_[at];
            const bool jumps_out = at != head_ && instruction.target != ir::kNowhere &&
                                   (instruction.target < head_ || instruction.target >= end_);
            if (jumps_out || instruction.op == Op::Return || instruction.op == Op::Verdict) return false;
            for (int slot = instruction.out; gives_slot(instruction, slot); ++slot) {
                if (live_[head_][slot]) return false;
            }
            has_move |=
                instruction.op == Op::Offer || instruction.op == Op::OfferSplit || instruction.op == Op::OfferLeave;
        }
        return has_move;
    }

    /// The places in this turn that may have given the slot the value that it has at `place`. The loop's head stands
    /// for the start of the turn.
    [[nodiscard]] std::set<int> origins_of(int slot, int place) const {
        std::set<int> origins, seen;
        for (std::vector<int> open = predecessors_[place]; !open.empty();) {
            const int at = open.back();
            open.pop_back();
            if (!seen.insert(at).second) continue;
            if (at == head_ || gives_slot(code_[at], slot)) {
                origins.insert(at);
            } else {
                open.insert(open.end(), predecessors_[at].begin(), predecessors_[at].end());
            }
        }
        return origins;
    }

    /// Emits code that makes the pattern of an operand of the instruction at `place`.
    ir::Operand pattern_of(const ir::Operand& operand, int place) {
        if (operand.spread || operand.maybe_unset || --steps_left_ < 0) return constant({});
        if (operand.kind == ir::Operand::Kind::Absent) return pattern(Op::Copy, {constant({})});
        if (operand.kind == ir::Operand::Kind::Constant) return pattern(Op::Copy, {operand});
        const std::set<int> origins = origins_of(operand.index, place);
        if (origins.size() != 1) return constant({});
        const int origin = *origins.begin();
        const ir::Instruction& maker = code_[origin];
        // As turns are independent, what is read before it is written is not written in the loop at all.
        if (origin == head_)
            return maker.out == operand.index ? pattern(Op::Next, {}) : pattern(Op::Copy, {borrowed(operand)});
        if (maker.op == Op::Copy) return pattern_of(maker.in[0], origin);
        if (!is_label_op(maker.op) || std::ranges::any_of(maker.in, &ir::Operand::spread)) return constant({});
        std::vector<ir::Operand> parts;
        parts.reserve(maker.in.size());
        for (const ir::Operand& part : maker.in) parts.push_back(pattern_of(part, origin));
        return pattern(maker.op, std::move(parts));
    }

    ir::Operand pattern(Op op, std::vector<ir::Operand> parts) {
        parts.insert(parts.begin(), constant({ir::Constant::Kind::Int, static_cast<int>(op), {}}));
        return emit(Op::MakeList, std::move(parts));
    }

    ir::Operand emit(Op op, std::vector<ir::Operand> in) {
        const ir::Operand result = new_slot();
        copy_.code.push_back({.op = op, .out = result.index, .in = std::move(in), .keywords = {}, .span = span_});
        return result;
    }

    ir::Operand new_slot() {
        copy_.slot_names.emplace_back();
        return {.kind = ir::Operand::Kind::Slot, .index = static_cast<int>(copy_.slot_names.size()) - 1};
    }

    ir::Operand constant(ir::Constant value) {
        copy_.constants.push_back(std::move(value));
        return {.kind = ir::Operand::Kind::Constant, .index = static_cast<int>(copy_.constants.size()) - 1};
    }

    static ir::Operand borrowed(ir::Operand operand) {
        operand.last_use = false;
        return operand;
    }

    static constexpr int kLongestPattern = 200;

    const std::vector<ir::Instruction>& code_;
    const std::vector<std::vector<bool>> live_;
    std::vector<std::vector<int>> predecessors_;
    ir::Function copy_;
    const ir::Operand label_ = new_slot(), picker_ = new_slot();
    int head_ = 0, end_ = 0;  // Of the loop in hand: its Next, and the place after it.
    Span span_;
    int steps_left_ = 0;
};

Routine& narrowed_copy_of(Routine& rules) {
    Program& program = rules.program;
    for (Routine& routine : program.routines) {
        if (&routine != &rules && routine.serial == rules.serial) return routine;
    }
    const ir::Function& function = program.derived.emplace_back(NarrowingWriter(rules.function).write());
    Routine& copy = program.routines.emplace_back(program, function, rules.serial);
    copy.game = rules.game;
    return copy;
}

}  // namespace

ir::Verdict run_rules_for_label(Machine& machine, const Game& game, Values coordinates, const Value& label,
                                MoveSink& sink) {
    Engine& engine = machine.engine();
    Routine& copy = engine.decoded(narrowed_copy_of(*loaded(game).rules));
    // Native code would not know of the two new slots, so the copy never gets hot.
    copy.calls.left = INT32_MAX;
    for (Step& step : copy.steps) step.turns.left = INT32_MAX;
    const Value picker = Value::adopt(new BuiltinFunction(engine, kPickItems, engine.library.size()));
    return run_rules_by(engine, copy, game, coordinates, sink, {{label, picker}});
}

}  // namespace grundy::vm
