#include "runtime/value/games/position.h"

#include <memory>

#include "runtime/value/collections/iterate.h"
#include "runtime/value/core/pool.h"
#include "runtime/value/games/sides.h"
#include "runtime/value/games/sum.h"

namespace grundy {
namespace {

template <class T, class Fill>
Value make_filled(Fill fill) {
    Value value = pool::make<T>();
    fill(const_cast<T&>(value.as<T>()));
    return value;
}

}  // namespace

Value make_game(const GameSignature& signature, bool is_family, Values parameters) {
    return make_filled<Game>([&](Game& game) {
        game.signature = &signature;
        game.is_family = is_family;
        game.parameters.assign(parameters.begin(), parameters.end());
    });
}

Value wrap_game(const Game& normal, bool is_misere, std::optional<Player> first) {
    Value wrapped = make_game(*normal.signature, normal.is_family, normal.parameters);
    auto& game = const_cast<Game&>(wrapped.as<Game>());
    game.normal = Value::share(&normal);
    game.misere = is_misere;
    game.first = first;
    return wrapped;
}

Value make_position(const Game& game, Values coordinates) {
    auto* position = ::new (pool::allocate(sizeof(Position) + coordinates.size_bytes()))
        Position(Value::share(&game), coordinates.size());
    std::uninitialized_copy(coordinates.begin(), coordinates.end(), reinterpret_cast<Value*>(position + 1));
    return Value::adopt(position);
}

Value make_sum(std::vector<Value> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    return make_filled<Sum>([&](Sum& sum) { sum.parts = std::move(parts); });
}

Values entries_of(const Value& position) {
    return position.is<Sum>() ? position.as<Sum>().parts : Values(&position, 1);
}

Values parts_of(const Value& position) {
    if (!has_counts(position)) return entries_of(position);
    const auto& sum = position.as<Sum>();
    if (sum.every_copy.is_none()) {
        Value copies = make_empty_list(size_to_allocate(parts_before(position, sum.parts.size())));
        for (std::size_t entry = 0; entry < sum.parts.size(); ++entry) {
            for (std::int64_t left = sum.counts[entry].as_small(); left > 0; --left) {
                poll_budget();
                append(copies, sum.parts[entry]);
            }
        }
        sum.every_copy = std::move(copies);
    }
    return sum.every_copy.as<List>().items();
}

Value make_misere(const Value& position_or_game) {
    if (position_or_game.is<Misere>()) return position_or_game;
    if (position_or_game.is<ToMove>()) {
        return make_to_move(make_misere(position_or_game.as<ToMove>().inner), position_or_game.as<ToMove>().first);
    }
    if (!position_or_game.is<Game>()) return pool::make<Misere>(position_or_game);
    const Game& game = position_or_game.as<Game>();
    return game.is_misere() ? position_or_game : wrap_game(game.in_normal_play(), true, game.first);
}

const Value& Move::before() const { return entries_of(bare_position(whole))[part]; }

Value Move::place() const {
    return (parts_before(bare_position(whole), part) + static_cast<std::int64_t>(copy)).value();
}

Value Move::result() const {
    const Value& old = bare_position(whole);
    const Integer copies_before = static_cast<std::int64_t>(copy);
    SumBuilder parts;
    parts.add_entries(old, 0, part);
    parts.add_copies(before(), copies_before);
    parts.add(after);
    parts.add_copies(before(), count_of(old, part) - copies_before - 1);
    parts.add_entries(old, part + 1, entries_of(old).size());
    const Value sum = std::move(parts).finish();
    if (!whole.is<ToMove>()) return whole.is<Misere>() ? make_misere(sum) : sum;
    const auto& turn = whole.as<ToMove>();
    return make_to_move(turn.inner.is<Misere>() ? make_misere(sum) : sum, again ? turn.first : opponent_of(turn.first));
}

Value make_move(Value whole, std::size_t part, Value after, Value label, std::size_t copy, bool again) {
    return make_filled<Move>([&](Move& move) {
        move.whole = std::move(whole);
        move.part = part;
        move.copy = copy;
        move.after = std::move(after);
        move.label = label.is_unset() ? Value::none() : std::move(label);
        move.again = again;
    });
}

}  // namespace grundy
