// Negatives, sums, multiples and ordinal sums of forms.

#include <algorithm>

#include "base/budget.h"
#include "base/setting.h"
#include "runtime/value/forms/store.h"

namespace grundy::forms {
namespace {

bool is_plain_nimber(const NumberUpStar* parts) { return parts != nullptr && parts->number == 0 && parts->ups == 0; }

}  // namespace

Form Store::negate_afresh(Form g) {
    check_stack();
    poll_budget();
    Form negative{};
    if (const NumberUpStar* const parts = as_closed(g)) {
        negative = closed({-parts->number, -parts->ups, parts->nimber});
    } else {
        Sides sides;
        for (const Player player : kPlayers) {
            for (const Form option : options(player, g)) sides.of(opponent_of(player)).push_back(negate(option));
        }
        negative = intern(sides);
    }
    summary(negative).negative = g;
    return summary(g).negative = negative;
}

Form Store::add(Form g, Form h) {
    if (g > h) std::swap(g, h);
    if (g == Form::Zero) return h;
    const std::uint64_t key = key_of_pair(g, h);
    if (const std::optional<Form> known = sums_.find(key)) return *known;
    const NumberUpStar *const a = as_closed(g), *const b = as_closed(h);
    const Form sum = a != nullptr && b != nullptr
                         ? closed({a->number + b->number, a->ups + b->ups, a->nimber ^ b->nimber})
                     : a != nullptr ? add_by_options(h, g)
                                    : add_by_options(g, h);
    sums_.put(key, sum);
    return sum;
}

/// Requires a `g` that is not closed.
Form Store::add_by_options(Form g, Form h) {
    if (summary(g).negative == h) return Form::Zero;
    check_stack();
    poll_budget();
    for (const Player player : kPlayers) {
        for (const Form option : options(player, g)) expect_sum(option, h);
        for (const Form option : as_closed(h) != nullptr ? Forms() : options(player, h)) expect_sum(g, option);
    }
    Sides sides;
    for (const Player player : kPlayers) {
        std::vector<Form>& sums = sides.of(player);
        const Forms in_second = is_number(h) || has_better_moves(player, g, h) ? Forms() : options(player, h);
        sums.reserve(options(player, g).size() + in_second.size());
        for (const Form option : options(player, g)) sums.push_back(add(option, h));
        for (const Form option : in_second) sums.push_back(add(g, option));
    }
    // To add a number is to add it to each option, which keeps the form canonical.
    return is_number(h) ? intern(sides) : make(sides.lefts, sides.rights);
}

/// Whether `small` is a closed form with large parts, and one move in g gains the player as much as any move in it.
/// Its many options, or its long line of them, then need no sums.
bool Store::has_better_moves(Player player, Form g, Form small) {
    constexpr std::int64_t kLargePart = 8, kMostNimbersTried = 1 << 12;
    const NumberUpStar* const parts = as_closed(small);
    if (parts == nullptr || is_weighing_moves_) return false;
    if (parts->nimber < kLargePart && -kLargePart < parts->ups && parts->ups < kLargePart) return false;
    const Setting weighing(is_weighing_moves_, true);
    return std::ranges::any_of(options(player, g), [&](Form option) {
        const Form gain = subtract(option, g);
        if (parts->ups != 0) {
            const auto gains_no_more = [&](Form move) { return is_no_better(player, subtract(move, small), gain); };
            return std::ranges::all_of(options(player, small), gains_no_more);
        }
        // A move in a nimber gains a nimber.
        const std::int64_t remote = node(gain).remote;
        bool is_enough = remote <= kMostNimbersTried;
        for (std::int64_t size = 1; is_enough && size <= remote; ++size) {
            is_enough = is_no_better(player, nimber(size), gain);
        }
        return is_enough;
    });
}

Form Store::times(const Integer& count, Form g) {
    if (const NumberUpStar* const parts = as_closed(g)) {
        return closed({parts->number * count, parts->ups * count, count % 2 * parts->nimber});
    }
    if (count < 0) return times(-count, negate(g));
    Form total = Form::Zero;
    for (const char digit : digits_of(count.value(), 2)) {
        poll_budget();
        total = add(total, total);
        if (digit == '1') total = add(total, g);
    }
    return total;
}

Form Store::ordinal_sum(Form g, Form h) {
    if (g == Form::Zero || h == Form::Zero) return g == Form::Zero ? h : g;
    const NumberUpStar *const base = as_closed(g), *const top = as_closed(h);
    if (is_number(g) && is_number(h)) return number(ordinal_sum_of_numbers(base->number, top->number));
    if (is_plain_nimber(base) && is_plain_nimber(top)) return nimber(base->nimber + top->nimber);
    const std::uint64_t key = key_of_pair(g, h);
    if (const std::optional<Form> known = ordinal_sums_.find(key)) return *known;
    check_stack();
    Sides sides;
    for (const Player player : kPlayers) {
        sides.of(player).assign(options(player, g).begin(), options(player, g).end());
        for (const Form option : options(player, h)) sides.of(player).push_back(ordinal_sum(g, option));
    }
    const Form sum = make(sides.lefts, sides.rights);
    ordinal_sums_.put(key, sum);
    return sum;
}

}  // namespace grundy::forms
