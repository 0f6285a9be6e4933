#include "runtime/proof/arithmetic/split_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "base/budget.h"
#include "runtime/proof/arithmetic/smt_text.h"
#include "runtime/schema/linear.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLargestCommonModulus = 1 << 14;
constexpr std::int64_t kMostCasesOfComparison = 96;

struct DoesNotSplit {};

unsigned width_for(std::int64_t high) {
    return std::max<unsigned>(1, std::bit_width(static_cast<std::uint64_t>(high)));
}

std::string bits_of(std::int64_t number, std::int64_t high) {
    return fmt::format("(_ bv{} {})", number, width_for(high));
}

/// A vector of bits that is at most `high`, and just wide enough for it.
struct Rest {
    std::string name = bits_of(0, 0);
    std::int64_t high = 0;

    /// In the width for another bound, which its value does not pass either.
    [[nodiscard]] std::string resized(std::int64_t bound) const {
        const unsigned own = width_for(high), wanted = width_for(bound);
        if (own > wanted) return fmt::format("((_ extract {} 0) {})", wanted - 1, name);
        return own == wanted ? name : fmt::format("((_ zero_extend {}) {})", wanted - own, name);
    }
};

/// The number unit * quotient + rest + offset. The unit is M until a division makes it smaller.
struct Split {
    std::int64_t unit;
    std::string quotient = "0";
    Rest rest = {};
    Integer offset = 0;
};

class SplitWriter final : ConditionWriter {
public:
    explicit SplitWriter(std::int64_t modulus) : modulus_(modulus) {}

    std::string assertion(const Term& condition) { return asserted(truth_of(condition)); }

private:
    template <class... Operands>
    std::string call(std::string_view function, const Operands&... operands) {
        return ConditionWriter::call(function, {operands...});
    }

    std::string comparison(const Term& condition) override {
        const schema::Linear form = schema::linear(condition[0] - condition[1]);
        // A sum and its opposite share one adder.
        const bool is_flipped = !form.is_constant() && form.summands[0].coefficient < 0;
        if (condition.op() == Op::Equal) return is_zero(split_of(is_flipped ? form * -1 : form));
        if (is_flipped) return call("not", is_at_most_zero(split_of(schema::Linear{1} - form)));
        return is_at_most_zero(split_of(form));
    }

    std::string is_at_most_zero(const Split& number) {
        const auto& [unit, quotient, rest, offset] = number;
        Integer level = (-offset - rest.high) / unit;
        std::string cases = call("<=", quotient, smt_numeral(level));
        for (level += 1; level * unit + offset <= 0; level += 1) {
            const std::string room = bits_of((-offset - level * unit).as_small(), rest.high);
            cases += " " + call("and", call("<=", quotient, smt_numeral(level)), call("bvule", rest.name, room));
        }
        return call("or", cases);
    }

    std::string is_zero(const Split& number) {
        const auto& [unit, quotient, rest, offset] = number;
        std::string cases = "false";
        for (std::int64_t value = (-offset % unit).as_small(); value <= rest.high; value += unit) {
            const Integer level = (-offset - value) / unit;
            cases += " " + call("and", call("<=", quotient, smt_numeral(level)),
                                call("not", call("<=", quotient, smt_numeral(level - 1))),
                                call("=", rest.name, bits_of(value, rest.high)));
        }
        return call("or", cases);
    }

    Split split_of(const Term& number) { return split_of(schema::linear(number)); }

    Split split_of(const schema::Linear& form) {
        Split sum{.unit = modulus_, .offset = form.constant};
        for (const auto& summand : form.summands) sum.unit = std::gcd(sum.unit, split_of_unknown(summand.unknown).unit);
        for (const auto& [unknown, coefficient] : form.summands) {
            const auto& [unit, quotient, rest, offset] = split_of_unknown(unknown);
            const Integer size = std::max(coefficient, -coefficient);
            if (size * (rest.high + 1) + sum.rest.high > kMostCasesOfComparison * sum.unit) throw DoesNotSplit{};
            sum.quotient = call("+", sum.quotient, call("*", smt_numeral(coefficient * (unit / sum.unit)), quotient));
            // To stay unsigned, -r is written (high - r) - high.
            const Rest part =
                coefficient > 0 ? rest : Rest{call("bvsub", bits_of(rest.high, rest.high), rest.name), rest.high};
            const std::int64_t high = size.as_small() * rest.high;
            sum.rest = added(sum.rest, {call("bvmul", bits_of(size.as_small(), high), part.resized(high)), high});
            sum.offset += coefficient * offset - (coefficient < 0 ? high : 0);
        }
        return sum;
    }

    const Split& split_of_unknown(const Term& unknown) {
        if (const auto known = splits_.find(unknown); known != splits_.end()) return known->second;
        check_stack();
        return splits_.emplace(unknown, make_split(unknown)).first->second;
    }

    Split make_split(const Term& term) {
        switch (term.op()) {
            case Op::Axis:
            case Op::Variable: return {modulus_, "q" + smt_name(term), {"r" + smt_name(term), modulus_ - 1}};
            case Op::Modulo:
            case Op::FloorDivide: return division(term.op(), split_of(term[0]), term[1].value().as_small());
            default: return choice(branches_of(term));
        }
    }

    Split division(Op op, const Split& dividend, std::int64_t divisor) {
        if (dividend.unit % divisor != 0) throw DoesNotSplit{};
        const Integer excess = dividend.offset % divisor;
        if (op == Op::Modulo) {
            return {.unit = modulus_, .rest = reduced(shifted(reduced(dividend.rest, divisor), excess), divisor)};
        }
        const Rest rest = shifted(dividend.rest, excess);
        const std::int64_t wide = std::max(rest.high, divisor), high = rest.high / divisor;
        const Rest whole{call("bvudiv", rest.resized(wide), bits_of(divisor, wide)), wide};
        return {dividend.unit / divisor, dividend.quotient, {whole.resized(high), high}, dividend.offset / divisor};
    }

    Split choice(const Terms& branches) {
        const std::string test = truth_of(branches[0]);
        Split first = split_of(branches[1]), second = split_of(branches[2]);
        const std::int64_t unit = std::gcd(first.unit, second.unit);
        first = without_offset(first, unit);
        second = without_offset(second, unit);
        const std::int64_t high = std::max(first.rest.high, second.rest.high);
        return {unit,
                call("ite", test, first.quotient, second.quotient),
                {call("ite", test, first.rest.resized(high), second.rest.resized(high)), high}};
    }

    /// `unit` divides the number's own.
    Split without_offset(const Split& number, std::int64_t unit) {
        const std::string scaled = call("*", smt_numeral(number.unit / unit), number.quotient);
        return {unit, call("+", scaled, smt_numeral(number.offset / unit)), shifted(number.rest, number.offset % unit)};
    }

    Rest shifted(const Rest& rest, const Integer& amount) {
        return added(rest, {bits_of(amount.as_small(), amount.as_small()), amount.as_small()});
    }

    Rest added(const Rest& a, const Rest& b) {
        if (a.high == 0 || b.high == 0) return a.high == 0 ? b : a;
        const std::int64_t high = a.high + b.high;
        return {call("bvadd", a.resized(high), b.resized(high)), high};
    }

    /// Long division: the divisor times each power of 2 is taken off where it fits.
    Rest reduced(Rest rest, std::int64_t divisor) {
        if (rest.high >= divisor && std::has_single_bit(static_cast<std::uint64_t>(divisor))) {
            return {rest.resized(divisor - 1), divisor - 1};
        }
        while (rest.high >= divisor) {
            const std::int64_t step = divisor << (width_for(rest.high / divisor) - 1);
            const std::string amount = bits_of(step, rest.high);
            rest.name = call("ite", call("bvule", amount, rest.name), call("bvsub", rest.name, amount), rest.name);
            rest = {rest.resized(step - 1), step - 1};
        }
        return rest;
    }

    std::int64_t modulus_;
    std::map<Term, Split> splits_;
};

}  // namespace

std::optional<std::int64_t> common_modulus(const Term& condition) {
    constexpr std::int64_t kTooLarge = kLargestCommonModulus + 1;
    std::int64_t modulus = 1;
    // Each term, with a modulus by which its value must be known.
    std::vector<std::pair<Term, std::int64_t>> pending = {{condition, 1}};
    std::set<std::pair<Term, std::int64_t>> seen;
    while (!pending.empty() && modulus < kTooLarge) {
        auto [term, needed] = pending.back();
        pending.pop_back();
        if (!(term.uses(Op::Modulo) || term.uses(Op::FloorDivide)) || !seen.emplace(term, needed).second) continue;
        if (term.is_condition() || term.op() == Op::Modulo) needed = 1;
        if (term.op() == Op::Modulo || term.op() == Op::FloorDivide) {
            const std::int64_t divisor = small_constant(term[1]).value_or(0);
            needed *= divisor > 0 ? std::min(divisor, kTooLarge) : kTooLarge;
            modulus = std::lcm(modulus, needed);
        }
        for (const Term& operand : term.operands()) pending.emplace_back(operand, needed);
    }
    return modulus < kTooLarge ? std::optional(modulus) : std::nullopt;
}

std::optional<Z3Query> split_query(const Term& condition, const Terms& unknowns, std::int64_t modulus) {
    Z3Query query;
    for (const Term& unknown : unknowns) {
        const std::string name = smt_name(unknown);
        query.declare("q" + name);
        query.declare("r" + name, width_for(modulus - 1));
        query.script += fmt::format("(assert (bvule r{} {}))\n", name, bits_of(modulus - 1, modulus - 1));
    }
    try {
        query.script += SplitWriter(modulus).assertion(condition);
    } catch (const DoesNotSplit&) {
        return std::nullopt;
    }
    return query;
}

}  // namespace grundy::proof
