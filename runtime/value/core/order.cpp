// Equality, `<` and the one total order.

#include <algorithm>
#include <cmath>
#include <compare>
#include <tuple>

#include "base/setting.h"
#include "runtime/value/collections/key_table.h"
#include "runtime/value/collections/range.h"
#include "runtime/value/core/callable.h"
#include "runtime/value/core/operator_errors.h"
#include "runtime/value/core/sort.h"
#include "runtime/value/core/walk.h"
#include "runtime/value/forms/form_value.h"
#include "runtime/value/games/position.h"
#include "runtime/value/games/sum.h"
#include "runtime/value/numbers/arithmetic.h"

namespace grundy {
namespace {

using Ordering = std::weak_ordering;

/// Kinds that sort among each other count as one.
Kind sorting_kind(const Value& value) {
    const Kind kind = value.kind();
    if ((kind >= Kind::Bool && kind <= Kind::Float) || kind == Kind::Form) return Kind::Int;
    return kind == Kind::Sum ? Kind::Position : kind;
}

/// Positions come straight after maps.
int sorting_rank(Kind kind) {
    const bool is_late = kind >= Kind::Range && (kind < Kind::Position || kind > Kind::ToMove);
    return static_cast<int>(kind) + (is_late ? static_cast<int>(Kind::Move) : 0);
}

bool either_is_form(const Value& left, const Value& right) { return left.is<FormValue>() || right.is<FormValue>(); }

bool is_nan(const Value& value) { return value.is<Float>() && std::isnan(value.as<Float>().number); }

class Comparison {
public:
    Ordering order(const Value& left, const Value& right) {
        if (left.is_small() && right.is_small()) return left.as_small() <=> right.as_small();
        return left.bits() == right.bits() ? Ordering::equivalent : order_by_kind(left, right);
    }

    /// As order() == 0, but without sorting sets and maps.
    bool same(const Value& left, const Value& right) {
        if (left.bits() == right.bits()) return true;
        if (left.is_small() && right.is_small()) return false;
        if (left.kind() == right.kind()) {
            if (left.is<List>()) return same_items(left.as<List>().items(), right.as<List>().items());
            if (left.kind() == Kind::Set || left.kind() == Kind::Map) return same_tables(left, right);
            if (left.is<FormValue>()) return left.as<FormValue>().form == right.as<FormValue>().form;
        }
        if (either_is_form(left, right)) return false;
        return std::is_eq(order_by_kind(left, right));
    }

    /// What `<` and `<=` go by.
    std::partial_ordering magnitude(const Value& left, const Value& right, bool are_items = false) {
        const Kind kind = sorting_kind(left);
        if (either_is_form(left, right)) {
            if (are_form_operands(left, right)) return compare_as_games(left, right);
        } else if (kind == sorting_kind(right)) {
            if (kind == Kind::List) return magnitude_of_lists(left.as<List>().items(), right.as<List>().items());
            if (kind == Kind::Set) return inclusion(left, right);
            if (is_nan(left) || is_nan(right)) return std::partial_ordering::unordered;
            if (kind == Kind::Int || kind == Kind::String) return order(left, right);
        }
        if (are_items && same(left, right)) return std::partial_ordering::equivalent;
        fail_unordered(left, right);
    }

private:
    Ordering order_by_kind(const Value& left, const Value& right) {
        const Kind kind = sorting_kind(left);
        if (kind != sorting_kind(right)) return sorting_rank(kind) <=> sorting_rank(sorting_kind(right));
        switch (kind) {
            case Kind::Int: return either_is_form(left, right) ? sort_forms(left, right) : order_numbers(left, right);
            case Kind::String: return string_text(left) <=> string_text(right);
            case Kind::List: return order_items(left.as<List>().items(), right.as<List>().items());
            case Kind::Set: return order_items(set_members(left), set_members(right));
            case Kind::Map: return order_maps(left, right);
            case Kind::Range: return order_ranges(left.as<Range>(), right.as<Range>());
            case Kind::Game: return order_games(left.as<Game>(), right.as<Game>());
            case Kind::Position: return order_positions(left, right);
            case Kind::Misere: return order(left.as<Misere>().inner, right.as<Misere>().inner);
            case Kind::ToMove: return order_to_move(left.as<ToMove>(), right.as<ToMove>());
            case Kind::Move: return order_moves(left.as<Move>(), right.as<Move>());
            default: return order_opaque(left.as<Opaque>(), right.as<Opaque>());
        }
    }

    [[nodiscard]] Ordering order_numbers(const Value& left, const Value& right) const {
        const Ordering by_value = compare_numbers(left, right) <=> 0;
        return std::is_eq(by_value) && tells_types_apart_ ? left.kind() <=> right.kind() : by_value;
    }

    Ordering order_items(Values left, Values right) {
        walk_.enter(left.size());
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
            if (const Ordering result = order(left[i], right[i]); std::is_neq(result)) return result;
        }
        return left.size() <=> right.size();
    }

    /// As lists of [key, value] do.
    Ordering order_maps(const Value& left, const Value& right) {
        const Values left_keys = map_keys(left);
        const Values right_keys = map_keys(right);
        walk_.enter(left_keys.size());
        for (std::size_t i = 0; i < std::min(left_keys.size(), right_keys.size()); ++i) {
            Ordering result = order(left_keys[i], right_keys[i]);
            if (std::is_eq(result)) result = order(*map_find(left, left_keys[i]), *map_find(right, right_keys[i]));
            if (std::is_neq(result)) return result;
        }
        return left_keys.size() <=> right_keys.size();
    }

    Ordering order_ranges(const Range& left, const Range& right) {
        const Value left_range = canonical_range(left);
        const Value right_range = canonical_range(right);
        const auto& a = left_range.as<Range>();
        const auto& b = right_range.as<Range>();
        return order_items({{a.first, a.last, a.step}}, {{b.first, b.last, b.step}});
    }

    Ordering order_games(const Game& left, const Game& right) {
        if (&left == &right) return Ordering::equivalent;
        const auto names = [](const Game& game) {
            return std::tuple(std::string_view(game.signature->name), game.signature->serial, game.is_misere(),
                              !game.is_family, game.first, game.is_negative());
        };
        const Ordering by_names = names(left) <=> names(right);
        return std::is_neq(by_names) ? by_names : order_items(left.parameters, right.parameters);
    }

    Ordering order_positions(const Value& left, const Value& right) {
        if (left.is<Position>() && right.is<Position>()) {
            const auto& a = left.as<Position>();
            const auto& b = right.as<Position>();
            const Ordering by_game = order_games(a.game(), b.game());
            return std::is_neq(by_game) ? by_game : order_items(a.coordinates(), b.coordinates());
        }
        if (has_counts(left) || has_counts(right)) {
            return order_multiples(ascending_multiples_in(left), ascending_multiples_in(right));
        }
        Value left_storage;
        Value right_storage;
        return order_items(ascending_parts(left, left_storage), ascending_parts(right, right_storage));
    }

    /// As the lists of all their copies would sort.
    Ordering order_multiples(const std::vector<Multiple>& left, const std::vector<Multiple>& right) {
        walk_.enter(left.size());
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
            if (const Ordering result = order(left[i].part, right[i].part); std::is_neq(result)) return result;
            // The list with fewer copies either ends there, or goes on with a greater part.
            if (left[i].count < right[i].count) return i + 1 == left.size() ? Ordering::less : Ordering::greater;
            if (left[i].count > right[i].count) return i + 1 == right.size() ? Ordering::greater : Ordering::less;
        }
        return left.size() <=> right.size();
    }

    Values ascending_parts(const Value& position, Value& storage) {
        const Values parts = parts_of(position);
        walk_.enter(parts.size());
        if (std::is_sorted(parts.begin(), parts.end(), [&](auto& a, auto& b) { return std::is_lt(order(a, b)); })) {
            return parts;
        }
        storage = sorted_list(parts);
        return storage.as<List>().items();
    }

    Ordering order_to_move(const ToMove& a, const ToMove& b) {
        const Ordering by_position = order(a.inner, b.inner);
        return std::is_neq(by_position) ? by_position : b.first <=> a.first;
    }

    Ordering order_moves(const Move& a, const Move& b) {
        if (const Ordering by_place = order(a.place(), b.place()); std::is_neq(by_place)) return by_place;
        return order_items({{a.before(), a.after, a.label, Value::boolean(a.again), a.whole}},
                           {{b.before(), b.after, b.label, Value::boolean(b.again), b.whole}});
    }

    Ordering order_opaque(const Opaque& left, const Opaque& right) {
        if (left.origin() != right.origin()) return left.origin() <=> right.origin();
        const Setting telling(tells_types_apart_, true);
        return order_items(left.ingredients(), right.ingredients());
    }

    bool same_items(Values left, Values right) {
        if (left.size() != right.size()) return false;
        if (left.data() == right.data()) return true;
        walk_.enter(left.size());
        return std::equal(left.begin(), left.end(), right.begin(), [&](auto& a, auto& b) { return same(a, b); });
    }

    bool same_tables(const Value& left, const Value& right) {
        const auto& a = left.as<KeyTable>();
        const auto& b = right.as<KeyTable>();
        if (a.size() != b.size()) return false;
        if (!a.is_ascending() || !b.is_ascending()) {
            check_stack();  // Each search starts a walk of its own.
            return included(left, right);
        }
        return same_items(a.keys(), b.keys()) && (left.kind() == Kind::Set || same_items(a.values(), b.values()));
    }

    /// Of two sets, or of the entries of two maps.
    bool included(const Value& left, const Value& right) {
        const auto& part = left.as<KeyTable>();
        const auto& whole = right.as<KeyTable>();
        for (std::size_t i = 0; i < part.size(); ++i) {
            walk_.enter(1);
            const std::size_t place = whole.find(part.keys()[i]);
            if (place == KeyTable::kAbsent) return false;
            if (left.kind() == Kind::Map && !same(part.values()[i], whole.values()[place])) return false;
        }
        return true;
    }

    std::partial_ordering inclusion(const Value& left, const Value& right) {
        const std::strong_ordering by_size = left.as<KeyTable>().size() <=> right.as<KeyTable>().size();
        const bool are_nested = std::is_lteq(by_size) ? included(left, right) : included(right, left);
        return are_nested ? by_size : std::partial_ordering::unordered;
    }

    std::partial_ordering magnitude_of_lists(Values left, Values right) {
        walk_.enter(left.size());
        for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i) {
            if (left[i].bits() == right[i].bits()) continue;
            if (const auto result = magnitude(left[i], right[i], true); std::is_neq(result)) return result;
        }
        return left.size() <=> right.size();
    }

    Walk walk_;
    /// Functions that captured 1, true and float(1) behave differently.
    bool tells_types_apart_ = false;
};

}  // namespace

bool equal_items(const Value& left, const Value& right) { return Comparison().same(left, right); }

bool equal(const Value& left, const Value& right) { return !is_nan(left) && equal_items(left, right); }

bool less(const Value& left, const Value& right) { return std::is_lt(Comparison().magnitude(left, right)); }

bool less_equal(const Value& left, const Value& right) { return std::is_lteq(Comparison().magnitude(left, right)); }

int compare(const Value& left, const Value& right) {
    const Ordering result = Comparison().order(left, right);
    return std::is_lt(result) ? -1 : std::is_gt(result) ? 1 : 0;
}

Value sorted_list(Values items) {
    Value list = make_list(items);
    const std::span<Value> sorted = mutable_items(list);
    std::sort(sorted.begin(), sorted.end(), [](const Value& left, const Value& right) {
        poll_budget();
        return sorts_before(left, right);
    });
    return list;
}

}  // namespace grundy
