#include "runtime/value/position.h"

#include <memory>

#include "runtime/value/budget.h"
#include "runtime/value/pool.h"

namespace grundy {
namespace {

template <class T, class Fill>
Value make_filled(Fill fill) {
    Value value = pool::make<T>();
    fill(const_cast<T&>(value.as<T>()));
    return value;
}

const Value& without_misere(const Value& position) {
    return position.is<Misere>() ? position.as<Misere>().inner : position;
}

}  // namespace

Value make_game(const GameSignature& signature, bool is_family, Values parameters) {
    return make_filled<Game>([&](Game& game) {
        game.signature = &signature;
        game.is_family = is_family;
        game.parameters.assign(parameters.begin(), parameters.end());
    });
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

Values parts_of(const Value& position) { return position.is<Sum>() ? position.as<Sum>().parts : Values(&position, 1); }

Value make_misere(const Value& position_or_game) {
    if (position_or_game.is<Misere>()) return position_or_game;
    if (!position_or_game.is<Game>()) return pool::make<Misere>(position_or_game);
    const Game& normal = position_or_game.as<Game>();
    if (normal.is_misere()) return position_or_game;
    Value game = make_game(*normal.signature, normal.is_family, normal.parameters);
    const_cast<Game&>(game.as<Game>()).normal = position_or_game;
    return game;
}

const Value& Move::before() const { return parts_of(without_misere(whole))[part]; }

Value Move::result() const {
    const Values old_parts = parts_of(without_misere(whole));
    const Values new_parts = parts_of(after);
    std::vector<Value> parts;
    reserve_memory(old_parts.size() + new_parts.size(), sizeof(Value));
    parts.reserve(old_parts.size() + new_parts.size());
    for (const Values run : {old_parts.first(part), new_parts, old_parts.subspan(part + 1)}) {
        parts.insert(parts.end(), run.begin(), run.end());
    }
    const Value sum = make_sum(std::move(parts));
    return whole.is<Misere>() ? make_misere(sum) : sum;
}

Value make_move(Value whole, std::size_t part, Value after, Value label) {
    return make_filled<Move>([&](Move& move) {
        move.whole = std::move(whole);
        move.part = part;
        move.after = std::move(after);
        move.label = label.is_unset() ? Value::none() : std::move(label);
    });
}

}  // namespace grundy
