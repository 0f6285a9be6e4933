#include "runtime/vm/coordinates.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/budget.h"
#include "base/fail.h"
#include "runtime/value/collections/collections.h"
#include "runtime/value/collections/list.h"
#include "runtime/value/core/operators.h"
#include "runtime/value/core/sort.h"
#include "runtime/value/print/print.h"
#include "runtime/vm/rules.h"

namespace grundy::vm {
namespace {

using Bounds = ir::Coordinate::Kind;

[[noreturn]] void fail_on_type(const ir::Coordinate& coordinate, const Value& value, std::string_view wanted) {
    fail(fmt::format("the coordinate `{}` must be {}, but {} is {}", coordinate.name, wanted, brief(value),
                     type_phrase(value)));
}

Value in_ascending_order(const ir::Coordinate& coordinate, Value list) {
    if (!list.is<List>()) fail_on_type(coordinate, list, "a list");
    const auto before = [](const Value& left, const Value& right) {
        poll_budget();
        return sorts_before(left, right);
    };
    const Values items = list.as<List>().items();
    if (!std::is_sorted(items.begin(), items.end(), before)) {
        const std::span<Value> unsorted = mutable_items(list);
        std::sort(unsorted.begin(), unsorted.end(), before);
    }
    return list;
}

std::string_view open_bounds(const ir::Coordinate& coordinate) {
    return coordinate.kind == Bounds::Sorted ? "sorted [any]" : "any";
}

const Value* first_fraction(const Value& list) {
    if (!list.is<List>()) return nullptr;
    const Values items = list.as<List>().items();
    const auto found = std::ranges::find_if(
        items, [](const Value& item) { return !item.is_small() && item.kind() == Kind::Rational; });
    return found == items.end() ? nullptr : &*found;
}

[[noreturn]] void fail_on_fraction(const ir::Coordinate& coordinate, const Value& item) {
    fail(fmt::format("an item of the coordinate `{}` would be the fraction {}", coordinate.name, brief(item)),
         fmt::format("/ is exact, and // rounds down; if fractions are meant, declare it as `{}: {}`", coordinate.name,
                     open_bounds(coordinate)));
}

bool items_are_within(const ir::Coordinate& coordinate, const Value& value, const Value& set, int depth) {
    if (depth > 0) {
        if (!value.is<List>())
            fail_on_type(coordinate, value, coordinate.item_depth > 1 ? "a list of lists" : "a list");
        poll_budget();
        return std::ranges::all_of(value.as<List>().items(), [&](const Value& item) {
            return items_are_within(coordinate, item, set, depth - 1);
        });
    }
    if (set.is_unset() ? value.is_int() : contains(set, value)) return true;
    if (value.kind() == Kind::Rational) fail_on_fraction(coordinate, value);
    if (set.is_unset()) fail_on_type(coordinate, value, "a list of ints");
    return false;
}

/// The items that no pile can be.
struct OddItems {
    std::size_t negatives = 0;
    const Value* fraction = nullptr;

    void add(const Value& value) {
        if (value.is_small()) {
            negatives += value.as_small() < 0 ? 1 : 0;
        } else if (value.is_int()) {
            negatives += less(value, Value::small(0)) ? 1 : 0;
        } else if (value.kind() == Kind::Rational) {
            fraction = &value;
        } else if (value.is<List>()) {
            check_stack();
            poll_budget();
            for (const Value& item : value.as<List>().items()) add(item);
        }
    }
};

bool has_items(const Value& value) { return value.is<List>() || value.kind() == Kind::Set; }

OddItems odd_items_of(const Value& coordinate) {
    OddItems found;
    if (coordinate.kind() != Kind::Set) {
        found.add(coordinate);
        return found;
    }
    // Lists in a set are points of a board more often than piles.
    for (const Value& member : set_members(coordinate)) {
        if (!member.is<List>()) found.add(member);
    }
    return found;
}

}  // namespace

Value admit(const Routine& routine, int index, Value value, const Value& before) {
    const ir::Coordinate& coordinate = routine.game->coordinates[index];
    if (!value.is_small()) value = exact_key(value, "a coordinate");
    if (coordinate.kind == Bounds::Any) return value;
    if (coordinate.kind == Bounds::Sorted) return in_ascending_order(coordinate, std::move(value));
    if (value.kind() == Kind::Rational) {
        fail(fmt::format("the coordinate `{}` would be the fraction {}", coordinate.name, brief(value)),
             fmt::format("/ is exact, and // rounds down; if fractions are meant, declare it as `{}: any`",
                         coordinate.name));
    }
    const bool in_move = routine.function.kind == ir::Function::Kind::Rules;
    // A list may hold fractions from the start, as the values of coins; one that a move brings in is a slip.
    if (const Value* item = in_move && coordinate.kind != Bounds::Member ? first_fraction(value) : nullptr) {
        if (first_fraction(before) == nullptr) fail_on_fraction(coordinate, *item);
    }
    if (coordinate.kind == Bounds::Int && !value.is_int()) fail_on_type(coordinate, value, "an int");
    if (!value.is_int() || compare(value, Value::small(0)) >= 0) return value;
    if (coordinate.kind == Bounds::Pile) return Value::unset();
    if (coordinate.kind == Bounds::Bookkeeping && in_move && !equal(before, value)) {
        fail(fmt::format("this move makes `{}` negative: {}", coordinate.name, brief(value)),
             fmt::format("declare it as `{0}: int = ...` to allow that, or as `{0}: 0.. = ...` if that is not a move",
                         coordinate.name));
    }
    return value;
}

Value bound_items(const ir::Coordinate& coordinate, Value list, const Value& set) {
    return items_are_within(coordinate, list, set, coordinate.item_depth) ? std::move(list) : Value::unset();
}

void check_piles(const ir::Game& game, int index, const Value& value, const Value& before) {
    if (value.is<Position>() || value.is<Sum>()) {
        for (const Value& part : parts_of(value)) {
            const Position& position = part.as<Position>();
            const bool is_own = &definition_of(position.game()) == &game;
            if (is_own && has_items(position.coordinates()[index])) {
                check_piles(game, index, position.coordinates()[index], before);
            }
        }
        return;
    }
    const OddItems odd = has_items(value) ? odd_items_of(value) : OddItems();
    if (odd.negatives == 0 && odd.fraction == nullptr) return;
    const OddItems earlier = odd_items_of(before);
    const ir::Coordinate& coordinate = game.coordinates[index];
    if (odd.fraction != nullptr && earlier.fraction == nullptr) fail_on_fraction(coordinate, *odd.fraction);
    if (odd.negatives <= earlier.negatives) return;
    std::string to_forbid = "add a condition";
    if (value.is<List>()) {
        to_forbid =
            fmt::format("declare it as `{}: {}{}`", coordinate.name, coordinate.kind == Bounds::Sorted ? "sorted " : "",
                        value.as<List>().items()[0].is<List>() ? "[[0..]]" : "[0..]");
    }
    fail(fmt::format("this move takes an item of `{}` below zero: {} becomes {}", coordinate.name, brief(before),
                     brief(value)),
         fmt::format("{} if that is not a move, or declare `{}: {}` to allow it", to_forbid, coordinate.name,
                     open_bounds(coordinate)));
}

Value make_rejection(int coordinate, Value value) {
    return make_list(std::array{Value::small(coordinate), std::move(value)});
}

void fail_out_of_bounds(const ir::Game& game, const Value& rejection) {
    const Values parts = rejection.as<List>().items();
    const ir::Coordinate& coordinate = game.coordinates[parts[0].as_small()];
    const std::string message =
        fmt::format("{} has no position with {} = {}", game.name, coordinate.name, brief(parts[1]));
    if (coordinate.kind == Bounds::Pile) fail(message + ": a pile is never negative");
    if (coordinate.item_depth > 0) fail(message + ": an item is outside the coordinate's bounds");
    fail(message + ": that is outside the coordinate's bounds");
}

}  // namespace grundy::vm
