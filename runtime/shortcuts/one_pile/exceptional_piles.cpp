// Nim in which finitely many piles lack some of their moves, however large those piles are.
//
// Conditions: every move lowers the pile, and not below the floor. All piles but finitely many, the exceptional ones,
// can move to every size from the floor up.
// Theorem: an ordinary pile has the least value that no smaller pile has. An exceptional pile repeats the least value
// that only piles out of its reach have, and if there is none it gets a new value too. So the value of any other pile
// is its height above the floor, less the number of smaller piles that repeat a value.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/collections/collections.h"

namespace grundy::one_pile {
namespace {

using Numbers = std::vector<Integer>;

/// Whether one of the ascending numbers lies in one of the spans. Each side skips ahead by bisection.
bool meet(std::span<const Integer> numbers, const Spans& spans) {
    auto span = spans.begin();
    for (auto number = numbers.begin(); number != numbers.end();) {
        span = std::partition_point(span, spans.end(), [&](const Span& one) { return one.last < *number; });
        if (span == spans.end()) return false;
        if (span->first <= *number) return true;
        number = std::lower_bound(number, numbers.end(), span->first);
    }
    return false;
}

class ExceptionalPiles final : public Method {
public:
    ExceptionalPiles(PileRules rules, Integer floor, Numbers exceptional)
        : rules_(std::move(rules)),
          floor_(std::move(floor)),
          exceptional_(std::move(exceptional)),
          ordinary_(floor_ + 1) {
        for (const Integer& pile : exceptional_) ordinary_ += pile == ordinary_ ? 1 : 0;
    }

    [[nodiscard]] Evidence evidence() const override {
        return {"Nim with exceptional piles",
                {fmt::format("All piles but {} can move to every smaller size.", exceptional_.size())},
                {"So a pile's value is its size, less the number of smaller exceptional piles that repeat a value."}};
    }

    std::optional<Integer> sg(Values coordinates) override {
        const std::optional<Integer> size = settled_size(coordinates);
        if (!size) return std::nullopt;
        const auto repeat = std::ranges::lower_bound(repeats_, *size, {}, &Repeat::pile);
        if (repeat != repeats_.end() && repeat->pile == *size) return repeat->value;
        return *size - floor_ - (repeat - repeats_.begin());
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Integer> size = play == Play::Misere ? settled_size(coordinates) : std::nullopt;
        if (!size) return std::nullopt;
        return outcome_if_losing(std::ranges::binary_search(lost_in_misere_, *size));
    }

    std::optional<Options> options_with_sg(Values coordinates, const Integer& sg, Wanted /*wanted*/) override {
        const std::optional<Integer> size = settled_size(coordinates);
        if (!size) return std::nullopt;
        Numbers piles = repeats_of(sg);
        piles.push_back(first_pile_worth(sg));
        return options_among(coordinates, *size, piles);
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted /*wanted*/) override {
        const std::optional<Integer> size = play == Play::Misere ? settled_size(coordinates) : std::nullopt;
        return size ? options_among(coordinates, *size, lost_in_misere_) : std::nullopt;
    }

private:
    struct Repeat {
        Integer pile, value;
    };

    /// The size of the pile, once all the exceptional piles up to it are settled. The floor stands for those below it.
    std::optional<Integer> settled_size(Values coordinates) {
        const std::optional<Integer> size = rules_.pile.size_in(coordinates);
        if (!size) return std::nullopt;
        for (; settled_ < exceptional_.size() && exceptional_[settled_] <= *size; ++settled_) {
            poll_budget();
            if (!settle(exceptional_[settled_])) return std::nullopt;
        }
        settle_ordinary_up_to(*size);
        return std::max(*size, floor_);
    }

    /// In misère play the least ordinary pile is P unless a smaller pile is, and all the other ordinary piles are N.
    void settle_ordinary_up_to(const Integer& size) {
        if (lost_in_misere_.empty() && ordinary_ <= size) lost_in_misere_.push_back(ordinary_);
    }

    /// Returns false if the pile's options cannot be told.
    bool settle(const Integer& pile) {
        const std::optional<Spans> gaps = out_of_reach(pile);
        if (!gaps) return false;
        const Spans options = without({{floor_, pile - 1}}, *gaps);
        if (const std::optional<Integer> value = least_value_missing(options, *gaps)) {
            repeats_.push_back({pile, *value});
            repeats_by_value_[*value].push_back(pile);
        }
        settle_ordinary_up_to(pile);
        if (!options.empty() && !meet(lost_in_misere_, options)) lost_in_misere_.push_back(pile);
        return true;
    }

    /// The smaller piles, from the floor up, to which this one cannot move.
    [[nodiscard]] std::optional<Spans> out_of_reach(const Integer& pile) const {
        Spans gaps = pile > floor_ ? Spans{{floor_, pile - 1}} : Spans();
        for (const schema::LinearMove& step : rules_.steps) {
            const auto here = [&](const schema::Term& term) { return substitute(term, rules_.pile.term(), pile); };
            const schema::Linear left = linear(here(step.after(rules_.pile.axis)));
            const schema::Term option = schema::amount();
            schema::Term guard = here(all_of(step.guard()));
            if (left.is_constant() && !step.has_amount) {
                guard = schema::all_of({guard, equals(option, left.constant)});
            } else if (left.summands == linear(0 - option).summands) {
                guard = substitute(guard, option, left.constant - option);
            } else if (!guard.is_false()) {
                return std::nullopt;
            }
            std::optional<Spans> still_out = spans_where(!guard, gaps);
            if (!still_out) return std::nullopt;
            gaps = *std::move(still_out);
        }
        return gaps;
    }

    /// New values come in ascending order, so the first one in a gap that no option repeats is the mex.
    [[nodiscard]] std::optional<Integer> least_value_missing(const Spans& options, const Spans& gaps) const {
        for (const Span& gap : gaps) {
            auto repeat = std::ranges::lower_bound(repeats_, gap.first, {}, &Repeat::pile);
            for (Integer pile = gap.first; pile <= gap.last; pile += 1) {
                poll_budget();
                const Integer value = pile - floor_ - (repeat - repeats_.begin());
                if (repeat != repeats_.end() && repeat->pile == pile) {
                    ++repeat;
                } else if (!meet(repeats_of(value), options)) {
                    return value;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] const Numbers& repeats_of(const Integer& value) const {
        const auto found = repeats_by_value_.find(value);
        return found != repeats_by_value_.end() ? found->second : no_piles_;
    }

    [[nodiscard]] Integer first_pile_worth(const Integer& value) const {
        const auto comes_before = [&](const Repeat& repeat) {
            return repeat.pile - floor_ - (&repeat - repeats_.data()) <= value;
        };
        return floor_ + value + (std::ranges::partition_point(repeats_, comes_before) - repeats_.begin());
    }

    [[nodiscard]] std::optional<Options> options_among(Values coordinates, const Integer& size,
                                                       const Numbers& piles) const {
        const std::optional<Spans> gaps = std::ranges::binary_search(exceptional_, size) ? out_of_reach(size) : Spans();
        if (!gaps) return std::nullopt;
        Options options;
        for (const Integer& pile : piles) {
            if (pile < size && !meet({&pile, 1}, *gaps))
                options.push_back(rules_.pile.position_with(coordinates, pile));
        }
        return options;
    }

    const PileRules rules_;
    const Integer floor_;
    const Numbers exceptional_, no_piles_;
    Integer ordinary_;         // The least pile above the floor that is not exceptional.
    std::size_t settled_ = 0;  // How many of the exceptional piles have been worked out.
    std::vector<Repeat> repeats_;
    std::map<Integer, Numbers> repeats_by_value_;
    Numbers lost_in_misere_;
};

/// The condition at the piles that it does not single out by `==` or `in`. Those that it does are added to `piles`.
schema::Term at_ordinary_piles(const schema::Term& condition, const schema::Term& size, Numbers& piles) {
    using schema::Op;
    const Op op = condition.op();
    if (op == Op::And || op == Op::Or || op == Op::Not) {
        return with_operands(condition, [&](const schema::Term& part) { return at_ordinary_piles(part, size, piles); });
    }
    if (op != Op::Equal && (op != Op::In || condition[1].value().kind() != Kind::Set)) return condition;
    const schema::Linear form = linear(op == Op::In ? condition[0] : condition[0] - condition[1]);
    if (form.summands.size() != 1 || form.summands[0].unknown != size) return condition;
    const Value zero = Value::small(0);
    for (const Value& member : op == Op::In ? set_members(condition[1].value()) : Values(&zero, 1)) {
        piles.push_back((Integer(member) - form.constant) / form.summands[0].coefficient);
    }
    return schema::Term::truth(false);
}

/// The floor, if the step alone is Nim.
std::optional<Integer> floor_as_nim(const Pile& pile, schema::LinearMove step) {
    const std::optional<Subtraction> game = as_subtraction({pile, {std::move(step)}});
    if (!game || game->scale != 1 || !game->is_made_of_intervals()) return std::nullopt;
    const Progression& amounts = game->progressions[0];
    return amounts.first == 1 && !amounts.last ? std::optional(game->floor) : std::nullopt;
}

}  // namespace

std::unique_ptr<Method> recognise_exceptional_piles(const Rulebook& rules) {
    if (!rules.pile || rules.subtraction) return nullptr;
    const Pile& pile = rules.pile->pile;
    const std::vector<schema::LinearMove>& steps = rules.pile->steps;
    const schema::Term size = pile.term();
    for (schema::LinearMove ordinary : steps) {
        Numbers exceptional;
        for (schema::Term& condition : ordinary.conditions) condition = at_ordinary_piles(condition, size, exceptional);
        const std::optional<Integer> floor = exceptional.empty() ? std::nullopt : floor_as_nim(pile, ordinary);
        if (!floor) continue;
        const auto stays_in_range = [&](const schema::LinearMove& step) {
            return entails({}, pile.facts_for(step), is_in_range(step.after(pile.axis), *floor, size - 1, 1));
        };
        if (!std::ranges::all_of(steps, stays_in_range) || (pile.sizes.lowest && *floor < *pile.sizes.lowest)) continue;
        std::erase_if(exceptional, [&](const Integer& one) { return one <= *floor; });
        std::ranges::sort(exceptional);
        exceptional.erase(std::unique(exceptional.begin(), exceptional.end()), exceptional.end());
        return std::make_unique<ExceptionalPiles>(*rules.pile, *floor, std::move(exceptional));
    }
    return nullptr;
}

}  // namespace grundy::one_pile
