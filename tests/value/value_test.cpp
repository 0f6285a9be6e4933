#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "runtime/value/collections/endless.h"
#include "runtime/value/core/pool.h"
#include "runtime/value/games/position.h"
#include "runtime/value/numbers/integer.h"
#include "runtime/value/numbers/numeral.h"
#include "tests/value/helpers.h"

namespace grundy {
namespace {

using testing::HasSubstr;

Value pile(std::int64_t size) {
    static const GameSignature signature{"Heap", {}, {"size"}};
    return make_position(make_game(signature, false, {}).as<Game>(), {{number(size)}});
}

TEST(Pool, BlocksNeverOverlap) {
    std::mt19937 random(1);
    std::vector<std::span<char>> blocks(20'000);
    const auto free_block = [&](std::size_t which) {
        const std::span<char> block = blocks[which];
        if (block.empty()) return;
        EXPECT_EQ(std::count(block.begin(), block.end(), static_cast<char>(which)), std::ssize(block));
        pool::deallocate(block.data(), block.size());
        blocks[which] = {};
    };
    for (const std::size_t largest : {24, 300, 64}) {
        for (int step = 0; step < 60'000; ++step) {
            const std::size_t which = random() % blocks.size();
            const std::size_t size = 8 + random() % largest;
            free_block(which);
            blocks[which] = {static_cast<char*>(pool::allocate(size)), size};
            std::fill_n(blocks[which].data(), size, static_cast<char>(which));
        }
        for (std::size_t which = 0; which < blocks.size(); ++which) free_block(which);
        pool::trim();
    }
}

TEST(Values, ChangeInPlaceOnlyWhenUnshared) {
    const std::vector<std::pair<Value, std::function<void(Value&)>>> changes = {
        {list({number(1), number(2)}), [](Value& xs) { slice_in_place(xs, {}, number(-1), {}); }},
        {list({number(1)}), [](Value& xs) { element(xs, number(0), false) = add(index(xs, number(0)), number(1)); }},
        {set({}), [](Value& s) { bit_or_in_place(s, set({length(s)})); }},
        {set({number(1), number(2)}), [](Value& s) { subtract_in_place(s, set({length(s)})); }},
        {make_map(), [](Value& m) { map_assign(m, length(m), {}); }},
        {add(pile(1), pile(2)), [](Value& p) { add_in_place(p, pile(3)); }},
    };
    for (const auto& [original, change] : changes) {
        const std::string before = to_text(original);
        Value copy = original;
        change(copy);
        EXPECT_EQ(to_text(original), before);
        const std::uint64_t address = copy.bits();
        const std::string changed_once = to_text(copy);
        change(copy);
        EXPECT_EQ(copy.bits(), address) << before;
        EXPECT_NE(to_text(copy), changed_once);
    }
}

TEST(Values, AppendingSeldomMovesThem) {
    for (const Value& piece : {list({number(1)}), make_string("é")}) {
        Value whole = piece;
        int moves = 0;
        for (int i = 1; i < 100'000; ++i) {
            const std::uint64_t address = whole.bits();
            add_in_place(whole, piece);
            moves += whole.bits() != address ? 1 : 0;
        }
        EXPECT_LT(moves, 60);
        EXPECT_TRUE(equal(whole, multiply(piece, number(100'000))));
    }
}

TEST(Values, MayBeCombinedWithThemselves) {
    for (const Value& original : {list({number(1), number(2)}), make_string("ab"), add(pile(1), pile(2))}) {
        Value doubled = multiply(original, number(2));
        add_in_place(doubled, doubled);
        EXPECT_TRUE(equal(doubled, multiply(original, number(4))));
    }
    Value map = make_map();
    map_place(map, map) = number(1);
    EXPECT_EQ(to_text(map), "{{}: 1}");
}

TEST(Values, SurviveAFailedChange) {
    Value xs = list({number(1)});
    EXPECT_THROW(add_in_place(xs, number(5)), Error);
    EXPECT_THROW(subtract_in_place(xs, make_string("x")), Error);
    EXPECT_THROW(slice_in_place(xs, {}, {}, number(0)), Error);
    EXPECT_EQ(to_text(xs), "[1]");
}

TEST(Values, MayBeNestedVeryDeep) {
    constexpr int kDepth = 300'000;
    Budget(limits_of(4000)).run([] {
        const auto nest = [](Value value) {
            for (int i = 0; i < kDepth; ++i) value = i % 100 == 0 ? set({value}) : list({value});
            return value;
        };
        const Value one = nest(number(1));
        const Value truth = nest(Value::boolean(true));
        EXPECT_TRUE(equal(one, truth));
        EXPECT_EQ(hash(one), hash(truth));
        EXPECT_LT(compare(one, nest(number(2))), 0);
        EXPECT_EQ(to_text(exact_key(truth, "a key")).size(), 2 * kDepth + 1);
        EXPECT_EQ(brief(one, 8), "[[[[[...");
    });
}

TEST(Values, WalkingAnExponentialOneObeysTheClock) {
    const auto doubled = [] {
        Value value = list({});
        for (int i = 0; i < 80; ++i) value = list({value, value});
        return value;
    };
    Budget budget(limits_of(2000, 0.02));
    EXPECT_EQ(failure_of(budget, [&] { hash(doubled()); }), Failure::Time);
    EXPECT_EQ(failure_of(budget, [&] { equal(doubled(), doubled()); }), Failure::Time);
    EXPECT_EQ(failure_of(budget, [&] { to_text(doubled()); }), Failure::Time);
    EXPECT_EQ(failure_of(budget, [&] { exact_key(doubled(), "a key"); }), Failure::Time);
}

TEST(Order, IsTotalAndAgreesWithEqualityAndHashes) {
    Value map = make_map();
    map_assign(map, number(1), number(2));
    // Ascending groups of equal values.
    const std::vector<std::vector<Value>> groups = {
        {Value::none()},
        {make_float(-INFINITY)},
        {negate(huge(400))},
        {number(0), Value::boolean(false), make_float(-0.0)},
        {divide(number(1), number(2)), make_float(0.5)},
        {number(1), Value::boolean(true), make_float(1)},
        {huge(22), make_float(1e22)},
        {add(huge(22), number(1))},
        {make_float(INFINITY)},
        {make_string("")},
        {make_string("z")},
        {make_string("é")},
        {list({})},
        {list({number(1)}), list({Value::boolean(true)}), list({make_float(1)})},
        {list({make_float(NAN)}), list({make_float(-NAN)})},
        {set({number(1), number(3)}), set({number(3), make_float(1)})},
        {set({number(2)})},
        {make_map()},
        {map},
        {make_sum({})},
        {pile(1)},
        {add(pile(1), pile(2)), add(pile(2), pile(1))},
        {pile(2)},
        {make_misere(pile(1))},
        {range(number(1), number(0)), range(number(9), number(2), 3)},
        {range(number(1), number(9), 2), range(number(1), number(10), 2)},
        {make_primes(), make_primes()},
        {make_powers(number(2)), make_powers(number(2))},
        {make_powers(number(3))},
    };
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (std::size_t j = 0; j < groups.size(); ++j) {
            for (const Value& other : groups[j]) {
                const Value& value = groups[i].front();
                SCOPED_TRACE(brief(value) + " and " + brief(other));
                EXPECT_EQ(compare(value, other), i < j ? -1 : i > j ? 1 : 0);
                EXPECT_EQ(equal(value, other), i == j);
                EXPECT_TRUE(i != j || hash(value) == hash(other));
            }
        }
    }
}

TEST(Numbers, AreReadExactly) {
    const auto read = [](std::string_view text) { return to_text(parse_number(text).value_or(Value::none())); };
    EXPECT_EQ(read("-0xFF"), "-255");
    EXPECT_EQ(read("+0b1_01"), "5");
    EXPECT_EQ(read("0010"), "10");
    EXPECT_EQ(read("0o7" + std::string(21, '0')), "64563604257983430656");
    EXPECT_EQ(read("2.5e-3"), "1/400");
    EXPECT_EQ(read("0e99999999999999999999"), "0");
    EXPECT_EQ(read("-9223372036854775809"), "-9223372036854775809");
    for (const char* text : {"", "-", ".", "1e", "0x", "1__0", "_1", "1_", "0b2", "1 ", "+-1", "1.2.3", "inf"}) {
        EXPECT_EQ(read(text), "none") << text;
    }
}

TEST(Numbers, OfMillionsOfDigitsAreReadInStepsThatCanBeInterrupted) {
    const std::string digits = "1" + std::string(1 << 20, '0') + "7";
    EXPECT_TRUE(equal(int_from_digits(digits, 16), add(shift_left(number(1), number(4 * ((1 << 20) + 1))), number(7))));
    const std::atomic<bool> interrupt = true;
    Budget budget({}, {&interrupt});
    const auto read = [&] {
        budget.attention = true;
        int_from_digits(digits, 16);
    };
    EXPECT_EQ(failure_of(budget, read), Failure::Interrupted);
}

TEST(Numbers, HaveAtMostTwoToTheTwentyFiveBits) {
    Budget budget(limits_of(2000));
    const Value most_bits = number(1 << 25);
    const Value largest_power = power(number(2), subtract(most_bits, number(1)));
    EXPECT_EQ(bit_length(Integer(largest_power)), 1 << 25);
    EXPECT_EQ(failure_of(budget, [&] { power(number(2), most_bits); }), Failure::Size);
    EXPECT_EQ(failure_of(budget, [&] { add(largest_power, largest_power); }), Failure::Size);
    EXPECT_EQ(failure_of(budget, [&] { multiply(largest_power, largest_power); }), Failure::Size);
    EXPECT_EQ(failure_of(budget, [&] { shift_left(number(1), huge(30)); }), Failure::Size);
    EXPECT_EQ(failure_of(budget, [&] { power(number(3), negate(huge(30))); }), Failure::Size);
    EXPECT_EQ(failure_of(budget, [&] { parse_number("1e999999999"); }), Failure::Size);
    EXPECT_EQ(to_text(list(
                  {power(number(-1), huge(30)), shift_left(number(0), huge(30)), shift_right(number(-5), huge(30))})),
              "[1, 0, -1]");
}

TEST(Primes, TheSieveAndTheTestAgree) {
    const Value primes = make_primes();
    const Values sieved = primes.as<Endless>().members_up_to(number(1'000'000));
    ASSERT_EQ(sieved.size(), 78'498);
    std::size_t next = 0;
    for (int candidate = -2; candidate < 300'000; ++candidate) {
        if (!is_prime(candidate)) continue;
        ASSERT_EQ(sieved[next++].as_small(), candidate);
    }
    EXPECT_GT(sieved[next].as_small(), 300'000);
    // Each is a strong pseudoprime to many small bases.
    for (const char* composite : {"3215031751", "4759123141", "3825123056546413051", "318665857834031151167461"}) {
        EXPECT_FALSE(is_prime(Integer(parse_number(composite).value_or(number(2))))) << composite;
    }
}

TEST(Errors, SayWhatWasProbablyMeant) {
    const Value xs = list({number(1), number(2)});
    const Value half = divide(number(1), number(2));
    const std::vector<std::pair<std::function<void()>, std::string>> cases = {
        {[&] { add(xs, number(3)); }, "xs += [item]"},
        {[&] { add(set({}), set({})); }, "`|`"},
        {[&] { subtract(set({}), number(3)); }, "s - {x}"},
        {[&] { bit_or(xs, xs); }, "set(xs)"},
        {[&] { bit_xor(pile(1), pile(2)); }, "sg(p) ^ sg(q)"},
        {[&] { add(pile(1), number(2)); }, "Nim(n)"},
        {[&] { add(make_misere(pile(1)), pile(2)); }, "misere(p + q)"},
        {[&] { multiply(number(2), make_misere(pile(1))); }, "misere(p + q)"},
        {[&] { multiply(number(-1), pile(1)); }, "-1 copies"},
        {[&] { less(pile(1), pile(2)); }, "`sorted`"},
        {[&] { less(xs, list({make_string("a")})); }, "an int and a string"},
        {[&] { index(xs, number(2)); }, "index 2 is out of range for a list of length 2"},
        {[&] { index(xs, half); }, "`//`"},
        {[&] { index(make_map(), make_string("a")); }, "no key \"a\""},
        {[&] { range(number(1), half); }, "`//`"},
        {[&] { range(number(1), number(5), 0); }, "cannot be 0"},
        {[&] { length(make_primes()); }, "primes is endless"},
        {[&] { bit_or(set({half}), make_primes()); }, "only ints"},
        {[&] { make_powers(number(1)); }, "at least 2"},
        {[&] { field(pile(1), "sise"); }, "did you mean `size`?"},
        {[&] { field(make_move(pile(1), 0, pile(0), {}), "reslt"); }, "did you mean `result`?"},
        {[&] { field(xs, "append"); }, "no methods"},
        {[&] { modulo(number(1), make_float(0)); }, "division by zero"},
        {[&] { power(number(-8), half); }, "no real"},
        {[&] { to_double(huge(400)); }, "too large for a float"},
        {[&] { exact_key(list({set({make_float(1)})}), "a coordinate"); }, "a coordinate must be exact"},
        {[&] { format_value(half, "d"); }, "is for ints"},
        {[&] { format_value(xs, ".2f"); }, "is for numbers"},
        {[&] { format_value(half, "2.f"); }, "is not a format"},
    };
    for (const auto& [work, expected] : cases) EXPECT_THAT(complaint_of(work), HasSubstr(expected));
}

TEST(Printing, IsBriefAtAnySize) {
    EXPECT_EQ(brief(make_string("石子石子石子"), 7), "\"石子石...");
    EXPECT_EQ(brief(make_string("a\"\\\n\x01")), R"("a\"\\\n\x01")");
    EXPECT_EQ(brief(add(huge(100'000), number(1))), "<about 100001 digits>");
    EXPECT_EQ(brief(make_sum(std::vector(100'000, pile(1))), 20), "Heap(1) + Heap(1)...");
    EXPECT_EQ(brief(multiply(pile(1), number(100'000)), 20), "100000 * Heap(1)");
}

}  // namespace
}  // namespace grundy
