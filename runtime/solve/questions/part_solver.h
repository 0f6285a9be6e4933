#pragma once

#include <optional>

#include "runtime/solve/questions/sum_search.h"
#include "runtime/solve/schedule/instances.h"
#include "runtime/solve/schedule/race.h"

namespace grundy::solve {

/// Answers questions about one Position, that is, about one part of a sum. An answer comes from a table that already
/// holds it, or else from a Race between the ways to find it.
class PartSolver {
public:
    explicit PartSolver(Shared& shared)
        : shared(shared), instances(shared), explainer(shared.options), sum_search(shared) {}

    Integer sg(const Value& position);
    Outcome outcome(const Value& position, Play play);
    Ending remoteness(const Value& position, Play play);
    Value score(const Value& position);

    /// What the position is worth in a sum in normal play.
    struct NimValue {
        enum class Kind { Heap, Endless, Unknown };
        Kind kind;
        Integer heap = 0;
    };
    NimValue nim_value(const Value& position);

    /// Calls `work(instance)` during a Visit, once the position is known to fit the game's present definition.
    template <class Work>
    auto visit(const Value& position, Work work) {
        check_stack();
        Instance& instance = instances.of(position.as<Position>().game());
        const Instance::Visit visit(instance);
        require_within_bounds(position);
        return work(instance);
    }

    /// The answer of by_search(), or of by_method(method, pass), which gives an optional: see Ways. Call it during a
    /// Visit.
    template <class BySearch, class ByMethod>
    auto race(Instance& instance, const Value& position, Question question, BySearch by_search, ByMethod by_method,
              int passes = 1, bool reads_own_cell = true) {
        std::optional<decltype(by_search())> answer;
        const auto search = [&] { answer = by_search(); };
        const auto ask = [&](Method& method, int pass) { return (answer = by_method(method, pass)).has_value(); };
        const Ways ways{question, std::ref(search), std::ref(ask), passes, reads_own_cell};
        Race(shared, explainer, instance, position, ways).run();
        return std::move(answer).value();
    }

    /// The first answer that `ask(Method&)` gets from a method, however long that takes. Call it during a Visit.
    template <class Ask>
    auto ask_methods(Instance& instance, Ask ask, std::size_t most_methods = SIZE_MAX)
        -> decltype(ask(std::declval<Method&>())) {
        if (shared.options.plain) return std::nullopt;
        // By index, as a last resort may join the list meanwhile.
        for (std::size_t i = 0; i < std::min(instance.methods().size(), most_methods); ++i) {
            Method& method = *instance.methods()[i];
            if (auto answer = ask(method)) {
                explainer.credit(instance, method);
                return answer;
            }
        }
        return std::nullopt;
    }

    Shared& shared;
    Instances instances;
    Explainer explainer;
    SumSearch sum_search;

private:
    void require_within_bounds(const Value& position);
    [[nodiscard]] std::int64_t from_view(const Value& position, AnswerView GameMemory::*view) const;
    std::optional<Value> assumed_answer(Instance& instance, const Value& position, Question question);
    Integer race_for(const Value& position, Question question);
    Outcome outcome_by_search(Instance& instance, const Value& position, Play play);
    Cell search(Instance& instance, const Value& position, Question question);
    Ending search_as_sum(Instance& instance, const Value& position, Question question);
};

}  // namespace grundy::solve
