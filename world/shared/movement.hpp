// Cube physics: walking, jumping, falling and knockback. Shared by players and enemies.
#pragma once

#include "world/shared/ground.hpp"

namespace cubes {

/// References to the position, vertical speed and knockback velocity of a player or an enemy.
struct Motion {
  Point& at;
  Fixed& rise;
  Fixed& push_x;
  Fixed& push_z;
};

struct MoveIntent {
  /// The walking displacement for this tick.
  Point step;
  bool jump = false;
  /// Whether holding `jump` against a wall climbs the wall.
  bool can_climb = false;
};

/// Runs one tick of walking, knockback and falling. True if a wall blocked the cube.
bool step_motion(const Ground& ground, Motion cube, Fixed side, const MoveIntent& intent);

/// Sets a knockback velocity that carries the cube about `length` towards `angle`.
void apply_knockback(Motion cube, Angle angle, Fixed length);

/// Clamps `at` so that a cube of this side is inside the land, and puts it on the ground.
Point snap_to_ground(const Ground& ground, Point at, Fixed side);

inline Motion motion_of(Player& player) {
  return {player.at, player.rise, player.push_x, player.push_z};
}

}  // namespace cubes
