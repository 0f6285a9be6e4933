#include "runtime/proof/arithmetic/oracle.h"

#include <gtest/gtest.h>

#include "runtime/proof/arithmetic/residue_text.h"
#include "runtime/proof/arithmetic/smt_text.h"
#include "runtime/proof/arithmetic/split_text.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/list.h"
#include "tests/support/differential.h"

namespace grundy::proof {
namespace {

constexpr int kAxes = 3;

Term is_at(const Point& point) {
    return all_of(
        mapped(first_axes(point.size()), [&](const Term& axis) { return equals(axis, point[axis.index()]); }));
}

Term random_number(Dice& dice, int depth);

Term random_condition(Dice& dice, int depth) {
    const Term number = random_number(dice, depth);
    const Value sets[] = {make_fibs(), make_powers(Value::small(dice.between(2, 5))), make_squares(), make_primes()};
    switch (dice.between(0, 3)) {
        case 0: return equals(number, random_number(dice, depth));
        case 1: return make_term(Op::In, {number, Term(sets[dice.between(0, 3)])});
        case 2: return is_among(number, {dice.between(-3, 0), 1, dice.between(2, 4)});
        default: return at_most(number, random_number(dice, depth));
    }
}

Term random_number(Dice& dice, int depth) {
    if (depth == 0) return dice.one_in(4) ? Term(dice.between(-6, 9)) : Term::axis(dice.between(0, kAxes - 1));
    const auto operand = [&] { return random_number(dice, dice.between(0, depth - 1)); };
    const Term first = operand();
    switch (dice.between(0, 7)) {
        case 0: return first % (dice.between(1, 9) * (dice.one_in(4) ? -1 : 1));
        case 1: return first / (dice.between(1, 9) * (dice.one_in(4) ? -1 : 1));
        case 2: return make_term(dice.one_in(2) ? Op::Abs : Op::Isqrt, {absolute(first)});
        case 3: return if_else(random_condition(dice, depth - 1), first, dice.between(0, 5));
        case 4: {
            const Value items[] = {Value::small(dice.between(0, 7)), Value::small(2), Value::small(dice.between(0, 7))};
            return make_term(Op::Index, {Term(make_list(items)), first % 6 - 3});
        }
        default: break;
    }
    constexpr Op kBinary[] = {Op::Add,    Op::Subtract, Op::Multiply, Op::FloorDivide, Op::Modulo, Op::BitAnd,
                              Op::BitXor, Op::BitXor,   Op::BitOr,    Op::Min,         Op::Max};
    const Op op = kBinary[dice.between(0, std::size(kBinary) - 1)];
    return make_term(op, {first, operand()});
}

// Were the rewriting for Z3 to lose a solution, a false claim could be proved.
TEST(Oracle, NeverRulesOutTheValuesThatAScriptComputes) {
    Oracle oracle;
    int asked = 0, found = 0;
    for (unsigned seed = 0; seed < 400; ++seed) {
        Dice dice(seed);
        Point point;
        for (int i = 0; i < kAxes; ++i)
            point.emplace_back(dice.one_in(4) ? dice.between(250, 620) : dice.between(-9, 17));
        Terms facts = {is_at(point)};
        for (int i = 0; i < 3; ++i) {
            const Term number = random_number(dice, 3);
            if (const auto value = value_at(number, {point})) facts.push_back(equals(number, *value));
        }
        const Solution solution = oracle.solve(all_of(facts), kAxes);
        ASSERT_FALSE(solution.is_impossible()) << "seed " << seed << ": " << to_source(all_of(facts));
        ++asked;
        found += solution.exists() ? 1 : 0;
    }
    EXPECT_GT(10 * found, 9 * asked);
}

Term random_linear(Dice& dice, int depth) {
    if (depth == 0) return dice.one_in(5) ? Term(dice.between(-30, 30)) : Term::axis(dice.between(0, kAxes - 1));
    const Term first = random_linear(dice, depth - 1);
    const Term second = random_linear(dice, dice.between(0, depth - 1));
    switch (dice.between(0, 6)) {
        case 0: return first % dice.between(2, 7);
        case 1: return first / dice.between(2, 4);
        case 2: return make_term(dice.one_in(2) ? Op::Min : Op::Max, {first, second});
        case 3: return if_else(dice.one_in(2) ? at_most(first, second) : equals(first % 2, 0), first + 1, second);
        case 4: return absolute(first);
        default: return dice.between(-3, 3) * first + second + dice.between(-9, 9);
    }
}

// The oracle turns to this form only for hard problems, so it is tested directly.
TEST(SplitQuery, AllowsExactlyTheValueThatAScriptComputes) {
    Z3Session z3;
    const Terms unknowns = first_axes(kAxes + 1);
    int asked = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        Dice dice(seed);
        Point point;
        for (int i = 0; i < kAxes; ++i) point.emplace_back(dice.between(-70, 70));
        const Term number = random_linear(dice, 4);
        const Integer truth = value_at(number, {point}).value_or(0);
        const Term given = both(is_at(point), equals(unknowns.back(), number));
        const std::int64_t modulus = common_modulus(given).value_or(1);
        const auto right = split_query(given, unknowns, modulus);
        const auto wrong =
            split_query(both(given, either(less_than(number, truth), less_than(truth, number))), unknowns, modulus);
        if (!right || !wrong) continue;
        ++asked;
        SCOPED_TRACE(to_source(given));
        const Z3Settings settings{.effort = 1'000'000'000, .engine = Z3Engine::Simplex};
        EXPECT_EQ(z3.check(*wrong, settings).answer, Satisfiable::No);
        const Z3Reply reply = z3.check(*right, settings);
        ASSERT_EQ(reply.answer, Satisfiable::Yes);
        EXPECT_EQ(reply.values[reply.values.size() - 2] * modulus + reply.values.back(), truth);
    }
    EXPECT_GT(asked, 250);
}

// Where the unknowns are given, so are their residues, and this form is exact too.
TEST(ResidueQuery, AllowsExactlyTheValueThatAScriptComputes) {
    Z3Session z3;
    int asked = 0;
    for (unsigned seed = 0; seed < 250; ++seed) {
        Dice dice(seed);
        Point point;
        for (int i = 0; i < kAxes; ++i) point.emplace_back(dice.between(-70, 70));
        const Term number = random_linear(dice, 3) + random_linear(dice, 2) % dice.between(2, 12);
        const Integer truth = value_at(number, {point}).value_or(0);
        const Term given = is_at(point);
        const std::int64_t modulus = common_modulus(number).value_or(1);
        const auto right = residue_query(both(given, equals(number, truth)), first_axes(kAxes), modulus, 2);
        const auto wrong = residue_query(both(given, !equals(number, truth)), first_axes(kAxes), modulus, 2);
        if (!right || !wrong) continue;
        ++asked;
        SCOPED_TRACE(to_source(given) + ": " + to_source(number));
        const Z3Settings settings{.effort = 1'000'000'000, .engine = Z3Engine::Simplex};
        EXPECT_EQ(z3.check(*right, settings).answer, Satisfiable::Yes);
        EXPECT_EQ(z3.check(*wrong, settings).answer, Satisfiable::No);
    }
    EXPECT_GT(asked, 90);
}

TEST(Oracle, DividesAsScriptsDo) {
    Oracle oracle;
    const Term x = Term::axis(0);
    const Term y = Term::axis(1);
    EXPECT_TRUE(oracle.solve(less_than(x % 3, 0), 1).is_impossible());
    EXPECT_TRUE(oracle.solve(both(less_than(y, 0), less_than(0, x % y)), 2).is_impossible());
    EXPECT_TRUE(oracle.solve(both(less_than(x, 0), equals(x / 2, 0)), 1).is_impossible());
    const Solution solution = oracle.solve(both(equals(x / -4, 1), equals(x % -4, -3)), 1);
    ASSERT_TRUE(solution.exists());
    EXPECT_EQ(solution.values.axes[0], -7);
}

TEST(Z3, HasTwoMoreWaysToJudgeProducts) {
    const Term x = Term::axis(0), y = Term::axis(1);
    const Term below_zero = less_than(x * x + y * y, 0), is_six = both(equals(x * y, 6), equals(x - y, 1));
    Z3Session z3;
    for (const Z3Engine engine : {Z3Engine::Lra, Z3Engine::Nlsat}) {
        const auto answer_to = [&](const Term& condition) {
            return z3.check(plain_query(condition, {x, y}), {1'000'000, engine}).answer;
        };
        EXPECT_EQ(answer_to(below_zero), Satisfiable::No);
        EXPECT_EQ(answer_to(is_six), Satisfiable::Yes);
    }
}

TEST(Oracle, KnowsTheResiduesOfEndlessSets) {
    Oracle oracle;
    const Term x = Term::axis(0);
    const Term is_power = make_term(Op::In, {x, Term(make_powers(Value::small(2)))});
    EXPECT_TRUE(oracle.solve(both(is_power, equals(x % 3, 0)), 1).is_impossible());
    EXPECT_FALSE(oracle.solve(both(is_power, equals(x % 1024, 0)), 1).is_impossible());
}

}  // namespace
}  // namespace grundy::proof
