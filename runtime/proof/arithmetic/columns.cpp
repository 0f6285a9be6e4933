#include "runtime/proof/arithmetic/columns.h"

#include <algorithm>

#include "runtime/value/budget.h"

namespace grundy::proof {
namespace {

template <class Combine>
Numbers zip_with(Numbers left, const Numbers& right, Combine combine) {
    for (std::size_t i = 0; i < left.size(); ++i) left[i] = static_cast<std::int64_t>(combine(left[i], right[i]));
    return left;
}

std::int64_t total_mod(std::int64_t a, std::int64_t b) { return b == 0 || b == -1 ? 0 : floor_mod(a, b); }

std::int64_t total_divide(std::int64_t a, std::int64_t b) {
    if (b == 0 || b == -1) return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * b);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

}  // namespace

void Columns::add(const Numbers& point) {
    for (std::size_t i = 0; i < axes_.size(); ++i) axes_[i].push_back(point[i]);
    ++size_;
}

Numbers Columns::point(std::size_t row) const {
    Numbers point;
    for (const Numbers& axis : axes_) point.push_back(axis[row]);
    return point;
}

Numbers Columns::evaluate(const Term& term) const {
    poll_budget();
    switch (term.op()) {
        case Op::Constant: return Numbers(size_, term.is_true() ? 1 : small_constant(term).value_or(0));
        case Op::Axis: return axes_[term.index()];
        case Op::Not: return zip_with(evaluate(term[0]), Numbers(size_, 1), std::bit_xor<>());
        case Op::Abs: return evaluate(maximum(term[0], 0 - term[0]));
        case Op::If: {
            Numbers result = evaluate(term[2]);
            const Numbers condition = evaluate(term[0]);
            const Numbers chosen = evaluate(term[1]);
            for (std::size_t i = 0; i < size_; ++i) result[i] = condition[i] != 0 ? chosen[i] : result[i];
            return result;
        }
        case Op::And:
        case Op::Or: {
            Numbers result = evaluate(term[0]);
            for (const Term& operand : term.operands().subspan(1)) {
                result = term.op() == Op::And ? zip_with(std::move(result), evaluate(operand), std::bit_and<>())
                                              : zip_with(std::move(result), evaluate(operand), std::bit_or<>());
            }
            return result;
        }
        default: return evaluate_binary(term);
    }
}

Numbers Columns::evaluate_binary(const Term& term) const {
    const auto apply = [&](auto combine) { return zip_with(evaluate(term[0]), evaluate(term[1]), combine); };
    switch (term.op()) {
        case Op::Add: return apply(std::plus<std::uint64_t>());
        case Op::Subtract: return apply(std::minus<std::uint64_t>());
        case Op::Multiply: return apply(std::multiplies<std::uint64_t>());
        case Op::FloorDivide: return apply(total_divide);
        case Op::Modulo: return apply(total_mod);
        case Op::BitAnd: return apply(std::bit_and<>());
        case Op::BitXor: return apply(std::bit_xor<>());
        case Op::Min: return apply([](std::int64_t a, std::int64_t b) { return std::min(a, b); });
        case Op::Max: return apply([](std::int64_t a, std::int64_t b) { return std::max(a, b); });
        case Op::Equal: return apply(std::equal_to<>());
        case Op::LessEqual: return apply(std::less_equal<>());
        default: return evaluate_slowly(term);
    }
}

Numbers Columns::evaluate_slowly(const Term& term) const {
    std::vector<Numbers> inputs;
    Terms operands;
    for (const Term& operand : term.operands()) {
        operands.push_back(operand.is_constant() ? operand : Term::axis(static_cast<int>(inputs.size())));
        if (!operand.is_constant()) inputs.push_back(evaluate(operand));
    }
    const Term operation = make_term(term.op(), operands);
    Assignment row{Point(inputs.size())};
    Numbers result(size_);
    for (std::size_t i = 0; i < size_; ++i) {
        for (std::size_t j = 0; j < inputs.size(); ++j) row.axes[j] = inputs[j][i];
        const Integer value = value_at(operation, row).value_or(0);
        result[i] = value.is_small() ? value.as_small() : 0;
    }
    return result;
}

}  // namespace grundy::proof
