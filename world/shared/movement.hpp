// How a cube moves over the ground. Players and enemies share it.
#pragma once

#include "world/shared/ground.hpp"

namespace cubes {

/// The moving parts of a player or an enemy.
struct Motion {
  Point& at;
  Fixed& rise;
  Fixed& push_x;
  Fixed& push_z;
};

struct MoveIntent {
  /// This tick's own step.
  Point step;
  bool jump = false;
  /// Whether `jump` against a wall climbs it.
  bool can_climb = false;
};

/// One tick of walking, knockback and falling. True if a wall stood in the way.
bool step_motion(const Ground& ground, Motion cube, Fixed side, const MoveIntent& intent);

/// Knocks a cube about `length` towards `angle`.
void apply_knockback(Motion cube, Angle angle, Fixed length);

/// On the ground at the nearest place to `at` that a cube of this side can be.
Point snap_to_ground(const Ground& ground, Point at, Fixed side);

inline Motion motion_of(Player& player) {
  return {player.at, player.rise, player.push_x, player.push_z};
}

}  // namespace cubes
