#pragma once

#include <string_view>

namespace grundy {

/// The text of games.game, which the build embeds.
std::string_view games_source();

}  // namespace grundy
