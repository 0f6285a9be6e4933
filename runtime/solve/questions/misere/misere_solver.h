#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runtime/solve/questions/misere/valued_sum.h"

namespace grundy::solve {

/// The questions that misère theory answers. A `position` is a Position or a Sum.
class MisereSolver {
public:
    explicit MisereSolver(PartSolver& parts) : parts_(parts) {}

    /// Values the parts as tame games or in a quotient, and with `options` their options too. It gives null if
    /// `by_search`, which takes turns with that, has finished first.
    std::unique_ptr<ValuedSum> value(const Value& position, bool options, const std::function<void()>& by_search);

    std::string genus(const Value& position);
    bool is_tame(const Value& position);
    /// As the map that scripts get.
    Value quotient(const Game& game, std::int64_t last_pile);

    void drop_theories() { theories_.clear(); }

private:
    /// A genus needs Nim heaps in the quotient, which other questions are better without.
    enum class Company : bool { None, NimHeaps };

    struct Known {
        std::vector<Value> games;
        Company company;
        std::shared_ptr<MisereTheory> theory;
    };

    /// Sums of different games can have an infinite quotient where each game has a finite one, so every set of games
    /// has its own theory. If the rules ask about one that is in use, they get a new one.
    std::shared_ptr<MisereTheory> theory_of(std::vector<Value> games, Company company);
    std::shared_ptr<MisereTheory> theory_for(const Value& position, Company company);

    void run_either(MisereTheory& theory, const Value& position, const std::function<void()>& by_theory,
                    const std::function<void()>& by_search);
    bool theory_opens(MisereTheory& theory, const Value& position, bool is_hard) const;

    PartSolver& parts_;
    std::vector<Known> theories_;  // The last used comes last.
};

/// Whether a part is so large that its winning move is picked by a theorem where one speaks of it, rather than as the
/// first that the rules offer.
bool is_picked_by_theorem(const Value& part);

}  // namespace grundy::solve
