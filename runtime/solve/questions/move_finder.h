#pragma once

#include <functional>
#include <vector>

#include "runtime/solve/graph/options.h"
#include "runtime/solve/questions/sum_solver.h"

namespace grundy::solve {

/// The line in which the winner hurries and the loser holds out. Of several such moves it takes the first.
std::vector<Value> line_by_remoteness(Value position, const std::function<Ending(const Value&)>& remoteness,
                                      const std::function<std::vector<Value>(const Value&)>& moves);

/// The questions whose answers are lists of Moves.
class MoveFinder {
public:
    MoveFinder(PartSolver& parts, SumSolver& sums) : parts_(parts), sums_(sums) {}

    std::vector<Value> moves(const Value& position);
    std::vector<Value> winning_moves(const Value& position, Wanted wanted);
    std::vector<Value> best_moves(const Value& position);
    std::vector<Value> best_line(const Value& position);

private:
    using Test = std::function<bool(const Option&)>;
    using Ask = std::function<std::optional<Options>(Method&)>;
    using OptionsOfPart = std::function<std::vector<Option>(std::size_t part)>;

    static Value result_of(const Value& position, std::size_t part, const Option& option);
    static std::vector<Value> gather(const Value& position, Wanted wanted, const OptionsOfPart& options_of_part);
    std::vector<Value> moves_to_heap_zero(const Value& position, const NimValueOfSum& worth, Wanted wanted);

    // These two are in misere/winning_moves.cpp.
    std::vector<Value> misere_winning_moves(const Value& position, Wanted wanted);
    /// The options of a tame part that win beside a tame `rest`, if the method lists options by their SG values.
    static std::optional<Options> tame_options(Method& method, const Value& part, const TameValue& rest, Wanted wanted,
                                               const Test& wins);

    std::vector<Option> all_options(const Value& part);
    std::vector<Option> options_that(const Value& part, Wanted wanted, const Test& passes);
    std::vector<Option> losing_options(const Value& part, Play play, Wanted wanted);
    std::vector<Option> options_worth(const Value& part, const Integer& heap, Wanted wanted);
    /// The options that pass the test: those that a method lists when it is asked, or else by going through the moves.
    std::vector<Option> find_options(const Value& part, Question question, Wanted wanted, const Ask& ask,
                                     const Test& passes);
    std::optional<std::vector<Option>> pick_option(Instance& instance, const Value& part, Question question,
                                                   const Ask& ask, const Test& passes);
    std::optional<std::vector<Option>> with_labels(Instance& instance, const Value& part, std::optional<Options> found,
                                                   Wanted wanted);
    std::vector<Option> options_among(const Value& part, Options chosen, Wanted wanted);

    PartSolver& parts_;
    SumSolver& sums_;
};

}  // namespace grundy::solve
