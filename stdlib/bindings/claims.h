#pragma once

// What `check`, `prove`, `guess` and `assume` share: their arguments, and the choice of how a claim is tested.

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/interpreter/context.h"
#include "runtime/proof/lists/claims.h"
#include "runtime/vm/builtin.h"

namespace grundy {

/// Of the game itself, if `game` is a copy that `assume` has made. It checks that the game has such answers.
proof::Arena arena_argument(Context& context, const Value& game, Question::Kind kind, std::string_view function);

/// The arena of the starting positions, unless every coordinate has a default: then it names the lists.
proof::Arena with_lists_named(const proof::Arena& whole);
/// The same, if the other coordinates are at their defaults in all of this list of positions; else the whole arena.
proof::Arena arena_for_positions(const proof::Arena& whole, const Value& positions);

/// Null if no coordinate that must be given is one.
const ir::Coordinate* list_of_lists_in(const proof::Arena& arena);

/// "losing" or "outcome", "sg" or "score".
Question::Kind kind_argument(const Value& value, std::string_view function);
double seconds_argument(const Value& value, std::string_view function);
void require_prover(const Context& context, std::string_view function);
proof::Compile formula_compiler(Context& context);

/// Runs a question that chooses its own ints, and adds advice to an error in rules that cannot take those.
proof::Report asked_of_ints(const proof::Arena& arena, std::string_view function,
                            const std::function<proof::Report()>& ask);

/// What `guess` has given.
struct Guessed {
    Guessed(const Value& answer, std::string_view function);

    std::string formula;
    Question::Kind kind;
    bool is_proved;  // So it says. Nothing may rest on this.
};

/// A game and a claim about it: a function, or an answer of `guess`.
class GivenClaim {
public:
    struct Keywords {
        const Value &losing, &sg, &score;
    };

    /// Unless `positions` is none, the claim is tested on those.
    GivenClaim(Context& context, const Value& game, const Keywords& claims, const Value& positions,
               std::string_view caller);

    /// A lambda as it was written, or the name of any other function.
    [[nodiscard]] std::string source() const;
    /// Unknown if there is no position to test.
    [[nodiscard]] proof::Report check(std::int64_t up_to) const;
    [[nodiscard]] proof::Report prove(double seconds) const;

    std::optional<Guessed> guessed;
    Value function;
    proof::Arena arena;

private:
    Context& context_;
    Value positions_;
    std::string_view caller_;
};

/// The builtin `assume`.
Value assume_claim(Context& context, Arguments arguments);

}  // namespace grundy
