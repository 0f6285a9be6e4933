#include "runtime/proof/proved_formula.h"

#include <fmt/core.h>

#include "base/diagnostic.h"
#include "base/shared_time.h"
#include "runtime/value/print/print.h"

namespace grundy::proof {
namespace {

constexpr std::size_t kManyOptions = 50, kMostOptionsListed = 2000, kMostOptionsOfAutomata = 100'000;
constexpr std::int64_t kWideSpread = 1'000'000'000;
constexpr double kSecondsForOptions = 10;

Terms flattened(const std::vector<Terms>& parts) {
    Terms axes;
    for (const Terms& part : parts) axes.insert(axes.end(), part.begin(), part.end());
    return axes;
}

class ProvedFormula final : public Method {
public:
    explicit ProvedFormula(Theorem theorem)
        : theorem_(std::move(theorem)), goals_(winning_goals(theorem_.rules, theorem_.claim)) {}

    [[nodiscard]] Evidence evidence() const override { return theorem_.evidence; }

    std::optional<Integer> sg(Values coordinates) override { return evaluate({Question::Sg}, coordinates); }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Integer> is_losing = evaluate({Question::Outcome, play}, coordinates);
        if (!is_losing) return std::nullopt;
        return *is_losing == 1 ? Outcome::P : Outcome::N;
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted wanted) override {
        std::optional<Point> axes = axes_for({Question::Sg}, coordinates);
        if (!axes) return std::nullopt;
        axes->push_back(sg);
        return options(*axes, wanted);
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        const std::optional<Point> axes = axes_for({Question::Outcome, play}, coordinates);
        return axes ? options(*axes, wanted) : std::nullopt;
    }

    std::optional<SgCounts> sg_counts(const Integer& first, const Integer& last, const Integer& step) override {
        const bool is_one_pile = theorem_.rules.dimension() == 1 && theorem_.sentinels.all().empty();
        if (!theorem_.automata || !is_one_pile || theorem_.claim.question.kind != Question::Sg) return std::nullopt;
        return theorem_.automata->sg_counts(first, last, step);
    }

private:
    [[nodiscard]] std::optional<Point> axes_for(Question question, Values coordinates) const {
        if (question != theorem_.claim.question) return std::nullopt;
        std::optional<Point> axes;
        if (theorem_.sentinels.all().empty()) {
            axes = axes_of(theorem_.schema, coordinates);
            if (!axes || theorem_.parameters.empty()) return axes;
            axes->insert(axes->begin(), theorem_.parameters.begin(), theorem_.parameters.end());
        } else {
            std::vector<Value> values = mapped(theorem_.parameters, std::mem_fn(&Integer::value));
            values.insert(values.end(), coordinates.begin(), coordinates.end());
            axes = theorem_.sentinels.point_of(values);
        }
        return axes && holds(theorem_.rules.domain, {*axes}) ? axes : std::nullopt;
    }

    /// Of a point in the rules' domain.
    [[nodiscard]] Value position_of(const Point& axes) const {
        const std::size_t first = theorem_.parameters.size(), count = theorem_.schema.axes.size();
        const auto values = theorem_.sentinels.all().empty() ? std::nullopt : theorem_.sentinels.values_of(axes);
        return values ? make_position(theorem_.game, Values(*values).subspan(first, count))
                      : position_at(theorem_.schema, theorem_.game, std::span(axes).subspan(first));
    }

    [[nodiscard]] std::optional<Integer> evaluate(Question question, Values coordinates) const {
        const std::optional<Point> axes = axes_for(question, coordinates);
        return axes ? value_at(theorem_.claim.formula, {*axes}) : std::nullopt;
    }

    /// `axes` are those of Induction::witnesses().
    std::optional<Options> options(const Point& axes, Wanted wanted) {
        if (theorem_.automata) return options_by_automata(axes, wanted);
        const std::vector<Step>& steps = theorem_.rules.steps;
        for (std::size_t i = 0; wanted == Wanted::Any && i < theorem_.witnesses.size(); ++i) {
            const auto& [goal, values] = theorem_.witnesses[i];
            const Assignment move{axes, values_at(values, {axes})};
            if (holds(goals_[goal].condition, move)) return Options{option(steps[goal], move)};
        }
        Options found;
        const std::size_t unfinished = list_options(axes, wanted == Wanted::Any ? 1 : kMostOptionsListed, found);
        if (unfinished == steps.size() || (wanted == Wanted::Any && !found.empty())) return found;
        if (found.size() >= kManyOptions) {
            try_for(kSecondsForOptions, [&] { refuse_if_spread_wide(steps[unfinished], goals_[unfinished], axes); });
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Options> options_by_automata(const Point& axes, Wanted wanted) const {
        std::optional<AutomaticProof::Options> moves = theorem_.automata->options(axes, 1);
        if (moves && wanted == Wanted::All && moves->count > 1) {
            if (moves->count >= kWideSpread) refuse_as_too_many(axes);
            if (moves->count > kMostOptionsOfAutomata) return std::nullopt;
            moves = theorem_.automata->options(axes, kMostOptionsOfAutomata);
        }
        if (!moves) return std::nullopt;
        return mapped(moves->listed, [&](const std::vector<Point>& parts) { return sum_at(parts); });
    }

    /// Asks Z3 about one step after another. Gives the first of which some options may be left, or else their number.
    std::size_t list_options(const Point& axes, std::size_t most, Options& found) {
        const std::vector<Step>& steps = theorem_.rules.steps;
        std::size_t step = 0;
        try_for(kSecondsForOptions, [&] {
            while (step < steps.size() && add_options(steps[step], goals_[step], axes, most, found)) ++step;
        });
        return step;
    }

    /// Each option found cuts its interval of options in two, so the queries stay short. False if some may be left.
    bool add_options(const Step& step, const Goal& goal, const Point& axes, std::size_t most, Options& found) {
        const Term here = with_axes(goal.condition, constants(axes));
        const Terms result = with_axes(flattened(step.parts), constants(axes));
        std::vector<std::pair<Term, Term>> intervals = {{Term::truth(true), Term::truth(true)}};
        while (!intervals.empty() && found.size() < most) {
            const auto [above, below] = intervals.back();
            intervals.pop_back();
            Solution move = oracle_.solve(schema::all_of({here, above, below}), 0, step.variables);
            if (move.is_impossible()) continue;
            if (!move.exists()) return false;
            move.values.axes = axes;
            found.push_back(option(step, move.values));
            const Terms reached = constants(values_at(result, move.values));
            intervals.emplace_back(above, lexically_less(result, reached));
            intervals.emplace_back(lexically_less(reached, result), below);
        }
        return intervals.empty();
    }

    /// Where the wanted moves lie this far apart, the solver cannot list them by going through all moves either.
    void refuse_if_spread_wide(const Step& step, const Goal& goal, const Point& axes) {
        const Term here = with_axes(goal.condition, constants(axes));
        const Solution first = oracle_.solve(here, 0, step.variables);
        Terms far;
        for (std::size_t i = 0; first.exists() && i < step.variables; ++i) {
            far.push_back(
                at_least(absolute(Term::variable(static_cast<int>(i)) - first.values.variables[i]), kWideSpread));
        }
        if (oracle_.solve(both(here, any_of(far)), 0).exists()) refuse_as_too_many(axes);
    }

    [[noreturn]] void refuse_as_too_many(const Point& axes) const {
        throw Error(Failure::Size, fmt::format("{} has too many winning moves to list", brief(position_of(axes))),
                    "`winning_move` gives one of them");
    }

    [[nodiscard]] Value option(const Step& step, const Assignment& move) const {
        return sum_at(mapped(step.parts, [&](const Terms& part) { return values_at(part, move); }));
    }

    [[nodiscard]] Value sum_at(const std::vector<Point>& parts) const {
        return make_sum(mapped(parts, [&](const Point& part) { return position_of(part); }));
    }

    Theorem theorem_;
    std::vector<Goal> goals_;
    Oracle oracle_;
};

}  // namespace

std::unique_ptr<Method> make_proved_formula(Theorem theorem) {
    return std::make_unique<ProvedFormula>(std::move(theorem));
}

}  // namespace grundy::proof
