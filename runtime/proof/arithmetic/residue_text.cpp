#include "runtime/proof/arithmetic/residue_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "base/budget.h"
#include "runtime/proof/arithmetic/smt_text.h"
#include "runtime/schema/linear.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLargestPrimePower = 16;

using Names = std::vector<std::string>;

Numbers prime_powers_of(std::int64_t number) {
    Numbers powers;
    for (std::int64_t prime = 2; number > 1; ++prime) {
        std::int64_t power = 1;
        for (; number % prime == 0; number /= prime) power *= prime;
        if (power > 1) powers.push_back(power);
    }
    return powers;
}

std::string residue_name(const Term& unknown, std::int64_t power, std::int64_t residue) {
    return fmt::format("{}_{}_{}", smt_name(unknown), power, residue);
}

class ResidueWriter final : ConditionWriter {
public:
    ResidueWriter(Numbers powers, std::int64_t tied_values) : powers_(std::move(powers)), tied_values_(tied_values) {}

    std::string assertion(const Term& condition) {
        facts_.push_back(truth_of(condition));
        return asserted(call("and", facts_));
    }

private:
    std::string comparison(const Term& condition) override {
        const schema::Linear form = schema::linear(condition[0] - condition[1]);
        if (form.summands.size() == 1 && form.summands[0].unknown.op() == Op::Modulo) {
            const auto& [remainder, coefficient] = form.summands[0];
            Names cases = {"false"};
            for (std::int64_t value = 0; value < remainder[1].value().as_small(); ++value) {
                const Integer excess = coefficient * value + form.constant;
                if (excess == 0 || (condition.op() == Op::LessEqual && excess < 0))
                    cases.push_back(has_value(remainder, value));
            }
            return call("or", cases);
        }
        const std::string is_low = is_at_most_zero(form);
        return condition.op() == Op::Equal ? call("and", {is_low, is_at_most_zero(form * -1)}) : is_low;
    }

    std::string is_at_most_zero(schema::Linear form) {
        if (form.is_constant()) return form.constant <= 0 ? "true" : "false";
        if (form.summands[0].coefficient < 0) return call("not", {is_at_most_zero(schema::Linear{1} - form)});
        const Integer bound = -std::exchange(form.constant, 0);
        const Term sum = form.term();
        const auto is_at_most = [&](const Integer& value) { return call("<=", {size_of(sum), smt_numeral(value)}); };
        for (Integer value = bound + 1 - tied_values_; value <= bound + tied_values_; value += 1) {
            if (!tied_.emplace(sum, value).second) continue;
            Names residues;
            for (const std::int64_t power : powers_)
                residues.push_back(residues_of(sum, power)[(value % power).as_small()]);
            std::string tie =
                call("or", {call("not", {is_at_most(value)}), is_at_most(value - 1), call("and", residues)});
            facts_.push_back(std::move(tie));
        }
        return is_at_most(bound);
    }

    /// That a remainder is this value: so is its dividend, by each prime power of the divisor.
    std::string has_value(const Term& remainder, std::int64_t value) {
        Names parts = {"true"};
        for (const std::int64_t power : powers_) {
            const std::int64_t shared = std::gcd(power, remainder[1].value().as_small());
            if (shared == 1) continue;
            const Names residues = residues_of(remainder[0], power);
            Names cases;
            for (std::int64_t residue = value % shared; residue < power; residue += shared)
                cases.push_back(residues[residue]);
            parts.push_back(call("or", cases));
        }
        return call("and", parts);
    }

    std::string size_of(const Term& number) {
        if (number.op() == Op::Axis || number.op() == Op::Variable) return smt_name(number);
        if (const auto known = sizes_.find(number); known != sizes_.end()) return known->second;
        check_stack();
        const schema::Linear form = schema::linear(number);
        std::string size = smt_numeral(form.constant);
        if (form.is_constant() || form.summands[0].unknown != number) {
            for (const auto& [unknown, coefficient] : form.summands) {
                size = call("+", {size, call("*", {smt_numeral(coefficient), size_of(unknown)})});
            }
        } else if (number.op() == Op::Modulo) {
            for (std::int64_t value = 1; value < number[1].value().as_small(); ++value) {
                size = call("ite", {has_value(number, value), smt_numeral(value), size});
            }
        } else {
            const Terms branches = branches_of(number);
            size = call("ite", {truth_of(branches[0]), size_of(branches[1]), size_of(branches[2])});
        }
        return sizes_[number] = size;
    }

    /// For each residue, that the number has it.
    Names residues_of(const Term& number, std::int64_t power) {
        if (const auto known = residues_.find({number, power}); known != residues_.end()) return known->second;
        check_stack();
        const schema::Linear form = schema::linear(number);
        const bool is_sum = form.is_constant() || form.summands[0].unknown != number;
        Names residues = is_sum ? residues_of_sum(form, power) : residues_of_unknown(number, power);
        return residues_[{number, power}] = residues;
    }

    Names residues_of_sum(const schema::Linear& form, std::int64_t power) {
        Names sum(power, "false");
        sum[0] = "true";
        for (const auto& [unknown, coefficient] : form.summands) {
            const std::int64_t weight = (coefficient % power).as_small();
            if (weight == 0) continue;
            const Names added = residues_of(unknown, power);
            std::vector<Names> ways(power, {"false"});
            for (std::int64_t i = 0; i < power; ++i) {
                for (std::int64_t j = 0; j < power && sum[i] != "false"; ++j) {
                    ways[(i + weight * j) % power].push_back(call("and", {sum[i], added[j]}));
                }
            }
            sum = one_of_each(ways);
        }
        std::rotate(sum.begin(), sum.end() - (form.constant % power).as_small(), sum.end());
        return sum;
    }

    Names residues_of_unknown(const Term& unknown, std::int64_t power) {
        Names residues;
        if (unknown.operands().empty()) {
            for (std::int64_t i = 0; i < power; ++i) residues.push_back(residue_name(unknown, power, i));
            return residues;
        }
        if (unknown.op() == Op::Modulo) {
            std::vector<Names> ways(power, {"false"});
            for (std::int64_t value = 0; value < unknown[1].value().as_small(); ++value) {
                ways[value % power].push_back(has_value(unknown, value));
            }
            return one_of_each(ways);
        }
        const Terms branches = branches_of(unknown);
        const std::string test = truth_of(branches[0]);
        const Names first = residues_of(branches[1], power), second = residues_of(branches[2], power);
        for (std::int64_t i = 0; i < power; ++i) residues.push_back(call("ite", {test, first[i], second[i]}));
        return residues;
    }

    Names one_of_each(const std::vector<Names>& ways) {
        return mapped(ways, [&](const Names& cases) { return call("or", cases); });
    }

    Numbers powers_;
    std::int64_t tied_values_;
    Names facts_;
    std::set<std::pair<Term, Integer>> tied_;
    std::map<Term, std::string> sizes_;
    std::map<std::pair<Term, std::int64_t>, Names> residues_;
};

/// Exactly one of them is true.
std::string residue_declarations(const Term& unknown, std::int64_t power) {
    std::string text, names;
    for (std::int64_t i = 0; i < power; ++i) {
        const std::string name = residue_name(unknown, power, i);
        text += fmt::format("(declare-const {} Bool)\n", name);
        for (std::int64_t j = 0; j < i; ++j)
            text += fmt::format("(assert (not (and {} {})))\n", name, residue_name(unknown, power, j));
        names += " " + name;
    }
    return fmt::format("{}(assert (or{}))\n", text, names);
}

}  // namespace

std::optional<Z3Query> residue_query(const Term& condition, const Terms& unknowns, std::int64_t modulus,
                                     std::int64_t tied_values) {
    const Numbers powers = prime_powers_of(modulus);
    if (condition.uses(Op::FloorDivide) || powers.empty() || std::ranges::max(powers) > kLargestPrimePower)
        return std::nullopt;
    Z3Query query;
    for (const Term& unknown : unknowns) {
        query.declare(smt_name(unknown));
        for (const std::int64_t power : powers) query.script += residue_declarations(unknown, power);
    }
    query.script += ResidueWriter(powers, tied_values).assertion(condition);
    return query;
}

}  // namespace grundy::proof
