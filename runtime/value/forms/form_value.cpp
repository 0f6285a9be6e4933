#include "runtime/value/forms/form_value.h"

#include <fmt/core.h>

#include "base/allowance.h"
#include "base/fail.h"
#include "runtime/value/core/pool.h"
#include "runtime/value/forms/store.h"
#include "runtime/value/numbers/arithmetic.h"
#include "runtime/value/print/print.h"

namespace grundy {
namespace {

/// Two operands as forms of one store. At least one of them must be a form already.
struct FormOperands {
    FormOperands(const Value& left, const Value& right)
        : store(*(left.is<FormValue>() ? left : right).as<FormValue>().store),
          left(to_form(store, left)),
          right(to_form(store, right)) {}

    forms::Store& store;
    forms::Form left, right;
};

}  // namespace

Value to_value(forms::Store& store, forms::Form form) {
    if (store.is_number(form)) return store.as_closed(form)->number.value();
    store.keep(form);
    return pool::make<FormValue>(store.shared_from_this(), form);
}

bool is_form_or_exact(const Value& value) { return value.is<FormValue>() || (is_number(value) && !value.is<Float>()); }

forms::Form to_form(forms::Store& store, const Value& value) {
    if (value.is<FormValue>()) return value.as<FormValue>().form;
    if (std::optional<forms::Dyadic> number = forms::Dyadic::of(without_bool(value))) return store.number(*number);
    fail(fmt::format("{} is not the value of any finite game", brief(value)),
         "only a fraction whose denominator is a power of two is, such as 3/8");
}

bool are_form_operands(const Value& left, const Value& right) {
    return left.is<FormValue>() ? is_form_or_exact(right) : right.is<FormValue>() && is_form_or_exact(left);
}

Value add_forms(const Value& left, const Value& right) {
    const auto [store, g, h] = FormOperands(left, right);
    return to_value(store, store.add(g, h));
}

Value subtract_forms(const Value& left, const Value& right) {
    const auto [store, g, h] = FormOperands(left, right);
    return to_value(store, store.subtract(g, h));
}

std::partial_ordering compare_as_games(const Value& left, const Value& right) {
    const auto [store, g, h] = FormOperands(left, right);
    if (g == h) return std::partial_ordering::equivalent;
    if (store.is_at_most(g, h)) return std::partial_ordering::less;
    return store.is_at_most(h, g) ? std::partial_ordering::greater : std::partial_ordering::unordered;
}

Value multiply_form(const Value& form, const Value& count) {
    forms::Store& store = *form.as<FormValue>().store;
    // Doubling soon leads either to a form that stays small, or to one that grows with the count and is out of reach.
    constexpr std::int64_t kBitsOfAModestCount = 20;
    const bool is_modest = bit_length(Integer(count)) <= kBitsOfAModestCount;
    Value product;
    const auto multiply = [&] { product = to_value(store, store.times(Integer(count), form.as<FormValue>().form)); };
    if (try_within({.seconds = is_modest ? Allowance::kUnlimited : 1}, OnError::Pass, multiply)) return product;
    throw Error(Failure::Size,
                fmt::format("the canonical form of {} copies of {} is too large", brief(count), brief(form)),
                "a long sum of copies is worth about `n * mean_value(g)`");
}

std::weak_ordering sort_forms(const Value& left, const Value& right) {
    // NOLINTNEXTLINE(modernize-use-nullptr): comparing 0 with an ordering reverses it.
    if (!left.is<FormValue>()) return 0 <=> sort_forms(right, left);
    forms::Store& store = *left.as<FormValue>().store;
    const forms::Form g = left.as<FormValue>().form;
    if (right.is<FormValue>()) return store.compare(g, right.as<FormValue>().form) <=> 0;
    // The other number need not be the value of a game, unless it lies just between the stops.
    const forms::Dyadic middle = (store.stop(Player::Left, g) + store.stop(Player::Right, g)).halved();
    const int by_stops = compare_numbers(middle.value(), right);
    return (by_stops != 0 ? by_stops : store.compare(g, store.number(middle))) <=> 0;
}

}  // namespace grundy
