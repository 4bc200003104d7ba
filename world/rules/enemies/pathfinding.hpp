// Finds an enemy's way over the ground as it is now.
#pragma once

#include <vector>

#include "world/shared/ground.hpp"

namespace cubes {

/// Whether a walker gets there in a straight line, with no jump.
bool is_straight_walk(const Ground& ground, Point from, Point to);

/// The tiles to cross, the next one last. A step may go up two levels, or through any wall that can
/// be dug if `breaks_walls`. The search is bounded: if it finds no way, the route leads as near as
/// it came.
std::vector<Tile> find_path(const Ground& ground, Tile from, Tile to, bool breaks_walls);

}  // namespace cubes
