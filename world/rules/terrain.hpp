// The ground as the seed makes it.
#pragma once

#include <cstdint>

#include "world/shared/game.hpp"

namespace cubes {

/// Makes every patch of both lands. The Meadows have no step that a walker cannot take. The
/// Ashlands are rougher, and strewn with pillars that give cover.
void make_terrain(Level& level, std::uint64_t seed);

}  // namespace cubes
