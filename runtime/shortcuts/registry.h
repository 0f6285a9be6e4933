#pragma once

#include "runtime/solve/method.h"

namespace grundy {

/// Finds every shortcut whose theorem a game's rules meet, the best first: this is MethodSources::shortcuts. It
/// remembers what it has learnt of each family of games.
std::function<Methods(const Subject&)> make_shortcuts();

/// What keeps the shortcuts from positions of this shape, as a clause: this is MethodSources::why_no_shortcut.
std::string why_no_shortcut(const Subject& subject, Values coordinates);

/// The rules as the periodicity theorem needs them, or null: this is MethodSources::cuts.
std::shared_ptr<const Cuts> read_cuts(const Subject& subject);

}  // namespace grundy
