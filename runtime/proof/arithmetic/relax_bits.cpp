// Xor and `&`. Operands with few bits are spelled out. Of the rest, Z3 is told what Bouton's proof for Nim uses.

#include <algorithm>
#include <bit>
#include <iterator>

#include "runtime/proof/arithmetic/relaxation.h"
#include "runtime/value/collections/list.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLargestSpelledOut = 1 << 16;
constexpr std::size_t kMostRelatedSums = 48;
constexpr int kMostOrdersTried = 400;
constexpr std::int64_t kUnbounded = -1;

/// A number that the term never passes, if it is plainly small and never negative.
std::int64_t ceiling_of(const Term& term) {
    const auto of_operands = [&](std::size_t first, auto combine) {
        const std::int64_t left = ceiling_of(term[first]);
        const std::int64_t right = left == kUnbounded ? kUnbounded : ceiling_of(term[first + 1]);
        return right == kUnbounded ? kUnbounded : combine(left, right);
    };
    const auto larger = [](std::int64_t a, std::int64_t b) { return std::max(a, b); };
    std::int64_t ceiling = kUnbounded;
    switch (term.op()) {
        case Op::Constant: ceiling = small_constant(term).value_or(kUnbounded); break;
        case Op::Modulo: ceiling = small_constant(term[1]).value_or(0) - 1; break;
        case Op::Add:
        case Op::BitXor: ceiling = of_operands(0, std::plus<>()); break;
        case Op::Multiply: ceiling = of_operands(0, std::multiplies<>()); break;
        case Op::FloorDivide: ceiling = small_constant(term[1]) > 0 ? ceiling_of(term[0]) : kUnbounded; break;
        case Op::Min:
        case Op::Max: ceiling = of_operands(0, larger); break;
        case Op::If: ceiling = of_operands(1, larger); break;
        case Op::Index:
            for (const Value& item : term[0].value().as<List>().items()) {
                if (!item.is_small() || item.as_small() < 0) return kUnbounded;
                ceiling = std::max(ceiling, item.as_small());
            }
            break;
        default: break;
    }
    return ceiling >= 0 && ceiling <= kLargestSpelledOut ? ceiling : kUnbounded;
}

/// Whether the bit with this weight is set.
Term has_bit(const Term& term, std::int64_t weight) {
    const std::int64_t ceiling = ceiling_of(term);
    if (ceiling != kUnbounded && ceiling < weight) return Term::truth(false);
    if (term.op() == Op::BitXor) return !iff(has_bit(term[0], weight), has_bit(term[1], weight));
    if (term.op() == Op::If) {
        return either(both(term[0], has_bit(term[1], weight)), both(!term[0], has_bit(term[2], weight)));
    }
    if (term.op() == Op::Index && ceiling != kUnbounded) {
        const Values items = term[0].value().as<List>().items();
        Numbers places;
        for (std::int64_t i = -std::ssize(items); i < std::ssize(items); ++i) {
            if ((items[floor_mod(i, std::ssize(items))].as_small() & weight) != 0) places.push_back(i);
        }
        return is_among(term[1], places);
    }
    return at_least(ceiling != kUnbounded && ceiling < 2 * weight ? term : term % (2 * weight), weight);
}

/// The number whose bits, as far as `ceiling` has any, are given by `bit(weight)`.
template <class Bit>
Term from_bits(std::int64_t ceiling, Bit bit) {
    Terms summands;
    for (std::int64_t weight = 1; weight <= ceiling; weight *= 2) summands.push_back(if_else(bit(weight), weight, 0));
    return sum_of(summands);
}

Terms without_operand(Terms operands, std::size_t place) {
    operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(place));
    return operands;
}

bool is_extreme(const Term& term) { return term.op() == Op::Min || term.op() == Op::Max; }

/// The term where `lesser <= greater`, so that their Min and their Max are known.
Term given_order(const Term& term, const Term& lesser, const Term& greater) {
    if (!uses_any(term, {Op::Min, Op::Max})) return term;
    if (is_extreme(term) && std::minmax(term[0], term[1]) == std::minmax(lesser, greater)) {
        return term.op() == Op::Min ? lesser : greater;
    }
    return with_operands(term, [&](const Term& operand) { return given_order(operand, lesser, greater); });
}

}  // namespace

Term Relaxation::lower_xor(const Term& term) {
    const Terms operands = xor_operands(term);
    if (operands.size() <= 1) return lower(xor_of(operands));
    Terms wide;
    std::int64_t ceiling = 0;
    for (const Term& operand : operands) {
        const std::int64_t own_ceiling = ceiling_of(operand);
        if (own_ceiling == kUnbounded) wide.push_back(operand);
        ceiling = std::max(ceiling, own_ceiling);
    }
    if (wide.size() > 1) return nim_sum_by_cases(operands);
    const auto span = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(ceiling) + 1));
    const Term high_bits = wide.empty() ? Term(0) : wide[0] - wide[0] % span;
    const Term whole = xor_of(operands);
    return lower(high_bits + from_bits(ceiling, [&](std::int64_t weight) { return has_bit(whole, weight); }));
}

Term Relaxation::lower_and(const Term& left, const Term& right) {
    const std::int64_t ceiling = std::max(ceiling_of(left), ceiling_of(right));
    if (ceiling == kUnbounded) return lower((left + right - xor_of({left, right})) / 2);
    return lower(
        from_bits(ceiling, [&](std::int64_t weight) { return both(has_bit(left, weight), has_bit(right, weight)); }));
}

/// Piles that were put in order have the xor that they had before, which shows once each comparison is decided.
Term Relaxation::nim_sum_by_cases(const Terms& operands) {
    const Term whole = xor_of(operands);
    const Term* const innermost = find_part(whole, [](const Term& part) {
        return is_extreme(part) && find_part(part[0] + part[1], is_extreme) == nullptr;
    });
    if (innermost == nullptr || ++orders_tried_ > kMostOrdersTried) return nim_sum(operands);
    const Term& a = (*innermost)[0];
    const Term& b = (*innermost)[1];
    return lower(if_else(at_most(a, b), given_order(whole, a, b), given_order(whole, b, a)));
}

/// `operands` are as xor_operands() gives them.
Term Relaxation::nim_sum(const Terms& operands) {
    if (operands.size() == 1) return lower(operands[0]);
    if (const auto known = nim_sums_.find(operands); known != nim_sums_.end()) return known->second;
    const Terms lowered = lower_all(operands);
    Term sum = stand_in(Op::BitXor, lowered);
    Terms signs;
    for (const Term& operand : lowered) signs.push_back(at_least(operand, 0));
    facts_.push_back(implies(all_of(signs), both(at_least(sum, 0), at_most(sum, sum_of(lowered)))));
    if (lowered.size() == 2) facts_.push_back(iff(equals(sum, 0), equals(lowered[0], lowered[1])));
    nim_sums_.emplace(operands, sum);
    return sum;
}

/// A xor is 0 just when each operand is the xor of the others. If it is not, and none is negative, some operand is
/// greater than the xor of the others: one that holds the highest bit of the whole.
void Relaxation::add_bouton_facts(const Terms& operands) {
    const Term is_zero = equals(nim_sum(operands), 0);
    Terms ways = {is_zero};
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Term operand = lower(operands[i]);
        const Term others = nim_sum(without_operand(operands, i));
        facts_.push_back(iff(is_zero, equals(operand, others)));
        facts_.push_back(iff(equals(others, 0), equals(operand, nim_sum(operands))));
        ways.push_back(either(less_than(operand, 0), less_than(others, operand)));
    }
    facts_.push_back(any_of(ways));
}

/// The last bit of each xor, or more where remainders by 4 or 8 matter, and the bound on the bits above.
void Relaxation::describe_low_bits() {
    std::int64_t span = 8;
    while (span > 2 && !moduli_.contains(span)) span /= 2;
    for (const auto& [operands, sum] : std::map(nim_sums_)) {
        Terms low, high, signs;
        for (const Term& operand : lower_all(operands)) {
            low.push_back(operand % span);
            high.push_back(operand / span);
            signs.push_back(at_least(operand, 0));
        }
        facts_.push_back(
            lower(both(equals(sum % span, xor_of(low)), implies(all_of(signs), at_most(sum / span, sum_of(high))))));
    }
}

void Relaxation::relate_nim_sums() {
    const std::map<Terms, Term> written = nim_sums_;
    if (written.size() > kMostRelatedSums) return;
    std::map<Terms, Term> described = written;
    for (auto first = written.begin(); first != written.end(); ++first) {
        for (auto second = std::next(first); second != written.end(); ++second) {
            const Terms& a = first->first;
            const Terms& b = second->first;
            Terms differing, all;
            std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(differing));
            if (a.size() != b.size() || differing.size() != 2) continue;
            facts_.push_back(iff(equals(first->second, second->second), lower(equals(differing[0], differing[1]))));
            std::set_union(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(all));
            described.emplace(all, nim_sum(all));
        }
    }
    for (const auto& [operands, sum] : described) add_bouton_facts(operands);
}

}  // namespace grundy::proof
