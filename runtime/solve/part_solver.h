#pragma once

#include <optional>

#include "runtime/solve/chooser.h"
#include "runtime/solve/sum_search.h"

namespace grundy {

/// Answers questions about one Position.
class PartSolver {
public:
    explicit PartSolver(Tools& tools)
        : tools(tools), instances(tools), credits(tools.options), chooser(tools, credits), sum_search(tools) {}

    Integer sg(const Value& position);
    Outcome outcome(const Value& position, Play play);
    Ending remoteness(const Value& position, Play play);
    Value score(const Value& position);

    /// What the position is worth in a sum in normal play.
    struct Worth {
        enum class Kind { Heap, Endless, Unknown };
        Kind kind;
        Integer heap = 0;
    };
    Worth worth(const Value& position);
    /// Whether a method vouches that the position acts as a Nim heap in misère sums too.
    bool is_nim_heap(const Value& position);

    /// Calls `work(instance)` during a Visit, once the position is known to fit the game's present definition.
    template <class Work>
    auto visit(const Value& position, Work work) {
        check_stack();
        Instance& instance = instances.of(position.as<Position>().game());
        const Instance::Visit visit(instance);
        require_within_bounds(position);
        return work(instance);
    }

    Tools& tools;
    Instances instances;
    Credits credits;
    Chooser chooser;
    SumSearch sum_search;

private:
    void require_within_bounds(const Value& position);
    [[nodiscard]] std::int64_t from_view(const Value& position, AnswerView GameMemory::*view) const;
    std::optional<Integer> sg_by_methods(Instance& instance, Values coordinates);
    std::optional<Outcome> outcome_by_methods(Instance& instance, Values coordinates, Play play);
    Outcome outcome_by_search(Instance& instance, const Value& position, Play play);
    Cell search(Instance& instance, const Value& position, Measure measure);
    Ending search_as_sum(Instance& instance, const Value& position, Measure measure);
};

constexpr Measure outcome_measure(Play play) {
    return play == Play::Normal ? Measure::Outcome : Measure::MisereOutcome;
}
constexpr Measure remoteness_measure(Play play) {
    return play == Play::Normal ? Measure::Remoteness : Measure::MisereRemoteness;
}
constexpr Outcome outcome_if_losing(bool is_losing) { return is_losing ? Outcome::P : Outcome::N; }

}  // namespace grundy
