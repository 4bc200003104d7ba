#include "world/shared/movement.hpp"

#include <algorithm>

namespace cubes {
namespace {

constexpr Fixed gravity = 8;
// Enough to jump two levels.
constexpr Fixed jump_speed = 135;
constexpr Fixed max_fall_speed = 400;
constexpr Fixed climb_speed = 28;
// A step up takes a few ticks, so that it does not look like a jolt.
constexpr Fixed step_up_speed = level_height / 4;
// Knockback loses 1/knockback_decay of its speed each tick.
constexpr int knockback_decay = 8;

Fixed clamp_to_land(Fixed coordinate, const Map& map, Fixed side) {
  return std::clamp(coordinate, side / 2, map.size * tile_side - side / 2);
}

// Moves along one axis, stopping at any tile higher than `max_floor`. True if a wall stopped the
// move.
bool move_along_axis(const Ground& ground, Point& at, Fixed Point::* axis, Fixed delta, Fixed side,
                     Fixed max_floor) {
  if (delta == 0) return false;

  Point next = at;
  next.*axis = clamp_to_land(at.*axis + delta, ground.map(), side);
  const std::optional<Fixed> floor = ground.floor(next, side);
  if (floor && *floor <= max_floor) {
    at = next;
    return false;
  }

  const Fixed front = delta > 0 ? next.*axis + side / 2 - 1 : next.*axis - side / 2;
  const Fixed wall = floor_divide(front, tile_side) * tile_side;
  at.*axis = delta > 0 ? wall - side / 2 : wall + tile_side + side / 2;
  return floor.has_value();
}

}  // namespace

bool step_motion(const Ground& ground, Motion cube, Fixed side, const MoveIntent& intent) {
  const std::optional<Fixed> floor_before = ground.floor(cube.at, side);
  if (!floor_before) return false;

  const bool standing = cube.at.y <= *floor_before;
  const Fixed max_floor = standing ? *floor_before + level_height : cube.at.y;
  const bool wall_x =
      move_along_axis(ground, cube.at, &Point::x, intent.step.x + cube.push_x, side, max_floor);
  const bool wall_z =
      move_along_axis(ground, cube.at, &Point::z, intent.step.z + cube.push_z, side, max_floor);
  cube.push_x = wall_x ? 0 : cube.push_x * (knockback_decay - 1) / knockback_decay;
  cube.push_z = wall_z ? 0 : cube.push_z * (knockback_decay - 1) / knockback_decay;

  const Fixed floor = ground.floor(cube.at, side).value_or(*floor_before);
  if (cube.at.y < floor) {
    cube.at.y = std::min(cube.at.y + step_up_speed, floor);
    cube.rise = 0;
    return wall_x || wall_z;
  }

  if (intent.jump && standing) cube.rise = jump_speed;
  if (intent.jump && intent.can_climb && (wall_x || wall_z)) {
    cube.rise = std::max(cube.rise, climb_speed);
  }

  cube.at.y = std::max(cube.at.y + cube.rise, floor);
  cube.rise = cube.at.y == floor ? 0 : std::max(cube.rise - gravity, -max_fall_speed);
  return wall_x || wall_z;
}

void apply_knockback(Motion cube, Angle angle, Fixed length) {
  const Point push = along(angle, length / knockback_decay);
  cube.push_x = push.x;
  cube.push_z = push.z;
}

Point snap_to_ground(const Ground& ground, Point at, Fixed side) {
  at.x = clamp_to_land(at.x, ground.map(), side);
  at.z = clamp_to_land(at.z, ground.map(), side);
  at.y = ground.floor(at, side).value_or(0);
  return at;
}

}  // namespace cubes
