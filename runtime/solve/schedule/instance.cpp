#include "runtime/solve/schedule/instance.h"

#include "base/allowance.h"
#include "runtime/solve/refusals.h"
#include "runtime/solve/search/form_policy.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/forms/store.h"
#include "runtime/vm/games.h"

namespace grundy::solve {
namespace {

/// Answers for the game with a turn, which is the subject, from the methods of the partizan game that it comes from.
class MethodWithTurn final : public Method {
public:
    MethodWithTurn(const Subject& subject, Methods methods) : subject_(subject), methods_(std::move(methods)) {
        // A method that searches has a counterpart for the game with turns, which races against plain search there.
        std::erase_if(methods_, [](const auto& method) { return method->rank() != Method::Rank::Theorem; });
    }

    [[nodiscard]] Evidence evidence() const override { return last_ != nullptr ? last_->evidence() : Evidence(); }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const auto starter = static_cast<Player>(subject_.game.mover());
        const Player first = coordinates.back().as_small() == 0 ? starter : opponent_of(starter);
        const Values without_turn = coordinates.first(coordinates.size() - 1);
        for (const auto& method : methods_) {
            std::optional<Outcome> answer = method->outcome_for(without_turn, first, play);
            const auto form = !answer && play == Play::Normal ? method->value(without_turn) : std::nullopt;
            if (form) answer = outcome_if_losing(!subject_.solver.forms().wins_moving_first(first, *form));
            if (!answer) continue;
            last_ = method.get();
            return answer;
        }
        return std::nullopt;
    }

private:
    const Subject subject_;
    Methods methods_;
    const Method* last_ = nullptr;
};

void withdraw(GameMemory& memory) {
    // A game without coordinates has no axis to fail a check on, so there must be a cell to read.
    static std::uint64_t unknown_cell = kUnknownCell;
    for (AnswerView* view : {&memory.sg, &memory.outcome, &memory.misere_outcome, &memory.score}) {
        view->table.cells = &unknown_cell;
        view->table.extent[0] = 0;
        view->bias = kFirstAnswer;
    }
}

/// What sets one attempt at a last resort apart from another.
std::vector<std::int64_t> kind_of_attempt(Values coordinates, Question question) {
    std::vector<std::int64_t> kind = {static_cast<std::int64_t>(question.index())};
    for (const Value& value : coordinates)
        kind.push_back(value.is<List>() ? std::ssize(value.as<List>().items()) : value.is_int() ? -1 : -2);
    return kind;
}

}  // namespace

Instance::Instance(Shared& shared, const Game& game, ReadingCredit& credit)
    : reading_credit(credit), shared_(shared), game_(Value::share(&game)), graph_(shared, game) {
    withdraw(*this);
    game.memory = this;
    ask_last_method = [](GameMemory& memory, Question question, Values coordinates) {
        return static_cast<Instance&>(memory).ask_last_source(question, coordinates);
    };
    // Even an answer that never runs the rules depends on their definition.
    const PureScope scope(shared.machine, reads);
    shared.machine.read_global(slot_of(game).global);
}

Instance::~Instance() {
    if (game().memory == this) game().memory = nullptr;
}

Instance::Visit::Visit(Instance& instance) : instance_(instance), scope_(instance.shared_.machine, instance.reads) {
    ++instance.visits_;
    withdraw(instance);
}

Instance::Visit::~Visit() {
    Instance& self = instance_;
    if (--self.visits_ > 0) return;
    const Method* const of_sg = self.last_sources_[Question{Question::Sg}.index()].method;
    const Method* const of_outcome = self.last_sources_[Question{Question::Outcome}.index()].method;
    self.publish(self.sg, of_sg ? of_sg->sg_view() : std::nullopt, {Question::Sg});
    self.publish(self.outcome, of_outcome ? of_outcome->outcome_view() : std::nullopt, {Question::Outcome});
    self.publish(self.misere_outcome, std::nullopt, {Question::Outcome, Play::Misere});
    self.publish(self.score, std::nullopt, {Question::Score});
}

void Instance::publish(AnswerView& view, const std::optional<AnswerView>& of_method, Question question) const {
    if (of_method && of_method->table.cells != nullptr) {
        view = *of_method;
    } else if (const Search* const search = existing_search(question); search && search->view().cells != nullptr) {
        view.table = search->view();
    }
}

std::optional<Integer> Instance::ask(Method& method, int pass, Question question, Values coordinates) {
    std::optional<Integer> answer;
    if (question.kind == Question::Sg || pass > 0) {
        answer = method.sg(coordinates);
        if (answer && question.kind == Question::Outcome) answer = static_cast<int>(outcome_if_losing(*answer == 0));
    } else if (const std::optional<Outcome> outcome = method.outcome(coordinates, question.play)) {
        answer = static_cast<int>(*outcome);
    }
    if (answer) note_answer(question, &method, pass);
    return answer;
}

void Instance::note_answer(Question question, Method* method, int pass) {
    last_sources_[question.index()] = {method, pass};
    if (pass > 0) last_sources_[Question{Question::Sg}.index()] = {method, 0};
}

std::int64_t Instance::ask_last_source(Question question, Values coordinates) {
    const Source source = last_sources_[question.index()];
    if (source.method == nullptr || standings.is_contested) return -1;
    const Visit visit(*this);
    // If it fails now, the next question goes to a race.
    last_sources_[question.index()] = {};
    std::optional<Integer> answer;
    const Tuning& tuning = shared_.options.tuning;
    try_within({tuning.first_turn_seconds, tuning.least_bytes}, OnError::GiveUp, [&] {
        if (vm::are_naturals_of(vm::loaded(game()), coordinates) || shared_.machine.try_position(game(), coordinates)) {
            answer = ask(*source.method, source.pass, question, coordinates);
        }
    });
    return answer && answer->is_small() ? answer->as_small() : -1;
}

Search& Instance::search(Question question) {
    std::unique_ptr<Search>& search = searches_[question.index()];
    if (!search && question.kind == Question::Form) {
        both_sides_ = std::make_unique<BothSidesGraph>(shared_, game(), graph_);
        search = std::make_unique<Search>(std::make_unique<FormPolicy>(*both_sides_, shared_.solver.forms()),
                                          *both_sides_, shared_.options.tuning);
    } else if (!search) {
        search = std::make_unique<Search>(question, graph_, graph_.codec(), shared_.options.tuning);
        if (!shared_.options.plain) search->allow_sweeps(shared_, graph_);
    }
    return *search;
}

LoopyValues& Instance::loopy_values() {
    if (!loopy_values_) loopy_values_ = std::make_unique<LoopyValues>(graph_);
    return *loopy_values_;
}

const Methods& Instance::methods() {
    if (has_sought_shortcuts_ || !shared_.options.sources.shortcuts) return methods_;
    has_sought_shortcuts_ = true;
    try {
        const Subject subject = shared_.subject(game());
        methods_ = shared_.options.sources.shortcuts(subject);
        if (game().has_turn()) {
            Methods of_both_sides = shared_.options.sources.shortcuts(shared_.subject(as_defined(game())));
            methods_.insert(methods_.begin(), std::make_unique<MethodWithTurn>(subject, std::move(of_both_sides)));
        }
        shortcut_count_ = methods_.size();
    } catch (...) {
        has_sought_shortcuts_ = false;
        methods_.clear();
        throw;
    }
    return methods_;
}

std::string Instance::why_no_shortcut(const Value& position) {
    const auto& why = shared_.options.sources.why_no_shortcut;
    if (shared_.options.plain || !why) return "";
    for (const auto& method : methods()) {
        if (!method->evidence().theorem.empty()) return "";
    }
    return why(shared_.subject(game()), position.as<Position>().coordinates());
}

bool Instance::may_try_last_resort(Values coordinates, Question question) const {
    return !shared_.options.plain && shared_.options.sources.last_resort && question.kind != Question::Form &&
           !last_resorts_tried_.contains(kind_of_attempt(coordinates, question));
}

void Instance::try_last_resort(Values coordinates, Question question) {
    if (!may_try_last_resort(coordinates, question)) return;
    methods();
    const std::vector<std::int64_t> kind = kind_of_attempt(coordinates, question);
    last_resorts_tried_.insert(kind);
    try {
        const Subject subject = shared_.subject(game());
        auto method = shared_.options.sources.last_resort(subject, coordinates, question, last_resort_notes);
        if (method) methods_.push_back(std::move(method));
    } catch (...) {
        last_resorts_tried_.erase(kind);
        throw;
    }
}

}  // namespace grundy::solve
