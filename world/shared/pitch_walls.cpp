#include "world/shared/pitch_walls.hpp"

#include <algorithm>

namespace cubes::pitch {

void keep_inside(Point& at, Point& speed, Fixed radius, int bounce_percent) {
  // The pitch is symmetric, so this mirrors the body into the quarter where x and z are positive.
  const Point origin{centre.x, 0, centre.z};
  const Point sign{at.x < origin.x ? -1 : 1, 1, at.z < origin.z ? -1 : 1};
  const auto mirror = [sign](Point p) { return Point{p.x * sign.x, p.y, p.z * sign.z}; };
  at = mirror(at - origin);
  speed = mirror(speed);

  const auto push_out = [&](Point outwards, Fixed depth) {
    if (depth <= 0) return;
    at = at - with_length(outwards, depth);
    const Fixed impact = std::max(component(speed, outwards), 0);
    speed = speed - with_length(outwards, impact + impact * bounce_percent / 100);
  };
  constexpr Point across{.x = tile_side};
  constexpr Point lengthwise{.z = tile_side};
  const Fixed max_y_in_goal = goal_height - 2 * radius;

  if (at.z > half_length) {
    push_out(across, at.x + radius - goal_half_width);
    push_out(lengthwise, at.z + radius - half_length - goal_depth);
    if (at.y > max_y_in_goal) {
      at.y = max_y_in_goal;
      speed.y = std::min(speed.y, 0);
    }
  } else if (at.x < goal_half_width && at.y <= max_y_in_goal) {
    const Point post{goal_half_width, 0, half_length};
    if (within(at, post, radius)) push_out(post - at, radius - distance(at, post));
  } else {
    const Point diagonal = across + lengthwise;
    const Point on_cut{half_width - corner_cut, 0, half_length};
    push_out(across, at.x + radius - half_width);
    push_out(lengthwise, at.z + radius - half_length);
    push_out(diagonal, component(at - on_cut, diagonal) + radius);
  }

  at = mirror(at) + origin;
  speed = mirror(speed);
}

}  // namespace cubes::pitch
