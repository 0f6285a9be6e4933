#include "runtime/vm/loops.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/endless.h"
#include "runtime/value/collections/iterate.h"
#include "runtime/value/numbers/integer.h"
#include "runtime/value/print/print.h"

namespace grundy::vm {
namespace {

/// Lets a slot own a cursor. Scripts never see it.
class CursorHolder final : public Opaque {
public:
    explicit CursorHolder(std::unique_ptr<Cursor> cursor) : Opaque(Kind::Generator), cursor(std::move(cursor)) {}

    [[nodiscard]] std::string describe() const override { return "<loop>"; }
    [[nodiscard]] std::uint64_t origin() const override { return 0; }
    [[nodiscard]] Values ingredients() const override { return {}; }

    const std::unique_ptr<Cursor> cursor;
};

void set_state(Value* state, Value first, Value second, Value third = Value::unset()) {
    state[0] = std::move(first);
    state[1] = std::move(second);
    state[2] = std::move(third);
}

std::optional<Progression> small_progression(const Range& range) {
    if (!range.first.is_small() || !range.last.is_small() || !range.step.is_small()) return std::nullopt;
    return Progression{range.first.as_small(), range.last.as_small(), range.step.as_small()};
}

Value checked_amount(const Value& amount) {
    if (amount.is_bool()) return Value::small(amount.as_bool() ? 1 : 0);
    if (!amount.is_int()) {
        fail(fmt::format("an amount must be an int, but {} is {}", brief(amount), type_phrase(amount)),
             amount.kind() == Kind::Rational ? "/ is exact, and // rounds down" : "");
    }
    if (Integer(amount) < 0) {
        fail(fmt::format("the amount {} is negative", brief(amount)), "to add to a pile, write the move with `move`");
    }
    return amount;
}

Value whole_pile(const Value& pile) {
    if (pile.is_int()) return pile;
    if (pile.is_bool() || pile.kind() == Kind::Rational) return floor_divide(pile, Value::small(1));
    fail(fmt::format("cannot take from {}, which is {}", brief(pile), type_phrase(pile)),
         pile.is<List>() ? "say which pile: `from xs[i]` or `from any xs`. For a sum of piles, write `piles(G, xs)`"
                         : "say which coordinate with `from`");
}

void begin_range_amounts(Value* state, const Range& range, const Integer& most) {
    Integer low(range.first), step(range.step), high = most;
    if (step < 0) {
        if (range.last.is_none()) fail("these amounts count down without end, so some are negative");
        high = std::min(low, most);
        if (Integer(range.last) > low) return begin_each(state, make_empty_list());
        step = -step;
        low -= (low - Integer(range.last)) / step * step;
    } else if (!range.last.is_none()) {
        if (Integer(range.last) < low) return begin_each(state, make_empty_list());
        high = std::min(Integer(range.last), most);
    }
    checked_amount(low.value());
    begin_each(state, make_range((high - (high - low) % step).value(), low.value(), (-step).value()));
}

Values members_within(const Value& set, const Value& most) {
    return set.is<Endless>() ? set.as<Endless>().members_up_to(most) : set_members(set);
}

void begin_set_amounts(Value* state, const Value& set, const Value& most) {
    const Values members = members_within(set, most);
    auto end = members.end();
    if (!members.empty()) checked_amount(members.front());
    if (!set.is<Endless>()) {
        if (!members.empty()) checked_amount(members.back());
        end = std::upper_bound(members.begin(), end, most, ValueOrder());
    }
    set_state(state, set, Value::small(end - members.begin()), most);
}

void begin_listed_amounts(Value* state, const Value& amounts, const Value& most) {
    Value kept = make_empty_list();
    const auto keep = [&](const Value& item) {
        Value amount = checked_amount(item);
        if (most.is_unset() || Integer(amount) <= Integer(most)) append(kept, std::move(amount));
    };
    if (is_number(amounts)) {
        keep(amounts);
    } else {
        for_each_item(amounts, keep);
    }
    begin_each(state, std::move(kept));
}

void begin_factors(Value* state, const Value& factors) {
    if (is_endless(factors)) fail(fmt::format("cannot multiply by {}, which never ends", brief(factors)));
    if (!factors.is<Range>()) return begin_listed_amounts(state, factors, Value::unset());
    const Range& range = factors.as<Range>();
    begin_range_amounts(state, range, std::max(Integer(range.first), Integer(range.last)));
}

}  // namespace

bool begin_each(Value* state, Progression items) {
    if (!Value::fits_small(items.last) || !Value::fits_small(items.last + items.step)) return false;
    set_state(state, Value::small(items.first), Value::small(items.last), Value::small(items.step));
    return true;
}

bool begin_amounts(Value* state, Progression amounts, std::int64_t most) {
    if (amounts.first < 0 || amounts.step <= 0) return false;
    std::int64_t high = std::max(std::min(amounts.last, most), amounts.first - 1);
    if (amounts.step != 1 && high > amounts.first) high -= (high - amounts.first) % amounts.step;
    return begin_each(state, {high, amounts.first, -amounts.step});
}

void begin_each(Value* state, Value iterable) {
    if (iterable.is<List>()) return set_state(state, std::move(iterable), Value::small(0));
    if (iterable.is<Range>()) {
        const std::optional<Progression> items = small_progression(iterable.as<Range>());
        if (items && begin_each(state, *items)) return;
    }
    set_state(state, Value::adopt(new CursorHolder(open_cursor(iterable))), Value::none());
}

void begin_amounts(Value* state, const Value& amounts, const Value& most) {
    if (most.is_unset()) return begin_factors(state, amounts);
    const Value pile = whole_pile(most);
    if (amounts.is_small() && pile.is_small() &&
        begin_amounts(state, {amounts.as_small(), amounts.as_small(), 1}, pile.as_small())) {
        return;
    }
    if (amounts.is<Range>()) {
        const std::optional<Progression> items = small_progression(amounts.as<Range>());
        if (items && pile.is_small() && begin_amounts(state, *items, pile.as_small())) return;
        return begin_range_amounts(state, amounts.as<Range>(), Integer(pile));
    }
    if (amounts.kind() == Kind::Set || amounts.is<Endless>()) return begin_set_amounts(state, amounts, pile);
    begin_listed_amounts(state, amounts, pile);
}

Value next_item(Value* state) {
    Value item = Value::unset();
    if (state[0].is_small()) {
        const std::int64_t next = state[0].as_small(), last = state[1].as_small(), step = state[2].as_small();
        if (step > 0 ? next <= last : next >= last) item = std::exchange(state[0], Value::small(next + step));
    } else if (state[1].is_none()) {
        if (!state[0].as<CursorHolder>().cursor->next(item)) item = Value::unset();
    } else if (const std::int64_t index = state[1].as_small(); state[0].is<List>()) {
        if (index < state[0].as<List>().size) item = state[0].as<List>().items()[index];
        state[1] = Value::small(index + 1);
    } else if (index > 0) {
        item = checked_amount(members_within(state[0], state[2])[index - 1]);
        state[1] = Value::small(index - 1);
    }
    if (item.is_unset()) state[0] = Value::unset();
    return item;
}

}  // namespace grundy::vm
