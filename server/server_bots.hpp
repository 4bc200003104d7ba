// The bots that a server runs itself, as players with no connection.
#pragma once

#include "world/rules/rules.hpp"

namespace hosting {

/// Adds up to `count` bots, which play whichever mode the server is in. They have no key, so they
/// are never saved, and they do not chat. `rules` must be those of the world's server.
void add_bots(cubes::World& world, const cubes::CubeRules& rules, int count);

}  // namespace hosting
