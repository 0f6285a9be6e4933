#include "runtime/vm/coordinates.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "runtime/value/budget.h"
#include "runtime/value/fail.h"
#include "runtime/value/list.h"
#include "runtime/value/operators.h"
#include "runtime/value/print.h"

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
        return left.is_small() && right.is_small() ? left.as_small() < right.as_small() : compare(left, right) < 0;
    };
    const Values items = list.as<List>().items();
    if (!std::is_sorted(items.begin(), items.end(), before)) {
        const std::span<Value> unsorted = mutable_items(list);
        std::sort(unsorted.begin(), unsorted.end(), before);
    }
    return list;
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
    if (coordinate.kind == Bounds::Int && !value.is_int()) fail_on_type(coordinate, value, "an int");
    if (!value.is_int() || compare(value, Value::small(0)) >= 0) return value;
    if (coordinate.kind == Bounds::Pile) return Value::unset();
    const bool in_move = routine.function.kind == ir::Function::Kind::Rules;
    if (coordinate.kind == Bounds::Bookkeeping && in_move && !equal(before, value)) {
        fail(fmt::format("this move makes `{}` negative: {}", coordinate.name, brief(value)),
             fmt::format("declare it as `{0}: int = ...` to allow that, or as `{0}: 0.. = ...` if that is not a move",
                         coordinate.name));
    }
    return value;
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
    fail(message + ": that is outside the coordinate's bounds");
}

}  // namespace grundy::vm
