#pragma once

#include "runtime/proof/lists/claims.h"

namespace grundy::proof {

/// What `guess` finds with the grammar of lists, and what its formula takes.
struct MeasuredGuess {
    Report report;
    ArgumentTypes types = {};
};

/// On the positions that a ListSampler chooses.
MeasuredGuess guess_on_lists(const Arena& arena, const Compile& compile);
/// On a script's own: any finite collection of positions of the arena's game.
MeasuredGuess guess_on_positions(const Arena& arena, const Value& positions, const Compile& compile);
/// On the tables of a game of ints, whose prime factors are lists too.
MeasuredGuess guess_from_factors(const Arena& arena, const Compile& compile);

}  // namespace grundy::proof
