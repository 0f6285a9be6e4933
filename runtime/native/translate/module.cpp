#include <algorithm>

#include "runtime/native/translate/helpers.h"
#include "runtime/native/translate/translator.h"
#include "runtime/vm/functions.h"

namespace grundy::native {
namespace {

constexpr int kMostPasses = 40;
constexpr std::size_t kMostCallees = 12, kMostLivenessBits = std::size_t{1} << 24;

bool translate_return(Operation& operation) {
    if (operation.instruction.op != ir::Op::Return) return false;
    Flow& flow = operation.flow;
    const Symbol result = operation.fetch_owned_word(0);
    flow.drop_all();
    flow.code.give_back(result.reg);
    flow.reachable = false;
    return true;
}

void write_callee(Translator& translator, const Value& function, const std::vector<bool>& takes_int) {
    Flow& flow = translator.flow;
    const auto& closure = function.as<vm::Closure>();
    flow.outer_depth = Assembly::parameter(0);
    flow.attention = flow.code.last_parameter();
    translator.enter(*closure.routine);
    int slot = 0;
    for (const bool is_int : takes_int) {
        const Reg argument = Assembly::parameter(slot + 1);
        flow.slot(slot++) = is_int ? Symbol::integer(argument) : Symbol::word(argument, Hold::Owned);
    }
    slot = closure.routine->parameter_count;
    for (const Value& capture : closure.captures) flow.slot(slot++) = Symbol::known(capture);
    flow.slot(closure.routine->self_slot()) = Symbol::known(function);

    flow.exit_unless(flow.code.test(Test::Less, flow.outer_depth, kNativeDepth), Reason::Planned);
    translator.poll();
    translator.outermost = translate_return;
    translator.translate_function();
    flow.close_exits([&](Reg exit) {
        flow.code.give_back(flow.code.call(helpers::finish_on_vm, {exit, flow.scratch, flow.outer_depth}));
    });
}

}  // namespace

void Module::define(const std::string& function, int parameter_count, const std::function<void(Translator&)>& write) {
    LoopShapes loop_shapes;
    for (int pass = 0; pass < kMostPasses; ++pass) {
        const std::size_t callees_before = callees_.size();
        Assembly code(function, parameter_count);
        Flow flow(code, unit);
        Translator translator(*this, flow, loop_shapes);
        write(translator);
        if (!translator.must_retry()) {
            text_ += code.text();
            return;
        }
        callees_.resize(callees_before);
    }
    throw Untranslatable();
}

std::string Module::function_for(const Value& closure, const std::vector<bool>& takes_int) {
    const auto is_wanted = [&](const Callee& callee) {
        return callee.closure.bits() == closure.bits() && callee.takes_int == takes_int;
    };
    const std::size_t index = std::ranges::find_if(callees_, is_wanted) - callees_.begin();
    if (index == kMostCallees) throw Untranslatable();
    if (index == callees_.size()) callees_.push_back({closure, takes_int});
    return name + "_" + std::to_string(index);
}

std::string Module::finish() {
    // Each callee may ask for more.
    for (std::size_t done = 0; done < callees_.size();) {
        const Callee callee = callees_[done++];
        define(function_for(callee.closure, callee.takes_int), static_cast<int>(callee.takes_int.size()) + 2,
               [&](Translator& translator) { write_callee(translator, callee.closure, callee.takes_int); });
    }
    return text_ + Assembly::declarations();
}

const Liveness& Module::liveness(vm::Routine& routine) {
    if (routine.function.code.size() * routine.slot_count > kMostLivenessBits) throw Untranslatable();
    return liveness_.try_emplace(&routine, unit.engine.decoded(routine)).first->second;
}

}  // namespace grundy::native
