#include "runtime/native/rule_compiler.h"

#include <algorithm>
#include <deque>

#include "runtime/native/kernels.h"

namespace grundy::native {
namespace {

constexpr int kArenaWords = 4096;
constexpr std::int64_t kDeclinesBorne = 256;
constexpr std::size_t kMostKernelTranslations = 6;

/// One kernel, which is translated again when it has guessed wrong too often.
class Kernel {
public:
    /// The newest code that is ready, or null.
    template <class Write>
    void* address(vm::Engine& engine, Backend& backend, const Game& game, const Write& write) {
        if (is_due() && !backend.is_busy()) translate(engine, backend, game, write);
        for (auto unit = units_.rbegin(); unit != units_.rend(); ++unit) {
            if (unit->job != nullptr && unit->job->done) return unit->asks_questions ? nullptr : unit->job->address;
        }
        return nullptr;
    }

    [[nodiscard]] bool has_met_other_forms() const {
        return std::any_of(units_.begin(), units_.end(),
                           [](const Unit& unit) { return unit.wrong_forms >= kDeclinesBorne; });
    }

private:
    [[nodiscard]] bool is_due() const {
        if (is_hopeless_ || units_.size() == kMostKernelTranslations) return false;
        return units_.empty() || units_.back().surprises + units_.back().wrong_forms >= kDeclinesBorne;
    }

    template <class Write>
    void translate(vm::Engine& engine, Backend& backend, const Game& game, const Write& write) {
        is_hopeless_ = true;
        if (!backend.can_compile()) return;
        Unit& unit = units_.emplace_back(engine, &game);
        try {
            Module module(unit, backend.new_name(), units_.size() > 2);
            write(module);
            if (unit.asks_questions) return;
            unit.job = backend.submit(module.finish(), module.name);
            is_hopeless_ = false;
        } catch (const Untranslatable&) {
            // The solver goes on with the VM, or with the last kernel.
        }
    }

    std::deque<Unit> units_;
    bool is_hopeless_ = false;
};

Form coordinate_form(const Value& value) {
    const Form form = value.is_small() ? Form::Int : mask_of(Symbol::known(value)) ? Form::Set : sequence_form(value);
    return form == Form::Dead ? Form::Word : form;
}

class GameKernels final : public RuleKernels {
public:
    GameKernels(vm::Engine& engine, Backend& backend, const Game& game, KeyCodec& codec)
        : engine_(engine), backend_(backend), game_(game), codec_(codec) {}

    ExpandKernel expand(Values sample) override {
        return reinterpret_cast<ExpandKernel>(expand_.address(engine_, backend_, game_, [&](Module& module) {
            std::vector<Form> forms(sample.size(), Form::Word);
            if (!expand_.has_met_other_forms())
                std::transform(sample.begin(), sample.end(), forms.begin(), coordinate_form);
            write_expand_kernel(module, game_, codec_, forms);
        }));
    }

    FillKernel fill(const FillPlan& plan) override {
        auto found = std::find_if(fills_.begin(), fills_.end(), [&](const auto& entry) { return entry.first == plan; });
        Kernel& kernel = found != fills_.end() ? found->second : fills_.emplace_back(plan, Kernel()).second;
        return reinterpret_cast<FillKernel>(
            kernel.address(engine_, backend_, game_, [&](Module& module) { write_fill_kernel(module, game_, plan); }));
    }

private:
    vm::Engine& engine_;
    Backend& backend_;
    const Game& game_;
    KeyCodec& codec_;
    Kernel expand_;
    std::deque<std::pair<FillPlan, Kernel>> fills_;
};

}  // namespace

std::unique_ptr<RuleKernels> KernelCompiler::kernels_for(const Game& game, KeyCodec& codec) {
    return std::make_unique<GameKernels>(engine_, backend_, game, codec);
}

void open_arena(Flow& flow) {
    const Reg arena = flow.code.reserve(kArenaWords);
    flow.arena_top() = Symbol::integer(arena);
    flow.arena_end = flow.code.word_address(arena, kArenaWords);
}

void translate_at(Translator& translator, vm::Routine& routine, const Game& game,
                  const std::vector<Symbol>& coordinates) {
    Flow& flow = translator.flow;
    flow.frames.clear();
    flow.slots.resize(1);
    flow.unit.engine.globals.note(*vm::loaded(game).stamp);
    translator.enter(routine);
    int slot = 0;
    for (const Symbol& coordinate : coordinates) flow.slot(slot++) = coordinate;
    for (const Value& parameter : game.parameters) flow.slot(slot++) = Symbol::known(parameter);
    flow.slot(routine.self_slot()) = Symbol::known(Value::share(&game));
    translator.poll();
    translator.translate_function();
}

Reg gain_of(Operation& offer) {
    const std::size_t gain = offer.operand_count() - 2;
    offer.is_careful = false;
    if (offer.may_be_int(gain)) return offer.integer(gain);
    offer.require_valid(offer.operand(gain).is_unset() ? 1 : 0);
    return 0;
}

}  // namespace grundy::native
