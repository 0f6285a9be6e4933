#include "runtime/proof/arithmetic/columns.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "base/budget.h"

namespace grundy::proof {
namespace {

/// So few that the values of all a formula's parts stay in the cache.
constexpr std::size_t kRowsPerBlock = 256;

std::int64_t total_mod(std::int64_t a, std::int64_t b) { return b == 0 || b == -1 ? 0 : floor_mod(a, b); }

std::int64_t total_divide(std::int64_t a, std::int64_t b) {
    if (b == 0 || b == -1) return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * b);
    return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

std::uint64_t natural_or_zero(std::int64_t a) { return std::max<std::int64_t>(a, 0); }

/// Evaluates each distinct part of a term once for a block of rows, operands first.
class BlockEvaluator {
public:
    BlockEvaluator(const Term& term, const std::vector<Numbers>& axes) : axes_(axes) { add_part(term); }

    std::span<const std::int64_t> run(std::size_t first_row, std::size_t rows) {
        first_row_ = first_row;
        rows_ = rows;
        for (Part& part : parts_) compute(part);
        return {parts_.back().values.data(), rows};
    }

private:
    struct Part {
        Term term;
        std::vector<std::size_t> operands;
        Numbers values;
    };

    std::size_t add_part(const Term& term) {
        if (const auto known = places_.find(term); known != places_.end()) return known->second;
        Part part{term, {}, Numbers(kRowsPerBlock, term.is_true() ? 1 : small_constant(term).value_or(0))};
        for (const Term& operand : term.operands()) part.operands.push_back(add_part(operand));
        parts_.push_back(std::move(part));
        return places_[term] = parts_.size() - 1;
    }

    [[nodiscard]] const std::int64_t* input(const Part& part, std::size_t operand) const {
        return parts_[part.operands[operand]].values.data();
    }

    /// An operation with more than two operands combines them from the left.
    template <class Combine>
    void fold(Part& part, Combine combine) const {
        std::int64_t* const out = part.values.data();
        const std::int64_t* left = input(part, 0);
        for (std::size_t operand = 1; operand < part.operands.size(); ++operand, left = out) {
            const std::int64_t* const right = input(part, operand);
            for (std::size_t i = 0, end = rows_; i < end; ++i) {
                out[i] = static_cast<std::int64_t>(combine(left[i], right[i]));
            }
        }
    }

    template <class Change>
    void map(Part& part, Change change) const {
        std::transform(input(part, 0), input(part, 0) + rows_, part.values.begin(), change);
    }

    void compute(Part& part) const {
        switch (part.term.op()) {
            case Op::Constant: return;
            case Op::Axis: std::copy_n(&axes_[part.term.index()][first_row_], rows_, part.values.begin()); return;
            case Op::Not: return map(part, std::logical_not<>());
            case Op::Abs: return map(part, [](std::int64_t a) { return a < 0 ? total_divide(a, -1) : a; });
            case Op::Popcount: return map(part, [](std::int64_t a) { return std::popcount(natural_or_zero(a)); });
            case Op::BitLength: return map(part, [](std::int64_t a) { return std::bit_width(natural_or_zero(a)); });
            case Op::If:
                for (std::size_t i = 0; i < rows_; ++i) part.values[i] = input(part, input(part, 0)[i] != 0 ? 1 : 2)[i];
                return;
            case Op::And:
            case Op::BitAnd: return fold(part, std::bit_and<>());
            case Op::Or:
            case Op::BitOr: return fold(part, std::bit_or<>());
            case Op::BitXor: return fold(part, std::bit_xor<>());
            case Op::Add: return fold(part, std::plus<std::uint64_t>());
            case Op::Subtract: return fold(part, std::minus<std::uint64_t>());
            case Op::Multiply: return fold(part, std::multiplies<std::uint64_t>());
            case Op::FloorDivide: return fold(part, [](std::int64_t a, std::int64_t b) { return total_divide(a, b); });
            case Op::Modulo: return fold(part, [](std::int64_t a, std::int64_t b) { return total_mod(a, b); });
            case Op::Min: return fold(part, [](std::int64_t a, std::int64_t b) { return std::min(a, b); });
            case Op::Max: return fold(part, [](std::int64_t a, std::int64_t b) { return std::max(a, b); });
            case Op::Equal: return fold(part, std::equal_to<>());
            case Op::LessEqual: return fold(part, std::less_equal<>());
            default: return compute_slowly(part);
        }
    }

    void compute_slowly(Part& part) const {
        Terms operands = first_axes(part.operands.size());
        for (std::size_t j = 0; j < operands.size(); ++j) {
            if (part.term[j].is_constant()) operands[j] = part.term[j];
        }
        const Term operation = make_term(part.term.op(), operands);
        Assignment row{Point(operands.size())};
        for (std::size_t i = 0; i < rows_; ++i) {
            for (std::size_t j = 0; j < operands.size(); ++j) row.axes[j] = input(part, j)[i];
            const Integer value = value_at(operation, row).value_or(0);
            part.values[i] = value.is_small() ? value.as_small() : 0;
        }
    }

    const std::vector<Numbers>& axes_;
    std::vector<Part> parts_;
    std::map<Term, std::size_t> places_;
    std::size_t first_row_ = 0, rows_ = 0;
};

}  // namespace

void Columns::add(const Numbers& point) {
    for (std::size_t i = 0; i < axes_.size(); ++i) axes_[i].push_back(point[i]);
    ++size_;
}

Numbers Columns::point(std::size_t row) const {
    return mapped(axes_, [&](const Numbers& axis) { return axis[row]; });
}

Numbers Columns::evaluate(const Term& term) const {
    BlockEvaluator evaluator(term, axes_);
    Numbers result;
    result.reserve(size_);
    while (result.size() < size_) {
        poll_budget();
        const auto block = evaluator.run(result.size(), std::min(kRowsPerBlock, size_ - result.size()));
        result.insert(result.end(), block.begin(), block.end());
    }
    return result;
}

}  // namespace grundy::proof
