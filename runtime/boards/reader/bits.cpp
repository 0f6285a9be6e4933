#include "runtime/boards/reader/bits.h"

#include <algorithm>

#include "runtime/value/numbers/big_object.h"
#include "runtime/value/numbers/integer.h"

namespace grundy::boards {
namespace {

constexpr std::int64_t kWidest = 4 * kMostCells;

bool is_open(Node bit) { return bit != kFalse && bit != kTrue; }
Value power_of_two(std::size_t exponent) {
    return shift_left(Value::small(1), Value::small(static_cast<std::int64_t>(exponent)));
}

bool is_narrow_int(const Value& number) { return number.is_int() && bit_length(Integer(number)) <= kWidest; }

/// Turns over the bits at which a constant, which is not negative, has a 1.
void flip_bits(Trace& trace, Bits& bits, const Value& mask) {
    const NumberView view(mask);
    const auto width = static_cast<std::size_t>(bits_in(view.numerator()));
    if (width > bits.low.size()) bits.low.resize(width, bits.sign);
    for (auto place = mpz_scan1(view.numerator(), 0); place < width; place = mpz_scan1(view.numerator(), place + 1)) {
        bits.low[place] = trace.negation(bits.low[place]);
    }
}

std::optional<Bits> bits_of_constant(Trace& trace, const Value& number) {
    if (!is_narrow_int(number)) return std::nullopt;
    Bits bits{.sign = Integer(number) < 0 ? kTrue : kFalse};
    flip_bits(trace, bits, bits.sign == kTrue ? invert(number) : number);
    return bits;
}

Symbol symbol_of_bits(Trace& trace, Bits bits) {
    while (!bits.low.empty() && bits.low.back() == bits.sign) bits.low.pop_back();
    if (is_open(bits.sign) || std::ranges::any_of(bits.low, is_open)) return Symbol(Compound{std::move(bits)});
    return trace.value(diagram_of_bits(trace, bits));
}

template <class Join>
Bits bit_by_bit(const Bits& a, const Bits& b, Join join) {
    Bits result{std::vector<Node>(std::max(a.low.size(), b.low.size())), join(a.sign, b.sign)};
    for (std::size_t place = 0; place < result.low.size(); ++place) result.low[place] = join(a[place], b[place]);
    return result;
}

Bits exclusive_or(Trace& trace, const Bits& a, const Bits& b) {
    return bit_by_bit(a, b, [&](Node x, Node y) { return trace.differ(x, y); });
}

Bits shifted(Bits bits, std::int64_t leftwards) {
    if (leftwards >= 0) {
        bits.low.insert(bits.low.begin(), leftwards, kFalse);
    } else {
        bits.low.erase(bits.low.begin(), bits.low.begin() + std::min<std::int64_t>(-leftwards, std::ssize(bits.low)));
    }
    return bits;
}

/// A sum without carries, or a difference without borrows, is an xor. Any other is arithmetic, and no move on a board.
std::optional<Bits> carryless(Trace& trace, const Bits& a, const Bits& b, bool subtracts) {
    for (std::size_t place = 0; place <= std::max(a.low.size(), b.low.size()); ++place) {
        if (b[place] == kFalse) continue;
        if (trace.is_possible(trace.both(subtracts ? trace.negation(a[place]) : a[place], b[place])))
            return std::nullopt;
    }
    return exclusive_or(trace, a, b);
}

Node is_below(Trace& trace, const Bits& a, const Bits& b) {
    Node below = kFalse;
    for (std::size_t place = 0; place < std::max(a.low.size(), b.low.size()); ++place) {
        below = trace.choose(trace.differ(a[place], b[place]), b[place], below);
    }
    return trace.choose(trace.differ(a.sign, b.sign), a.sign, below);
}

Node are_unequal(Trace& trace, const Bits& a, const Bits& b) {
    return trace.truth_of(Symbol(Compound{exclusive_or(trace, a, b)}));
}

/// Shifts, and arithmetic with a power of two.
std::optional<Bits> scaled(ir::Op op, Bits bits, const Value& amount) {
    using enum ir::Op;
    if (!amount.is_int() || Integer(amount) < 0) return std::nullopt;
    const bool is_shift = op == ShiftLeft || op == ShiftRight;
    const Integer places = is_shift ? Integer(amount) : bit_length(Integer(amount)) - 1;
    if (places < 0 || places + std::ssize(bits.low) > kWidest) return std::nullopt;
    if (!is_shift && !equal(amount, power_of_two(places.as_small()))) return std::nullopt;
    if (op == ShiftLeft || op == Multiply) return shifted(std::move(bits), places.as_small());
    if (op != Modulo) return shifted(std::move(bits), -places.as_small());
    bits.low.resize(places.as_small(), bits.sign);
    bits.sign = kFalse;
    return bits;
}

std::optional<Symbol> operate_on_two(Trace& trace, ir::Op op, const Bits& a, const Bits& b) {
    using enum ir::Op;
    std::optional<Bits> result;
    switch (op) {
        case BitAnd: result = bit_by_bit(a, b, [&](Node x, Node y) { return trace.both(x, y); }); break;
        case BitOr: result = bit_by_bit(a, b, [&](Node x, Node y) { return trace.either(x, y); }); break;
        case BitXor: result = exclusive_or(trace, a, b); break;
        case Add:
        case Subtract: result = carryless(trace, a, b, op == Subtract); break;
        case Equal: return trace.symbol_of(trace.negation(are_unequal(trace, a, b)));
        case NotEqual: return trace.symbol_of(are_unequal(trace, a, b));
        case Less: return trace.symbol_of(is_below(trace, a, b));
        case Greater: return trace.symbol_of(is_below(trace, b, a));
        case LessEqual: return trace.symbol_of(trace.negation(is_below(trace, b, a)));
        case GreaterEqual: return trace.symbol_of(trace.negation(is_below(trace, a, b)));
        default: break;
    }
    return result ? std::optional(symbol_of_bits(trace, *std::move(result))) : std::nullopt;
}

/// Each bit as an item that is there where the bit is 1, and holds its place.
std::vector<Item> places_of_ones(const Bits& bits) {
    std::vector<Item> places;
    for (std::int64_t place = 0; place < std::ssize(bits.low); ++place) {
        if (bits.low[place] != kFalse) places.push_back({bits.low[place], Value::small(place)});
    }
    return places;
}

}  // namespace

std::optional<Bits> as_bits(Trace& trace, const Symbol& symbol) {
    if (const auto* bits = symbol.as<Bits>()) return *bits;
    if (!symbol.is_diagram()) return bits_of_constant(trace, symbol.constant());
    if (!trace.holds_only(symbol.diagram(), kHoldsInt)) return std::nullopt;
    Bits merged;
    for (const auto& [condition, number] : trace.cases_of(symbol)) {
        const std::optional<Bits> bits = bits_of_constant(trace, number.constant());
        if (!bits) return std::nullopt;
        const Node here = condition;
        merged = bit_by_bit(*bits, merged, [&](Node yes, Node no) { return trace.choose(here, yes, no); });
    }
    return merged;
}

Node diagram_of_bits(Trace& trace, const Bits& bits) {
    // Ints that are used as numbers before any of their bits is looked at are piles, and not worth going through.
    const int most_open_bits = trace.is_arithmetic ? 3 : 10;
    if (std::ranges::count_if(bits.low, is_open) > most_open_bits)
        throw Unreadable{"computes with the board as a number"};
    std::vector<Item> terms = places_of_ones(bits);
    for (Item& term : terms) term.symbol = power_of_two(term.symbol.constant().as_small());
    terms.push_back({bits.sign, negate(power_of_two(bits.low.size()))});
    return trace.sum(terms);
}

std::optional<Symbol> merge_bits(Trace& trace, Node condition, const Symbol& yes, const Symbol& no) {
    if (yes.as<Bits>() == nullptr && no.as<Bits>() == nullptr) return std::nullopt;
    const std::optional<Bits> a = as_bits(trace, yes), b = as_bits(trace, no);
    if (!a || !b) return std::nullopt;
    return symbol_of_bits(trace, bit_by_bit(*a, *b, [&](Node x, Node y) { return trace.choose(condition, x, y); }));
}

std::optional<Symbol> operate_on_bits(Trace& trace, ir::Op op, const Symbols& operands) {
    using enum ir::Op;
    const bool is_bitwise = op == BitAnd || op == BitOr || op == BitXor;
    // A mask that is put together bit by bit would double its leaves at each step.
    const auto is_wide = [&](const Symbol& operand) {
        constexpr std::size_t kFewLeaves = 8;
        return operand.as<Bits>() != nullptr ||
               (is_bitwise && operand.is_diagram() && trace.leaves(operand.diagram()).size() > kFewLeaves);
    };
    if (operands.size() > 2 || std::ranges::none_of(operands, is_wide)) return std::nullopt;
    std::optional<Bits> a = as_bits(trace, operands[0]);
    if (!a) return std::nullopt;
    if (is_bitwise || op == ShiftRight) trace.is_arithmetic = false;
    if (op == IsNegative) return trace.symbol_of(a->sign);
    if (op == Invert) return symbol_of_bits(trace, exclusive_or(trace, *a, {.sign = kTrue}));
    if (operands.size() != 2) return std::nullopt;
    if (op == ShiftLeft || op == ShiftRight || op == Multiply || op == FloorDivide || op == Modulo) {
        std::optional<Bits> result = scaled(op, *std::move(a), operands[1].constant());
        return result ? std::optional(symbol_of_bits(trace, *std::move(result))) : std::nullopt;
    }
    if (const Value& mask = operands[1].constant(); op == BitXor && is_narrow_int(mask) && Integer(mask) >= 0) {
        flip_bits(trace, *a, mask);
        return symbol_of_bits(trace, *std::move(a));
    }
    const std::optional<Bits> b = as_bits(trace, operands[1]);
    return b ? operate_on_two(trace, op, *a, *b) : std::nullopt;
}

std::optional<Symbol> call_on_bits(Trace& trace, std::string_view name, const Bits& bits) {
    if (trace.is_possible(bits.sign)) return std::nullopt;
    if (name == "popcount") {
        const auto one_more = [](std::span<Value> two) { return add(two[0], Value::small(1)); };
        return trace.symbol_of(trace.fold(places_of_ones(bits), Value::small(0), one_more));
    }
    if (name != "bit_length") return std::nullopt;
    Node width = trace.leaf(Value::small(0));
    for (std::int64_t place = 0; place < std::ssize(bits.low); ++place) {
        width = trace.choose(bits.low[place], trace.leaf(Value::small(place + 1)), width);
    }
    return trace.symbol_of(width);
}

}  // namespace grundy::boards
