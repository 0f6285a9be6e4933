// Features beyond linear arithmetic: bits, square roots, quadratic forms, Beatty sequences and famous sets.

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "runtime/proof/formulas/vocabulary.h"
#include "runtime/value/collections/endless.h"

namespace grundy::proof {
namespace {

constexpr std::int64_t kLargestRadicand = 70;
constexpr std::int64_t kLargestDenominator = 8;
constexpr std::size_t kFewestBeattyPoints = 6;
constexpr std::size_t kMostBeattyPoints = 64;

bool is_perfect_square(std::int64_t number) {
    const auto root = std::llround(std::sqrt(static_cast<double>(std::abs(number))));
    return root * root == number;
}

bool may_be_negative(const Term& number, const Columns& points) {
    return std::ranges::any_of(points.evaluate(number), [](std::int64_t value) { return value < 0; });
}

Term squared(const Term& number) { return make_term(Op::Power, {number, 2}); }

void add_xor_features(Features& features, const Ingredients& ingredients) {
    const Terms& axes = ingredients.coordinates;
    const auto add_xor = [&](const Terms& operands, double operand_cost) {
        const double cost = 2 + operand_cost * static_cast<double>(operands.size());
        if (operands.size() >= 2) features.push_back({xor_of(operands), 0, cost});
    };
    for (unsigned subset = 1; subset < 1U << std::min<std::size_t>(axes.size(), 6); ++subset) {
        Terms operands;
        for (unsigned rest = subset; rest != 0; rest &= rest - 1) operands.push_back(axes[std::countr_zero(rest)]);
        add_xor(operands, 1);
    }
    for (const std::int64_t offset : {-1, 1})
        add_xor(mapped(axes, [&](const Term& x) { return plus(x, offset); }), 1.6);
    for (std::int64_t divisor = 2; divisor <= 8; ++divisor) {
        add_xor(mapped(axes, [&](const Term& x) { return x % divisor; }), 2);
        add_xor(mapped(axes, [&](const Term& x) { return x / divisor; }), 2);
    }
    for (const Term& parameter : ingredients.parameters) {
        add_xor(mapped(axes, [&](const Term& x) { return x % (parameter + 1); }), 2.5);
    }
    // The gaps between coins in a row, paired from the far end.
    for (const std::int64_t width : {0, 1}) {
        Terms gaps;
        for (auto i = std::ssize(axes) - 1; i >= 0; i -= 2)
            gaps.push_back(i > 0 ? axes[i] - axes[i - 1] - width : axes[i]);
        add_xor(gaps, 2);
    }
}

/// What the binary digits of a number that is never negative tell.
void add_bit_features(Features& features, const Term& number, double cost) {
    for (const Op op : {Op::BitLength, Op::Popcount}) features.push_back({make_term(op, {number}), 0, cost + 3, true});
    // One more than the place of the lowest set bit, and of the lowest clear one.
    features.push_back({make_term(Op::BitLength, {make_term(Op::BitAnd, {number, 0 - number})}), 0, cost + 5, true});
    features.push_back({make_term(Op::BitLength, {make_term(Op::BitXor, {number, number + 1})}), 0, cost + 5.2, true});
}

/// The `and`, `or` and xor of all the coordinates, counted from 0 or from 1.
void add_mixed_bit_features(Features& features, const Terms& axes, const Columns& points) {
    for (const std::int64_t offset : {0, -1}) {
        const auto goes_below_zero = [&](const Term& axis) { return may_be_negative(plus(axis, offset), points); };
        if (axes.size() < 2 || std::ranges::any_of(axes, goes_below_zero)) return;
        for (const Op op : {Op::BitOr, Op::BitAnd, Op::BitXor}) {
            Term mixed = plus(axes[0], offset);
            for (const Term& axis : std::span(axes).subspan(1)) mixed = make_term(op, {mixed, plus(axis, offset)});
            const double cost = static_cast<double>(axes.size()) * (offset == 0 ? 1.2 : 1.6);
            features.push_back({mixed, 0, cost + 2});
            add_bit_features(features, mixed, cost);
        }
    }
}

/// Such as isqrt(8 * n + 1), which tells how many triangular numbers lie below n.
void add_root_features(Features& features, const Term& number, double cost) {
    for (const std::int64_t factor : {2, 3, 4, 8}) {
        for (const std::int64_t offset : {0, 1}) {
            const Term root = make_term(Op::Isqrt, {factor * number + offset});
            features.push_back({root, 0, cost + 3 + number_cost(factor) + number_cost(offset), true});
        }
    }
}

void add_set_features(Features& features, const Features& sums, const Columns& points) {
    const Value sets[] = {make_fibs(), make_powers(Value::small(2)), make_powers(Value::small(3)), make_squares(),
                          make_primes()};
    for (const Feature& sum : sums) {
        const Term number = sum.term();
        for (const Value& set : sets) {
            for (const std::int64_t offset : {0, 1, -1, 2}) {
                features.push_back(
                    {make_term(Op::In, {plus(number, offset), Term(set)}), 0, sum.cost + 2 + number_cost(offset)});
            }
        }
        features.push_back({make_term(Op::In, {8 * number + 1, Term(make_squares())}), 0, sum.cost + 4});
        const Term size = sum.right != Term(0) || may_be_negative(number, points) ? absolute(number) : number;
        add_bit_features(features, size, sum.cost);
        features.push_back({make_term(Op::Isqrt, {size}), 0, sum.cost + 3, true});
        // The odd part of the next number, as in the game where at most half a pile is taken.
        const Term next = size + 1;
        if (points.dimension() == 1)
            features.push_back({next / make_term(Op::BitAnd, {next, 0 - next}), 0, sum.cost + 6, true});
        if (points.dimension() <= 2) add_root_features(features, size, sum.cost);
    }
}

void add_quadratic_features(Features& features, const Term& x, const Term& y, std::int64_t largest) {
    for (std::int64_t mixed = -largest; mixed <= largest; ++mixed) {
        for (std::int64_t pure = -largest; pure <= largest; ++pure) {
            const std::int64_t discriminant = mixed * mixed - 4 * pure;
            if (discriminant < 0 || is_perfect_square(discriminant)) continue;
            Feature form{squared(y), 0, 6 + number_cost(mixed) + number_cost(pure)};
            for (const auto& [coefficient, product] : {std::pair(mixed, x * y), std::pair(pure, squared(x))}) {
                Term& half = coefficient > 0 ? form.left : form.right;
                half = half + std::abs(coefficient) * product;
            }
            features.push_back(form);
        }
    }
    for (const Term& root : {x, y - x}) {
        features.push_back({squared(root), y, 5});
        features.push_back({root * (root + 1), y, 6});
        features.push_back({root * (root + 1), 2 * y, 6});
    }
    features.push_back({make_term(Op::BitAnd, {x, 0 - x}), y, 5});
}

/// (whole * n + isqrt(radicand * n**2) + offset) // denominator, with n = number + shift.
struct Beatty {
    std::int64_t whole, radicand, denominator, shift = 0, offset = 0;

    [[nodiscard]] double slope() const { return (whole + std::sqrt(radicand)) / denominator; }
    [[nodiscard]] std::int64_t at(std::int64_t number) const {
        const auto n = static_cast<double>(number + shift);
        return std::llround(std::floor((whole * n + std::floor(std::sqrt(radicand * n * n)) + offset) / denominator));
    }
    [[nodiscard]] double cost() const {
        return 5 + number_cost(whole) + number_cost(radicand) + number_cost(denominator) + number_cost(shift) +
               number_cost(offset);
    }
    [[nodiscard]] Term term(const Term& number) const {
        const Term n = plus(number, shift);
        const Term root = make_term(Op::Isqrt, {radicand * squared(n)});
        return ((whole < 0 ? root - -whole * n : whole * n + root) + offset) / denominator;
    }
};

/// The sequences that pass near the point (across, up).
std::vector<Beatty> beatty_sequences_near(std::int64_t across, std::int64_t up) {
    std::vector<Beatty> sequences;
    for (std::int64_t denominator = 1; denominator <= kLargestDenominator; ++denominator) {
        for (std::int64_t radicand = 2; radicand <= kLargestRadicand; ++radicand) {
            const double whole =
                static_cast<double>(up) / static_cast<double>(across) * denominator - std::sqrt(radicand);
            const Beatty plain{std::llround(whole), radicand, denominator};
            if (is_perfect_square(radicand) || std::abs(plain.slope() * across - up) > 2 + plain.slope()) continue;
            for (const std::int64_t shift : {0, 1, -1}) {
                for (std::int64_t offset = 0; offset < denominator; ++offset) {
                    sequences.push_back({plain.whole, radicand, denominator, shift, offset});
                }
            }
        }
    }
    return sequences;
}

/// Adds `up - sequence(across)` for the sequence that makes it the same at the most P positions, if that is many.
void add_beatty_feature(Features& features, const Columns& losing, const Term& across, const Term& up) {
    const Numbers xs = losing.evaluate(across);
    const Numbers ys = losing.evaluate(up);
    const auto farthest = std::max_element(xs.begin(), xs.end()) - xs.begin();
    if (xs[farthest] < static_cast<std::int64_t>(kFewestBeattyPoints) || ys[farthest] <= 0) return;
    std::optional<Beatty> best;
    double best_score = static_cast<double>(xs.size()) / 3;
    for (const Beatty& sequence : beatty_sequences_near(xs[farthest], ys[farthest])) {
        const std::int64_t gap = ys[farthest] - sequence.at(xs[farthest]);
        double score = -(sequence.cost() + number_cost(gap)) / 8;
        for (std::size_t i = 0; i < xs.size(); ++i) score += ys[i] - sequence.at(xs[i]) == gap ? 1 : 0;
        if (score <= best_score) continue;
        best = sequence;
        best_score = score;
    }
    if (best) features.push_back({up, best->term(across), best->cost()});
}

void add_beatty_features(Features& features, const Ingredients& ingredients, const Examples& examples) {
    Columns losing(examples.points.dimension());
    const auto count = static_cast<std::size_t>(std::count(examples.labels.begin(), examples.labels.end(), 1));
    for (std::size_t row = 0, seen = 0; row < examples.labels.size(); ++row) {
        if (examples.labels[row] == 1 && seen++ % (count / kMostBeattyPoints + 1) == 0) {
            losing.add(examples.points.point(row));
        }
    }
    if (losing.size() < kFewestBeattyPoints) return;
    const Term& a = ingredients.coordinates[0];
    const Term& b = ingredients.coordinates[1];
    if (!ingredients.ordered.empty()) return add_beatty_feature(features, losing, absolute(a - b), minimum(a, b));
    for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
        add_beatty_feature(features, losing, y - x, x);
        add_beatty_feature(features, losing, x, y);
    }
}

}  // namespace

Vocabulary nonlinear_vocabulary(const Ingredients& ingredients, const Examples& examples) {
    Vocabulary vocabulary = plain_vocabulary(ingredients);
    Features& features = vocabulary.features;
    const Terms numbers = ingredients.numbers();
    Features sums = features;
    std::erase_if(sums,
                  [&](const Feature& sum) { return !sum.has_residues || sum.cost > (numbers.size() <= 2 ? 2.5 : 1); });
    add_set_features(features, sums, examples.points);
    add_mixed_bit_features(features, ingredients.coordinates, examples.points);
    add_xor_features(features, ingredients);
    for (const Term& x : numbers) {
        for (const Term& y : numbers) {
            if (x != y && numbers.size() <= 3) add_quadratic_features(features, x, y, numbers.size() == 2 ? 3 : 1);
        }
    }
    if (ingredients.coordinates.size() == 2) add_beatty_features(features, ingredients, examples);
    return vocabulary;
}

}  // namespace grundy::proof
