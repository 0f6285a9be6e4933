#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "base/fail.h"
#include "runtime/interpreter/text.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/numbers/numeral.h"
#include "stdlib/bindings/arguments.h"
#include "stdlib/bindings/topics.h"
#include "stdlib/numbers/integers.h"
#include "stdlib/numbers/reals.h"

namespace grundy {
namespace {

bool is_negative(const Value& number) { return less(number, Value::small(0)); }

Value finite_number(const Value& value, ArgumentName name) {
    Value number = number_argument(value, name);
    if (number.kind() == Kind::Float && !std::isfinite(to_double(number))) reject_argument(value, name, "finite");
    return number;
}

Value finite_float(double number, std::string_view function) {
    if (!std::isfinite(number)) fail(fmt::format("{}: the result is too large for a float", function));
    return make_float(number);
}

double double_argument(const Value& value, ArgumentName name) { return to_double(finite_number(value, name)); }

Value call_int(Context& /*context*/, Arguments arguments) {
    const Value& x = arguments[0];
    const bool has_base = !arguments[1].is_unset();
    if (x.kind() != Kind::String && !has_base) {
        const Value number = finite_number(x, {"int", "x"});
        return (is_negative(number) ? round_up(number) : round_down(number)).value();
    }
    const int base = has_base ? static_cast<int>(small_argument(arguments[1], {"int", "base"}, 2, 36)) : 10;
    std::optional<Value> number = parse_in_base(trimmed(string_argument(x, {"int", "x"})), base);
    if (!number) reject_argument(x, {"int", "x"}, fmt::format("an int written in base {}", base));
    return std::move(*number);
}

Value call_float(Context& /*context*/, Arguments arguments) {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    Value x = std::move(arguments[0]);
    if (x.kind() == Kind::Float) return x;
    if (x.kind() == Kind::String) {
        const std::string_view text = trimmed(string_text(x));
        if (text == "inf" || text == "+inf" || text == "-inf")
            return make_float(text[0] == '-' ? -kInfinity : kInfinity);
        std::optional<Value> number = parse_decimal(text);
        if (!number) reject_argument(x, {"float", "x"}, "a number, or a string that holds one");
        x = std::move(*number);
    }
    return make_float(double_argument(x, {"float", "x"}));
}

Value call_abs(Context& /*context*/, Arguments arguments) {
    if (arguments[0].is_small()) return Value::integer(std::abs(arguments[0].as_small()));
    const Value number = number_argument(arguments[0], {"abs", "x"});
    if (number.kind() == Kind::Float) return make_float(std::abs(to_double(number)));
    return is_negative(number) ? negate(number) : number;
}

Value call_pow(Context& /*context*/, Arguments arguments) {
    if (arguments[2].is_none()) {
        return power(number_argument(arguments[0], {"pow", "base"}), number_argument(arguments[1], {"pow", "exp"}));
    }
    const Integer modulus = int_argument(arguments[2], {"pow", "mod"});
    if (modulus == 0) reject_argument(arguments[2], {"pow", "mod"}, "other than 0");
    const std::optional<Integer> result =
        modular_power(int_argument(arguments[0], {"pow", "base"}), int_argument(arguments[1], {"pow", "exp"}),
                      modulus < 0 ? -modulus : modulus);
    if (!result) reject_argument(arguments[0], {"pow", "base"}, "coprime to `mod` for a negative power");
    return (*result % modulus).value();
}

Value call_divmod(Context& /*context*/, Arguments arguments) {
    const Value a = number_argument(arguments[0], {"divmod", "a"});
    const Value b = number_argument(arguments[1], {"divmod", "b"});
    return list_of({floor_divide(a, b), modulo(a, b)});
}

Value call_floor(Context& /*context*/, Arguments arguments) {
    return round_down(finite_number(arguments[0], {"floor", "x"})).value();
}

Value call_ceil(Context& /*context*/, Arguments arguments) {
    return round_up(finite_number(arguments[0], {"ceil", "x"})).value();
}

Value call_round(Context& /*context*/, Arguments arguments) {
    constexpr std::int64_t kMostPlaces = 1'000'000;
    const Value number = finite_number(arguments[0], {"round", "x"});
    if (arguments[1].is_none()) return nearest_int(number);
    return round_to_places(number, small_argument(arguments[1], {"round", "ndigits"}, -kMostPlaces, kMostPlaces));
}

Value exact_number(const Value& value, std::string_view function) {
    Value number = number_argument(value, {function, "x"});
    if (number.kind() == Kind::Float) reject_argument(value, {function, "x"}, "an int or a rational");
    return number;
}

Value call_numerator(Context& /*context*/, Arguments arguments) {
    return numerator_of(exact_number(arguments[0], "numerator"));
}

Value call_denominator(Context& /*context*/, Arguments arguments) {
    return denominator_of(exact_number(arguments[0], "denominator"));
}

Value call_sqrt(Context& /*context*/, Arguments arguments) {
    const Value number = finite_number(arguments[0], {"sqrt", "x"});
    if (is_negative(number)) reject_argument(number, {"sqrt", "x"}, "at least 0");
    return finite_float(square_root(number), "sqrt");
}

double log_of_argument(const Value& value, std::string_view parameter) {
    const Value number = finite_number(value, {"log", parameter});
    if (!less(Value::small(0), number)) reject_argument(number, {"log", parameter}, "above 0");
    return natural_log(number);
}

Value call_log(Context& /*context*/, Arguments arguments) {
    const double logarithm = log_of_argument(arguments[0], "x");
    const double unit = arguments[1].is_unset() ? 1 : log_of_argument(arguments[1], "base");
    if (unit == 0) reject_argument(arguments[1], {"log", "base"}, "other than 1");
    return make_float(logarithm / unit);
}

Value call_exp(Context& /*context*/, Arguments arguments) {
    return finite_float(std::exp(double_argument(arguments[0], {"exp", "x"})), "exp");
}

Value call_sin(Context& /*context*/, Arguments arguments) {
    return make_float(std::sin(double_argument(arguments[0], {"sin", "x"})));
}

Value call_cos(Context& /*context*/, Arguments arguments) {
    return make_float(std::cos(double_argument(arguments[0], {"cos", "x"})));
}

Value call_atan2(Context& /*context*/, Arguments arguments) {
    const double y = double_argument(arguments[0], {"atan2", "y"});
    return make_float(std::atan2(y, double_argument(arguments[1], {"atan2", "x"})));
}

Value call_pi(Context& /*context*/, Arguments /*none*/) { return make_float(std::numbers::pi); }

constexpr Builtin kArithmeticBuiltins[] = {
    {"int", "x, base?", Effect::Pure, "A number cut toward zero, or the int that a string spells.",
     R"([int(-7 / 2), int("12"), int("101", 2)])", "[-3, 12, 5]", call_int},
    {"float", "x", Effect::Pure, "The float nearest to a number, or to the one that a string spells.", "float(1 / 4)",
     "0.25", call_float},
    {"abs", "x", Effect::Pure, "The absolute value.", "abs(-7 / 2)", "7/2", call_abs},
    {"pow", "base, exp, mod = none", Effect::Pure,
     "base ** exp; with mod, its remainder, and a negative exp uses the inverse.", "pow(2, 10**18, 1000)", "376",
     call_pow},
    {"divmod", "a, b", Effect::Pure, "[a // b, a % b].", "divmod(-7, 2)", "[-4, 1]", call_divmod},
    {"floor", "x", Effect::Pure, "The greatest int that is at most x.", "floor(-7 / 2)", "-4", call_floor},
    {"ceil", "x", Effect::Pure, "The least int that is at least x.", "ceil(7 / 2)", "4", call_ceil},
    {"round", "x, ndigits = none", Effect::Pure,
     "The nearest int, or number of ndigits decimal places. An exact half goes away from zero.", "round(5 / 2)", "3",
     call_round},
    {"numerator", "x", Effect::Pure, "The numerator in lowest terms, with the sign.", "numerator(-6 / 4)", "-3",
     call_numerator},
    {"denominator", "x", Effect::Pure, "The denominator in lowest terms.", "denominator(-6 / 4)", "2",
     call_denominator},
    {"sqrt", "x", Effect::Pure, "The square root, as a float. isqrt is exact.", "sqrt(2)", "1.4142135623730951",
     call_sqrt},
    {"log", "x, base?", Effect::Pure, "The natural logarithm, or the one to this base, as a float.", "log(8, 2)", "3.0",
     call_log},
    {"exp", "x", Effect::Pure, "e to the power x, as a float.", "exp(0)", "1.0", call_exp},
    {"sin", "x", Effect::Pure, "The sine of an angle in radians.", "sin(pi / 2)", "1.0", call_sin},
    {"cos", "x", Effect::Pure, "The cosine of an angle in radians.", "cos(pi)", "-1.0", call_cos},
    {"atan2", "y, x", Effect::Pure, "The angle of the point (x, y), from -pi to pi.", "atan2(1, 1) / pi", "0.25",
     call_atan2},
    {"pi", "", Effect::Pure, "The float nearest to pi.", "pi", "3.141592653589793", call_pi, true},
};

}  // namespace

Topic arithmetic_topic() { return {"Arithmetic", kArithmeticBuiltins}; }

}  // namespace grundy
