// Generates the terrain from a seed.
#pragma once

#include <cstdint>

#include "world/shared/game.hpp"

namespace cubes {

/// Generates every patch of both lands. In the Meadows, no step is too high to walk up. The
/// Ashlands are rougher, and have scattered pillars that give cover.
void make_terrain(Level& level, std::uint64_t seed);

}  // namespace cubes
