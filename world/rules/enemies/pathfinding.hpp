// Pathfinding for enemies, over the current terrain.
#pragma once

#include <vector>

#include "world/shared/ground.hpp"

namespace cubes {

/// Whether a cube can walk from `from` to `to` in a straight line, without jumping.
bool is_straight_walk(const Ground& ground, Point from, Point to);

/// Returns the path in reverse order: the next tile is last. A step may go up two levels, or
/// through any unprotected wall if `breaks_walls`. The search is bounded: if it does not reach
/// `to`, the path leads to the nearest tile that it visited.
std::vector<Tile> find_path(const Ground& ground, Tile from, Tile to, bool breaks_walls);

}  // namespace cubes
