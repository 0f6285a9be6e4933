// Conversions to and from big numbers.

#include "runtime/value/numbers/big_number.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "base/budget.h"
#include "base/diagnostic.h"
#include "base/fail.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/core/pool.h"
#include "runtime/value/numbers/arithmetic.h"
#include "runtime/value/numbers/big_object.h"
#include "runtime/value/numbers/numeral.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

constexpr double kMostBits = 1 << 25;

/// Rounds once, to the bits that a double of that size has; GMP's own conversion truncates.
double nearest_double(const NumberView& number) {
    using Limits = std::numeric_limits<double>;
    BigInteger top = abs(BigInteger(number.numerator()));
    BigInteger bottom(number.denominator());
    const auto scale = [](std::int64_t exponent, BigInteger& a, BigInteger& b) {
        (exponent < 0 ? a : b) <<= std::abs(exponent);
    };
    std::int64_t magnitude = bits_in(number.numerator()) - bits_in(number.denominator());
    scale(magnitude, top, bottom);
    const std::int64_t scaled_by = magnitude;
    if (top >= bottom) ++magnitude;
    const std::int64_t last_place = std::max<std::int64_t>(magnitude, Limits::min_exponent) - Limits::digits;
    scale(last_place - scaled_by, top, bottom);

    BigInteger quotient;
    BigInteger remainder;
    divide_qr(top, bottom, quotient, remainder);
    const int against_half = BigInteger(2 * remainder).compare(bottom);
    if (against_half > 0 || (against_half == 0 && bit_test(quotient, 0))) ++quotient;
    return mpz_sgn(number.numerator()) * std::ldexp(quotient.convert_to<double>(), static_cast<int>(last_place));
}

}  // namespace

void check_number_size(double bits) {
    if (bits <= kMostBits) return;
    throw Error(Failure::Size, "this number is too large: an int has at most 2^25 bits, about ten million digits",
                "if only a remainder is needed, take `%` at each step, or use `pow(base, exponent, modulus)`");
}

Value Value::big_integer(std::int64_t number) { return pool::make<BigInt>(BigInteger(number)); }

BigInteger to_big_integer(const Value& number) { return {NumberView(number).numerator()}; }

BigRational to_big_rational(const Value& number) { return {NumberView(to_exact(number)).fraction()}; }

const BigRational& rational_in(const Value& number) { return number.as<Rational>().number; }

Value from_big_integer(BigInteger number) {
    const mpz_srcptr raw = number.backend().data();
    if (mpz_fits_slong_p(raw) != 0 && Value::fits_small(mpz_get_si(raw))) return Value::small(mpz_get_si(raw));
    check_number_size(bits_in(raw));
    return pool::make<BigInt>(std::move(number));
}

Value from_big_rational(BigRational number) {
    const mpq_ptr raw = number.backend().data();
    if (mpz_cmp_ui(mpq_denref(raw), 1) == 0) return int_result(mpz_swap, mpq_numref(raw));
    check_number_size(std::max(bits_in(mpq_numref(raw)), bits_in(mpq_denref(raw))));
    return pool::make<Rational>(std::move(number));
}

void dispose_big_number(const Object* number) noexcept {
    if (number->kind() == Kind::BigInt) return pool::dispose(static_cast<const BigInt*>(number));
    pool::dispose(static_cast<const Rational*>(number));
}

double to_double(const Value& number) {
    if (number.is<Float>()) return number.as<Float>().number;
    if (!number.is_object()) return static_cast<double>(without_bool(number).as_small());
    const NumberView view(number);
    if (std::max(bits_in(view.numerator()), bits_in(view.denominator())) <= std::numeric_limits<double>::digits) {
        return mpz_get_d(view.numerator()) / mpz_get_d(view.denominator());
    }
    const double nearest = nearest_double(view);
    if (std::isinf(nearest)) {
        fail("this number is too large for a float", "ints and rationals are exact at any size; so is `isqrt(n)`");
    }
    return nearest;
}

Value to_exact(const Value& number) {
    if (!number.is<Float>()) return without_bool(number);
    const double real = number.as<Float>().number;
    if (!std::isfinite(real)) fail(fmt::format("{} has no exact value", to_text(number)));
    if (std::abs(real) < 0x1p61 && real == std::floor(real)) return Value::small(real);
    return rational_result(mpq_set_d, real);
}

Value numerator_of(const Value& number) {
    return number.is<Rational>() ? int_result(mpz_set, NumberView(number).numerator()) : without_bool(number);
}

Value denominator_of(const Value& number) {
    return number.is<Rational>() ? int_result(mpz_set, NumberView(number).denominator()) : Value::small(1);
}

std::string digits_of(const Value& number, int base) {
    const NumberView view(number);
    std::string digits(mpz_sizeinbase(view.numerator(), base) + 2, '\0');
    mpz_get_str(digits.data(), base, view.numerator());
    digits.resize(std::strlen(digits.c_str()));
    if (digits.front() == '-') digits.erase(0, 1);
    return digits;
}

Value int_from_digits(std::string_view digits, int base) {
    constexpr std::size_t kMostDigitsInOneStep = 1 << 20;
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    check_number_size(static_cast<double>(digits.size() - 1) * std::log2(base));
    if (digits.size() <= kMostDigitsInOneStep) return int_result(mpz_set_str, std::string(digits).c_str(), base);
    // GMP cannot be interrupted, so a long numeral is read in halves.
    const std::size_t half = digits.size() / 2;
    const Value scale = power(Value::small(base), Value::small(static_cast<std::int64_t>(digits.size() - half)));
    poll_budget();
    const Value high = int_from_digits(digits.substr(0, half), base), low = int_from_digits(digits.substr(half), base);
    poll_budget();
    return add(multiply(high, scale), low);
}

}  // namespace grundy
