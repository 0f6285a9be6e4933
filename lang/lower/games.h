#pragma once

#include "lang/lower/context.h"

namespace grundy::lower {

/// A Game, as its Bind, Construct and Rules functions; returns its index in the module.
int lower_game(ModuleContext& module, names::TopStatement definition);

/// The two lists of a Game; the first is empty unless it is a family.
std::span<const Node> parameters_of(const Node& game);
inline std::span<const Node> coordinates_of(const Node& game) { return game[game.size() - 2].children; }

}  // namespace grundy::lower
