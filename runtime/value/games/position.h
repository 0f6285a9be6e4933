#pragma once

// Games, positions, sums and moves, as values. Their rules and tables live in higher layers.

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "runtime/value/core/value.h"
#include "runtime/value/games/player.h"

namespace grundy {

struct Position;

/// The names of a game definition. It outlives every value, and the REPL redefines it in place.
struct GameSignature {
    [[nodiscard]] bool is_partizan() const { return with_turns != nullptr; }

    std::string name;
    std::vector<std::string> parameters;
    std::vector<std::string> coordinates;
    bool has_parameter_list = false;
    int serial = 0;  // Orders definitions of the same name, as when a script hides a library game.
    const GameSignature* with_turns = nullptr;  // Only of a partizan game: see sides.h.
    /// A partizan game of the library may vouch that from some positions on, both sides always have the same moves.
    bool (*is_impartial_at)(const Position&) = nullptr;
};

/// What the solver remembers about a game.
struct GameMemory;

/// `Bash` (a family), `Bash(3)`, `Nim`, or one of these wrapped in `misere`, `left_first` or `right_first`. Equal games
/// that are not wrapped are one object.
struct Game : Object {
    static constexpr Kind kKind = Kind::Game;
    /// The games that sides.h derives from one that a script defines.
    enum class Variant : std::uint8_t { Negative, WithTurns, Defined };

    Game() : Object(kKind) {}
    ~Game() {
        if (variant != Variant::Defined) source.as<Game>().known_variant(variant) = nullptr;
    }

    [[nodiscard]] bool is_wrapped() const { return !normal.is_none(); }
    [[nodiscard]] bool is_misere() const { return misere; }
    /// Without its wrapping.
    [[nodiscard]] const Game& in_normal_play() const { return is_wrapped() ? normal.as<Game>() : *this; }

    [[nodiscard]] bool is_negative() const { return variant == Variant::Negative; }
    [[nodiscard]] const Game& positive() const { return is_negative() ? source.as<Game>() : *this; }
    /// What `mover` is in its rules.
    [[nodiscard]] int mover() const { return is_negative() ? -1 : 1; }
    /// Whether its last coordinate says whose turn it is in a partizan game.
    [[nodiscard]] bool has_turn() const { return positive().variant == Variant::WithTurns; }
    [[nodiscard]] const Game*& known_variant(Variant wanted) const { return variants[static_cast<int>(wanted)]; }

    const GameSignature* signature = nullptr;
    bool is_family = false;  // Its parameters are yet to be given.
    bool misere = false;
    std::optional<Player> first;  // Who moves first, if it says so.
    Variant variant = Variant::Defined;
    std::vector<Value> parameters;
    Value normal;  // If it is wrapped: the game inside.
    Value source;  // If it is a variant: the game that it is derived from.
    mutable std::array<const Game*, 2> variants{};
    mutable GameMemory* memory = nullptr;
};

Value make_game(const GameSignature& signature, bool is_family, Values parameters);
Value wrap_game(const Game& normal, bool is_misere, std::optional<Player> first);

/// One position of one game of normal play. The coordinates follow the header in one block.
struct Position : Object {
    static constexpr Kind kKind = Kind::Position;
    Position(Value game, std::size_t size) : Object(kKind), game_value(std::move(game)), size(size) {}

    [[nodiscard]] const Game& game() const { return game_value.as<Game>(); }
    [[nodiscard]] Values coordinates() const { return {reinterpret_cast<const Value*>(this + 1), size}; }

    Value game_value;
    std::size_t size;
};

/// Checks nothing: the coordinates must be admitted already.
Value make_position(const Game& game, Values coordinates);

/// No Position (`zero`) or two or more, in the order written.
///
/// In a large multiple such as `10**9 * p`, one entry of `parts` stands for many copies in a row. Every count is odd,
/// and a part with several copies has at least two entries. Equal parts cancel in pairs, so the entries alone, each
/// taken once, have the SG value of the whole sum, and are allowed in a sum just when it is. See sum.h.
struct Sum : Object {
    static constexpr Kind kKind = Kind::Sum;
    Sum() : Object(kKind) {}

    std::vector<Value> parts;
    std::vector<Value> counts;  // An int for each part; empty if all would be 1.
    mutable Value every_copy;   // The list behind parts_of(), once that has had to spell the counts out.
};

/// Of Positions; a single one is returned as it is.
Value make_sum(std::vector<Value> parts);
/// The Positions in a Position or a Sum, with every copy of each; valid while `position` is.
Values parts_of(const Value& position);
/// The same, but with a few entries in place of the many copies in a large multiple: see Sum.
Values entries_of(const Value& position);

struct Misere : Object {
    static constexpr Kind kKind = Kind::Misere;
    explicit Misere(Value inner) : Object(kKind), inner(std::move(inner)) {}

    Value inner;  // A Position or a Sum.
};

/// Of any position or Game; one that is misère already stays as it is.
Value make_misere(const Value& position_or_game);

/// `left_first(p)` or `right_first(p)`.
struct ToMove : Object {
    static constexpr Kind kKind = Kind::ToMove;
    ToMove(Value inner, Player first) : Object(kKind), inner(std::move(inner)), first(first) {}

    Value inner;  // A Position, a Sum or a Misere.
    Player first;
};

struct Move : Object {
    static constexpr Kind kKind = Kind::Move;
    Move() : Object(kKind) {}

    [[nodiscard]] const Value& before() const;
    /// The whole new position, built on each call.
    [[nodiscard]] Value result() const;
    /// The index of the part among parts_of(whole), as an int.
    [[nodiscard]] Value place() const;

    Value whole;           // The Position, Sum, Misere or ToMove in which the move is made.
    std::size_t part = 0;  // Among entries_of(whole).
    std::size_t copy = 0;  // Among the copies that this entry stands for.
    Value after;           // A Position, or a Sum in ascending order.
    Value label;
    bool again = false;  // The mover moves again.
};

Value make_move(Value whole, std::size_t part, Value after, Value label, std::size_t copy = 0, bool again = false);

}  // namespace grundy
