#include "base/fail.h"
#include "runtime/automata/table.h"
#include "runtime/value/collections/endless.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/numbers/factor.h"
#include "stdlib/numbers/integers.h"

namespace grundy {
namespace {

/// Folds the ints given one by one, or as one collection.
template <class Combine>
Value fold_integers(const Value& gathered, ArgumentName name, Integer total, Combine combine) {
    const Values given = gathered.as<List>().items();
    const bool is_one_number = given.size() == 1 && is_number(given[0]);
    for_each_item(is_one_number ? gathered : one_or_many_argument(gathered, name),
                  [&](const Value& item) { total = combine(total, int_argument(item, name)); });
    return total.value();
}

Value call_gcd(Context& /*context*/, Arguments arguments) {
    return fold_integers(arguments[0], {"gcd", "ns"}, 0, [](const Integer& a, const Integer& b) { return gcd(a, b); });
}

Value call_lcm(Context& /*context*/, Arguments arguments) {
    return fold_integers(arguments[0], {"lcm", "ns"}, 1, [](const Integer& a, const Integer& b) {
        return b == 0 ? b : a / gcd(a, b) * (b < 0 ? -b : b);
    });
}

Value call_isqrt(Context& /*context*/, Arguments arguments) {
    return isqrt(int_argument_from(arguments[0], {"isqrt", "n"}, 0)).value();
}

Value call_is_prime(Context& /*context*/, Arguments arguments) {
    return Value::boolean(is_prime(int_argument(arguments[0], {"is_prime", "n"})));
}

Value call_divisors(Context& /*context*/, Arguments arguments) {
    return list_of_integers(divisors_of(int_argument_from(arguments[0], {"divisors", "n"}, 1)));
}

Value call_factor(Context& /*context*/, Arguments arguments) {
    Value pairs = make_empty_list();
    for (const auto& [prime, exponent] : factorize(int_argument_from(arguments[0], {"factor", "n"}, 1))) {
        append(pairs, list_of({prime.value(), Value::small(exponent)}));
    }
    return pairs;
}

Value call_binomial(Context& /*context*/, Arguments arguments) {
    const Integer n = int_argument_from(arguments[0], {"binomial", "n"}, 0);
    const Integer k = int_argument(arguments[1], {"binomial", "k"});
    const std::optional<Integer> modulus = modulus_or_none(arguments[2], "binomial");
    return (modulus ? modular_binomial(n, k, *modulus) : binomial(n, k)).value();
}

Value call_fib(Context& /*context*/, Arguments arguments) {
    return fibonacci(int_argument_from(arguments[0], {"fib", "n"}, 0)).value();
}

Value call_zeckendorf(Context& /*context*/, Arguments arguments) {
    return list_of_integers(zeckendorf(int_argument_from(arguments[0], {"zeckendorf", "n"}, 0)));
}

Value call_automaton(Context& /*context*/, Arguments arguments) {
    const automata::Numeration system = automata::numeration_of(arguments[0]);
    const Values given = arguments[2].as<List>().items();
    automata::check_table(system, arguments[1], given.size());
    std::vector<Integer> numbers;
    for (const Value& number : given) numbers.push_back(int_argument_from(number, {"automaton", "numbers"}, 0));
    return Value::small(run_table(system, arguments[1], numbers));
}

Value call_popcount(Context& /*context*/, Arguments arguments) {
    return Value::small(count_ones(int_argument(arguments[0], {"popcount", "n"})));
}

Value call_bit_length(Context& /*context*/, Arguments arguments) {
    return Value::small(bit_length(int_argument(arguments[0], {"bit_length", "n"})));
}

Value call_ctz(Context& /*context*/, Arguments arguments) {
    const Integer n = int_argument(arguments[0], {"ctz", "n"});
    if (n == 0) reject_argument(arguments[0], {"ctz", "n"}, "other than 0");
    return Value::small(bit_length(n ^ (n - 1)) - 1);
}

Value call_crt(Context& /*context*/, Arguments arguments) {
    const Value remainders = list_argument(arguments[0], {"crt", "remainders"});
    const Value moduli = list_argument(arguments[1], {"crt", "moduli"});
    if (remainders.as<List>().size != moduli.as<List>().size) fail("crt: there must be one modulus for each remainder");
    std::optional<Congruence> all = Congruence{0, 1};
    for (std::size_t at = 0; at < moduli.as<List>().size; ++at) {
        poll_budget();
        const Congruence next{int_argument(remainders.as<List>().items()[at], {"crt", "remainders[i]"}),
                              int_argument_from(moduli.as<List>().items()[at], {"crt", "moduli[i]"}, 1)};
        if (all) all = combine(*all, next);
    }
    return all ? list_of({all->remainder.value(), all->modulus.value()}) : Value::none();
}

Value call_primes(Context& /*context*/, Arguments /*none*/) { return make_primes(); }
Value call_fibs(Context& /*context*/, Arguments /*none*/) { return make_fibs(); }
Value call_squares(Context& /*context*/, Arguments /*none*/) { return make_squares(); }

Value call_powers(Context& /*context*/, Arguments arguments) {
    return make_powers(int_argument_from(arguments[0], {"powers", "b"}, 2).value());
}

Value call_sequence(Context& /*context*/, Arguments arguments) {
    if (!arguments[0].is<Callable>()) reject_argument(arguments[0], {"sequence", "f"}, "a function");
    return make_sequence(arguments[0]);
}

constexpr Builtin kNumberTheoryBuiltins[] = {
    {"isqrt", "n", Effect::Pure, "The square root, rounded down, exactly.", "isqrt(10**20 - 1)", "9999999999",
     call_isqrt},
    {"gcd", "*ns", Effect::Pure, "The greatest common divisor of ints, or of one collection of them.", "gcd(12, -18)",
     "6", call_gcd},
    {"lcm", "*ns", Effect::Pure, "The least common multiple of ints, or of one collection of them.", "lcm(1..10)",
     "2520", call_lcm},
    {"is_prime", "n", Effect::Pure,
     "Whether n is a prime. Exact below 2**64; above, the test is probabilistic, and no composite is known to pass it.",
     "is_prime(2**61 - 1)", "true", call_is_prime},
    {"divisors", "n", Effect::Pure, "A list of the positive divisors, ascending.", "divisors(12)",
     "[1, 2, 3, 4, 6, 12]", call_divisors},
    {"factor", "n", Effect::Pure, "A list of [prime, exponent] pairs, ascending.", "factor(360)",
     "[[2, 3], [3, 2], [5, 1]]", call_factor},
    {"binomial", "n, k, mod = none", Effect::Pure,
     "The number of ways to choose k of n things, or its remainder modulo any `mod`.",
     "[binomial(10, 3), binomial(10**18, 2, mod = 7)]", "[120, 0]", call_binomial},
    {"fib", "n", Effect::Pure, "The nth Fibonacci number; fib(1) = fib(2) = 1.", "fib(10)", "55", call_fib},
    {"zeckendorf", "n", Effect::Pure, "The Fibonacci numbers, no two of them neighbours, that add up to n; descending.",
     "zeckendorf(100)", "[89, 8, 3]", call_zeckendorf},
    {"automaton", "system, table, *numbers", Effect::Pure,
     "The state in which an automaton ends after reading the numbers' digits side by side, the most significant first. "
     "It starts in state 0, and goes to table[state][column], where the first number's digit is the highest of the "
     "column. The system is a base, \"zeckendorf\", \"pell\", or [p, q] for other place values; see `guess`.",
     "[automaton(2, [[0, 1], [1, 0]], n) for n in 0..7]", "[0, 1, 1, 0, 1, 0, 0, 1]", call_automaton},
    {"popcount", "n", Effect::Pure, "How many binary digits of abs(n) are 1.", "popcount(0b1011)", "3", call_popcount},
    {"bit_length", "n", Effect::Pure, "How many binary digits abs(n) has.", "bit_length(256)", "9", call_bit_length},
    {"ctz", "n", Effect::Pure, "How many binary zeros n ends in; n & -n is 2**ctz(n).", "ctz(0b11000)", "3", call_ctz},
    {"crt", "remainders, moduli", Effect::Pure,
     "[x, lcm] for the least x >= 0 with these remainders, or none. The moduli need not be coprime.",
     "crt([1, 3], [4, 6])", "[9, 12]", call_crt},
    {"primes", "", Effect::Pure, "The endless set 2, 3, 5, 7, ...", "primes & (1..12)", "{2, 3, 5, 7, 11}", call_primes,
     true},
    {"fibs", "", Effect::Pure, "The endless set 1, 2, 3, 5, 8, ...", "first(6, fibs)", "[1, 2, 3, 5, 8, 13]", call_fibs,
     true},
    {"squares", "", Effect::Pure, "The endless set 1, 4, 9, 16, ...", "10**30 in squares", "true", call_squares, true},
    {"powers", "b", Effect::Pure, "The endless set 1, b, b * b, ...", "first(4, powers(3))", "[1, 3, 9, 27]",
     call_powers},
    {"sequence", "f", Effect::Pure, "The endless set f(1), f(2), ..., which must be increasing ints.",
     "first(4, sequence(i => i * (i + 1) // 2))", "[1, 3, 6, 10]", call_sequence},
};

}  // namespace

Topic number_theory_topic() { return {"Number theory", kNumberTheoryBuiltins}; }

}  // namespace grundy
