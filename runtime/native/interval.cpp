#include "runtime/native/interval.h"

#include <algorithm>
#include <bit>

namespace grundy::native {
namespace {

struct WideInterval {
    __int128 low, high;
};

WideInterval wide_result(std::string_view name, Interval left, Interval right) {
    const __int128 low = left.low, high = left.high;
    if (name.starts_with("add")) return {low + right.low, high + right.high};
    if (name.starts_with("sub")) return {low - right.high, high - right.low};
    const auto [least, most] = std::minmax({low * right.low, low * right.high, high * right.low, high * right.high});
    return {least, most};
}

std::int64_t clamped(__int128 number) {
    return static_cast<std::int64_t>(std::clamp<__int128>(number, INT64_MIN, INT64_MAX));
}

Interval of_shift(std::string_view name, Interval number, Interval count) {
    if (count.low < 0 || count.high > 63) return {};
    if (name.starts_with("shl")) {
        if (count.high == 63) return {};
        const Interval factor{std::int64_t{1} << count.low, std::int64_t{1} << count.high};
        return result_of(name == "shl" ? "mul" : "mul nsw", number, factor);
    }
    if (name == "lshr" && !number.is_natural()) return {};
    return hull({number.low >> count.low, number.high >> count.low},
                {number.low >> count.high, number.high >> count.high});
}

/// The narrowest interval from -2^k or 0 up to 2^k - 1 that holds both. Bitwise operators stay within it.
Interval of_same_bits(Interval left, Interval right) {
    const Interval both = hull(left, right);
    const auto largest = static_cast<std::uint64_t>(std::max(both.high, ~both.low));
    const auto mask = static_cast<std::int64_t>((std::uint64_t{1} << std::bit_width(largest)) - 1);
    return {both.is_natural() ? 0 : ~mask, mask};
}

}  // namespace

Interval hull(Interval left, Interval right) {
    return {std::min(left.low, right.low), std::max(left.high, right.high)};
}

Interval overlap(Interval left, Interval right) {
    const Interval shared{std::max(left.low, right.low), std::min(left.high, right.high)};
    return shared.low <= shared.high ? shared : left;
}

std::optional<Interval> exact_result(std::string_view name, Interval left, Interval right) {
    const WideInterval wide = wide_result(name, left, right);
    if (wide.low < INT64_MIN || wide.high > INT64_MAX) return std::nullopt;
    return Interval{clamped(wide.low), clamped(wide.high)};
}

Interval result_of(std::string_view name, Interval left, Interval right) {
    if (name.starts_with("add") || name.starts_with("sub") || name.starts_with("mul")) {
        if (!name.ends_with("nsw")) return exact_result(name, left, right).value_or(Interval());
        const WideInterval wide = wide_result(name, left, right);
        return {clamped(wide.low), clamped(wide.high)};
    }
    if (name.starts_with("shl") || name.ends_with("shr")) return of_shift(name, left, right);
    if (name == "udiv") {
        return left.is_natural() && right.is_natural() ? Interval{0, left.high / std::max<std::int64_t>(right.low, 1)}
                                                       : Interval();
    }
    if (name == "urem") return right.is_natural() && right.high > 0 ? Interval{0, right.high - 1} : Interval();
    if (name == "and" && (left.is_natural() || right.is_natural())) {
        return {0, std::min(left.is_natural() ? left.high : INT64_MAX, right.is_natural() ? right.high : INT64_MAX)};
    }
    return of_same_bits(left, right);
}

}  // namespace grundy::native
