// Multiply a product by one of some factors, until it reaches a goal or as long as it stays within a cap.
//
// Conditions: the product is positive; the factors are constants from a >= 2 to b, each at most a times the one before
// it, as in any range; play ends at the goal or the cap and nowhere else; any verdict is the same for all such ends.
// Theorem: if the products from g up to at least a * (g - 1) are P, then those from h = ceil(g / b) to g - 1 are N, as
// no step from one factor to the next can jump that block. Those from ceil(h / a) to h - 1 are P, as all their options
// lie in that N block.

#include <fmt/core.h>

#include <algorithm>

#include "runtime/schema/entail.h"
#include "runtime/shortcuts/recognisers.h"
#include "runtime/value/print/print.h"

namespace grundy::one_pile {
namespace {

using schema::Term;
using schema::Terms;

Integer ceiling(const Integer& dividend, const Integer& divisor) { return -(-dividend / divisor); }

struct MultiplicationRule {
    Pile product;
    std::vector<Span> factors;  // Ascending by their first.
    Integer greatest_factor;
    Integer goal;
    bool may_reach_goal;  // If not, goal - 1 is a cap.
    std::optional<Outcome> verdict;
};

class Multiplication final : public Method {
public:
    explicit Multiplication(MultiplicationRule rule) : rule_(std::move(rule)) {}

    [[nodiscard]] Evidence evidence() const override {
        const std::string least = brief(least_factor().value()), most = brief(rule_.greatest_factor.value());
        return {"blocks of products",
                {fmt::format("The factors run from {} to {} with no wide gap.", least, most),
                 "Only the product's size ends play."},
                {fmt::format("So going back from {}, dividing by {} gives a block of N positions and dividing by {} "
                             "one of P positions, in turn.",
                             brief(rule_.goal.value()), most, least)}};
    }

    std::optional<Outcome> outcome(Values coordinates, Play play) override {
        const std::optional<Integer> product = rule_.product.size_in(coordinates);
        if (!product || *product < 1) return std::nullopt;
        const Span block = next_losing_block(*product, play);
        return outcome_if_losing(block.contains(*product));
    }

    std::optional<Options> losing_options(Values coordinates, Play play, Wanted wanted) override {
        const std::optional<Integer> product = rule_.product.size_in(coordinates);
        if (!product || *product < 1) return std::nullopt;
        const Span block = next_losing_block(*product, play);
        Options options;
        if (block.first <= *product) return options;
        for (const Span& factors : rule_.factors) {
            add_options(
                options, overlap(factors, {ceiling(block.first, *product), block.last / *product}), wanted,
                [&](const Integer& factor) { return rule_.product.position_with(coordinates, *product * factor); });
        }
        return options;
    }

private:
    [[nodiscard]] const Integer& least_factor() const { return rule_.factors[0].first; }
    [[nodiscard]] Span losing_block_below(const Integer& winning) const {
        return {ceiling(winning, least_factor()), winning - 1};
    }

    /// The block of P positions that holds the product, or else the one above it, or else the last.
    [[nodiscard]] Span next_losing_block(const Integer& product, Play play) const {
        const bool is_end_lost = rule_.verdict ? *rule_.verdict == Outcome::P : play == Play::Normal;
        Span block = losing_block_below(rule_.goal);
        if (rule_.may_reach_goal && is_end_lost)
            block = {rule_.goal, std::max(rule_.goal * rule_.greatest_factor, product)};
        if (!rule_.may_reach_goal && is_end_lost) block.last = std::max(block.last, product);
        if (!rule_.may_reach_goal && !is_end_lost) block = losing_block_below(block.first);
        while (product < block.first) {
            poll_budget();
            const Integer winning = ceiling(block.first, rule_.greatest_factor);
            if (product >= winning) break;
            block = losing_block_below(winning);
        }
        return block;
    }

    const MultiplicationRule rule_;
};

/// One move of the rules, with its guard in two parts.
struct Multiplying {
    Span factors;
    Term next;
    Terms on_factor, on_product;
};

std::optional<Multiplying> as_multiplying(const schema::MoveSchema& move, const Term& product) {
    if (move.changes.size() != 1 || move.variables.size() > 1) return std::nullopt;
    const Term& next = move.changes[0].value;
    const schema::Linear factor = linear(substitute(next, product, 1));
    if (linear(factor.term() * product) != linear(next)) return std::nullopt;
    if (!move.variables.empty() && factor.summands != linear(schema::amount()).summands) return std::nullopt;
    const Amounts amounts(move.guard, !move.variables.empty());
    const auto& [least, most] = amounts.bounds;
    if (!amounts.filters.empty() || !least || !most) return std::nullopt;
    const Span factors{factor.constant + *least, factor.constant + *most};
    return Multiplying{factors, next, amounts.bounds.conditions(schema::amount()), amounts.on_position};
}

std::optional<std::vector<Multiplying>> multiplyings(const schema::Schema& schema, const Term& product) {
    constexpr std::size_t kMostFactorsListed = 256;
    std::vector<Multiplying> all;
    for (const schema::MoveSchema& move : schema.moves) {
        if (move.kind != schema::MoveSchema::Kind::Step || move.gain || move.changes.empty()) return std::nullopt;
        if (!move.changes[0].value.uses(schema::Op::Multiply) && !move.variables.empty()) return std::nullopt;
        const bool is_whole = as_multiplying(move, product).has_value();
        const auto parts = is_whole ? std::optional(std::vector{move}) : unroll(move, kMostFactorsListed);
        if (!parts) return std::nullopt;
        for (const schema::MoveSchema& part : *parts) {
            std::optional<Multiplying> one = as_multiplying(part, product);
            if (!one) return std::nullopt;
            if (!one->factors.is_empty()) all.push_back(*std::move(one));
        }
    }
    return all;
}

/// False if the factors are too small or too far apart.
bool set_factors(MultiplicationRule& rule, const std::vector<Multiplying>& moves) {
    for (const Multiplying& move : moves) rule.factors.push_back(move.factors);
    std::ranges::sort(rule.factors, {}, &Span::first);
    const Integer& least = rule.factors[0].first;
    rule.greatest_factor = least;
    for (const Span& factors : rule.factors) {
        if (factors.first > least * rule.greatest_factor) return false;
        rule.greatest_factor = std::max(rule.greatest_factor, factors.last);
    }
    return least >= 2;
}

bool ends_as_the_rule_says(const schema::Schema& schema, const MultiplicationRule& rule,
                           const std::vector<Multiplying>& moves) {
    const Term product = rule.product.term();
    const auto is_exactly = [&](Terms given, const Terms& conditions, const Term& meaning) {
        given.push_back(at_least(product, 1));
        return are_equivalent(schema, joined(given, conditions), joined(given, {meaning}));
    };
    Terms endings;
    for (const schema::Ending& ending : schema.verdicts) endings.push_back(ending.condition);
    if (rule.verdict && (!rule.may_reach_goal || !is_exactly({}, {any_of(endings)}, at_least(product, rule.goal)))) {
        return false;
    }
    return std::ranges::all_of(moves, [&](const Multiplying& move) {
        return is_exactly(move.on_factor, move.on_product,
                          at_most(rule.may_reach_goal ? product : move.next, rule.goal - 1));
    });
}

/// Tries each comparison in the first move's guard as the goal or the cap.
bool set_goal(const schema::Schema& schema, MultiplicationRule& rule, const std::vector<Multiplying>& moves) {
    for (const Term& condition : moves[0].on_product) {
        if (condition.op() != schema::Op::LessEqual) continue;
        for (const bool may_reach_goal : {true, false}) {
            const Term& limited = may_reach_goal ? rule.product.term() : moves[0].next;
            const schema::Linear most = linear(condition[1] - condition[0] + limited);
            rule.goal = most.constant + 1;
            rule.may_reach_goal = may_reach_goal;
            if (most.is_constant() && rule.goal >= 1 && ends_as_the_rule_says(schema, rule, moves)) return true;
        }
    }
    return false;
}

}  // namespace

std::unique_ptr<Method> recognise_multiplication(const Rulebook& rules) {
    const schema::Schema& schema = rules.schema;
    const std::optional<int> axis = only_moving_axis(schema);
    if (!axis || !schema.hazards.empty()) return nullptr;
    MultiplicationRule rule{Pile{&rules.subject.game, *axis, false}, {}, 0, 0, true, std::nullopt};
    for (const schema::Ending& ending : schema.verdicts) {
        if (ending.verdict == ir::Verdict::Draw || ending.verdict != schema.verdicts[0].verdict) return nullptr;
        rule.verdict = outcome_if_losing(ending.verdict == ir::Verdict::Lose);
    }
    const auto moves = multiplyings(schema, rule.product.term());
    if (!moves || moves->empty() || !set_factors(rule, *moves) || !set_goal(schema, rule, *moves)) return nullptr;
    return std::make_unique<Multiplication>(std::move(rule));
}

}  // namespace grundy::one_pile
