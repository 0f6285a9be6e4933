// Take at most f(t) after a take of t, as in Fibonacci Nim, where f(t) = 2 * t.
//
// Conditions: every move takes at least 1 from the pile; after any take of t, exactly the amounts 1..f(t) that the pile
// holds may be taken, whatever the other coordinates are used for; f never falls, and f(t) >= t.
// Theorem (Schwenk): let H(1) = 1 and H(i + 1) = H(i) + H(j), for the least j with f(H(j)) >= H(i). A pile is a sum of
// these in just one way in which each term exceeds f of the one below it, and taking the greatest that fits finds it.
// A take of t wins exactly if it is the sum of some of the lowest terms, and the next term exceeds f(t). Misère play is
// normal play with one counter fewer.

#include <algorithm>
#include <deque>

#include "runtime/schema/entail.h"
#include "runtime/schema/read.h"
#include "runtime/shortcuts/recognisers.h"

namespace grundy::one_pile {
namespace {

using schema::amount;
using schema::LinearMove;
using schema::Term;
using schema::Terms;

/// The sequence H. For a large k it rises by one step many times over, so it is kept as runs.
class LosingPiles {
public:
    explicit LosingPiles(Term limit) : limit_(std::move(limit)) {}

    /// The terms of the pile's sum, ascending.
    std::vector<Integer> terms_of(Integer pile) {
        while (end_ <= pile) add_run();
        std::vector<Integer> terms;
        while (pile > 0) {
            poll_budget();
            const Run& run =
                *--std::partition_point(runs_.begin(), runs_.end(), [&](const Run& r) { return r.first <= pile; });
            const Integer rest = (pile - run.first) % run.step;
            terms.push_back(pile - rest);
            pile = rest;
        }
        std::reverse(terms.begin(), terms.end());
        return terms;
    }

private:
    /// first, first + step, ... up to the next run's first.
    struct Run {
        Integer first, step;
    };

    void add_run() {
        poll_budget();
        Integer reach = value_at(limit_, step_);
        for (; reach < end_; reach = value_at(limit_, step_)) {
            step_ += runs_[step_run_].step;
            if (step_ == (step_run_ + 1 < runs_.size() ? runs_[step_run_ + 1].first : end_)) ++step_run_;
        }
        const Integer end = reach + step_ - (reach - end_) % step_;
        runs_.push_back({end_, step_});
        end_ = end;
    }

    const Term limit_;
    std::deque<Run> runs_;
    Integer end_ = 1;   // The first term that is in no run yet.
    Integer step_ = 1;  // H(j).
    std::size_t step_run_ = 0;
};

/// The step with its amount being what it takes from the pile, if that is from 1 to all of it, within plain bounds.
std::optional<LinearMove> as_take(const schema::Schema& schema, const LinearMove& step, int pile) {
    if (all_of(step.conditions).uses(schema::Op::Variable)) return std::nullopt;
    const Integer slope = step.change_of(pile).coefficient(amount());
    const schema::Linear offset = step.change_of(pile).without(amount());
    if ((slope != 1 && slope != -1) || offset.term().uses(schema::Op::Variable)) return std::nullopt;
    LinearMove take = with_amount_moved(step, slope == 1 ? -1 : 1, offset * -slope);
    const bool is_take = entails(schema, take.guard(), is_in_range(amount(), 1, Term::axis(pile), 1));
    return is_take ? std::optional(std::move(take)) : std::nullopt;
}

/// The moves of the positions that a schema describes, each by what it takes from the pile.
struct Takes {
    schema::Schema schema;
    std::vector<LinearMove> steps = {};
};

std::optional<Takes> as_takes(const schema::Schema& schema, const std::vector<LinearMove>& moves, int pile) {
    std::vector<LinearMove> steps;
    for (const LinearMove& move : moves) {
        std::optional<LinearMove> take = as_take(schema, move, pile);
        if (!take) return std::nullopt;
        steps.push_back(*std::move(take));
    }
    return Takes{schema, std::move(steps)};
}

/// A term of the position after the step, whose amount is Variable 0; the term's own amount becomes Variable 1.
Term after_step(const LinearMove& step, const Term& term) {
    return substitute(term, [&](const Term& leaf) {
        return leaf.op() == schema::Op::Variable ? Term::variable(1) : step.after(leaf.index());
    });
}

/// Whether after each of the `takes` of t, the `replies` are exactly those of 1..limit(t) that the pile holds.
bool limits_every_reply(const Takes& takes, const std::vector<LinearMove>& replies, int pile, const Term& limit) {
    Terms guards;
    for (const LinearMove& reply : replies) guards.push_back(all_of(reply.guard()));
    const Term reply = Term::variable(1);
    const Term is_within =
        schema::all_of({at_least(reply, 1), at_most(reply, limit), at_most(reply, Term::axis(pile) - amount())});
    return std::ranges::all_of(takes.steps, [&](const LinearMove& step) {
        const Terms is_made = step.guard();
        const Term is_legal = after_step(step, any_of(guards));
        return are_equivalent(takes.schema, joined(is_made, {is_legal}), joined(is_made, {is_within}));
    });
}

class KTimes final : public Method {
public:
    KTimes(const Subject& subject, int pile, Takes takes, const Term& limit)
        : subject_(subject), pile_(pile), takes_(std::move(takes)), limit_(limit), piles_(limit) {}

    [[nodiscard]] Evidence evidence() const override {
        return {"Schwenk's sequence of losing piles",
                {"After a take of t, the next may be anything up to " + to_source(limit_, {.variables = {"t"}}) + "."},
                {"So the pile is one sum of losing piles, found greedily as Zeckendorf's is.",
                 "A take wins exactly if it removes some of the lowest terms and leaves the next out of reach."}};
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Turn> turn = turn_at(coordinates);
        if (!turn) return std::nullopt;
        const auto can_move = [&](const LinearMove& step) { return !takes_of(step, turn->axes).is_empty(); };
        if (std::ranges::none_of(turn->steps, can_move)) return outcome_if_losing(play == Play::Normal);
        return outcome_if_losing(winning_options(*turn, play, Wanted::Any).empty());
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        const std::optional<Turn> turn = turn_at(coordinates);
        return turn ? std::optional(winning_options(*turn, play, wanted)) : std::nullopt;
    }

private:
    struct Turn {
        std::vector<Integer> axes;
        std::span<const LinearMove> steps;
    };

    std::optional<Turn> turn_at(Values coordinates) {
        if (auto axes = axes_of(takes_.schema, coordinates)) return Turn{*std::move(axes), takes_.steps};
        if (!opening_ || !axes_of(opening_->schema, coordinates)) opening_ = read_opening(coordinates);
        if (!opening_) return std::nullopt;
        auto axes = axes_of(opening_->schema, coordinates);
        return axes ? std::optional(Turn{*std::move(axes), opening_->steps}) : std::nullopt;
    }

    /// Before the first move, a coordinate may hold a mark such as `none` or -1, which every move then replaces.
    [[nodiscard]] std::optional<Takes> read_opening(Values coordinates) const {
        const auto is_mark = [&](int axis) { return !coordinates[axis].is_int() || Integer(coordinates[axis]) < 0; };
        schema::Reading reading;
        for (int axis = 0; axis < std::ssize(coordinates); ++axis) {
            reading.shapes.emplace_back();
            if (is_mark(axis)) reading.shapes.back() = {schema::Shape::Kind::Fixed, 1, coordinates[axis]};
        }
        const auto schema = is_mark(pile_) ? std::nullopt : read_schema(subject_.machine, subject_.game, reading);
        if (!schema) return std::nullopt;
        const auto replaces_marks = [&](const LinearMove& step) {
            const auto replaced = std::ranges::count_if(step.deltas, is_mark, &LinearMove::Delta::axis);
            return replaced == schema->count(schema::Shape::Kind::Fixed);
        };
        const auto steps = linear_moves(*schema);
        if (!steps || !std::ranges::all_of(*steps, replaces_marks)) return std::nullopt;
        std::optional<Takes> opening = as_takes(*schema, *steps, pile_);
        return opening && limits_every_reply(*opening, takes_.steps, pile_, limit_) ? opening : std::nullopt;
    }

    [[nodiscard]] Span takes_of(const LinearMove& step, std::span<const Integer> axes) const {
        const auto value = [&](const Term& term) { return evaluate(term, {.axes = axes}); };
        if (!value(all_of(step.conditions)).as_bool()) return {1, 0};
        Span takes{1, axes[pile_]};
        for (const auto& bound : step.at_least) takes.first = std::max(takes.first, Integer(value(bound.term())));
        for (const auto& bound : step.at_most) takes.last = std::min(takes.last, Integer(value(bound.term())));
        return takes;
    }

    Options winning_options(const Turn& turn, Play play, Wanted wanted) {
        const std::vector<Integer>& axes = turn.axes;
        Options options;
        const std::vector<Integer> terms = piles_.terms_of(axes[pile_] - (play == Play::Misere ? 1 : 0));
        for (const LinearMove& step : turn.steps) {
            const Span takes = takes_of(step, axes);
            Integer take = 0;
            for (std::size_t i = 0; i < terms.size(); ++i) {
                take += terms[i];
                if (!takes.contains(take)) continue;
                if (i + 1 < terms.size() && terms[i + 1] <= value_at(limit_, take)) continue;
                std::vector<Integer> next = axes;
                for (const auto& [axis, change] : step.deltas)
                    next[axis] += Integer(evaluate(change.term(), {axes, {&take, 1}}));
                options.push_back(position_at(takes_.schema, subject_.game, next));
                if (wanted == Wanted::Any) return options;
            }
        }
        return options;
    }

    const Subject subject_;
    const int pile_;
    const Takes takes_;
    std::optional<Takes> opening_;  // The last that was read.
    const Term limit_;
    LosingPiles piles_;
};

/// The parts of a bound that could be f.
void gather_limits(const Term& bound, Terms& limits) {
    const Term plain = linear(bound).term();
    if (plain.op() == schema::Op::Min) {
        gather_limits(plain[0], limits);
        gather_limits(plain[1], limits);
    } else if (!plain.uses(schema::Op::Axis) && never_falls(plain, {1, std::nullopt}) &&
               entails({}, {at_least(amount(), 1)}, at_least(plain, amount()))) {
        limits.push_back(plain);
    }
}

std::unique_ptr<Method> recognise_with_pile(const Rulebook& rules, const std::vector<LinearMove>& moves, int pile) {
    const std::optional<Takes> takes = as_takes(rules.schema, moves, pile);
    if (!takes) return nullptr;
    const std::vector<LinearMove>& steps = takes->steps;
    Terms limits;
    for (const LinearMove& step : steps) {
        for (const LinearMove& reply : steps) {
            for (const auto& bound : reply.at_most) gather_limits(after_step(step, bound.term()), limits);
        }
    }
    for (const Term& limit : limits) {
        if (limits_every_reply(*takes, steps, pile, limit)) {
            return std::make_unique<KTimes>(rules.subject, pile, *takes, limit);
        }
    }
    return nullptr;
}

}  // namespace

std::unique_ptr<Method> recognise_k_times(const Rulebook& rules) {
    constexpr std::size_t kMostAxes = 4, kMostSteps = 4;
    const std::size_t axes = rules.schema.axes.size();
    if (!rules.steps || rules.steps->size() > kMostSteps || axes < 2 || axes > kMostAxes) return nullptr;
    for (int pile = 0; pile < static_cast<int>(axes); ++pile) {
        if (auto method = recognise_with_pile(rules, *rules.steps, pile)) return method;
    }
    return nullptr;
}

}  // namespace grundy::one_pile
