#pragma once

// Questions that have no meaning for a position, and the errors that say why.

#include <vector>

#include "base/diagnostic.h"
#include "runtime/tables/question.h"
#include "runtime/value/games/position.h"

namespace grundy {

/// The position has no SG value, though it may well have an outcome.
class NoSgValue : public Error {
public:
    NoSgValue(std::string message, std::string help) : Error(Failure::Runtime, std::move(message), std::move(help)) {}
};

bool has_verdict(const Game& game);
bool has_gain(const Game& game);
bool has_label(const Game& game);
/// Whether a move may lead to a sum, or to another game.
bool is_compound(const Game& game);
/// Whether so many coordinates make a position, with any others at their defaults.
bool takes_coordinates(const Game& game, std::size_t count);

// Each of these throws unless the game's rules allow the question.
void require_sg(const Game& game);
void require_value(const Game& game);
void require_outcome(const Game& game);
void require_score(const Game& game);
/// Of the parts of a sum.
void require_addable(Values parts);

[[noreturn]] void refuse_sg_of_misere(const Value& position);
/// `cycle` ends with its first position again.
[[noreturn]] void refuse_cycle(Question question, const std::vector<Value>& cycle);
[[noreturn]] void refuse_line_of_draw(const Value& position);
[[noreturn]] void refuse_self_dependence(const Value& position);

}  // namespace grundy
