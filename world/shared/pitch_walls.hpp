// Collisions with the pitch's boards, posts and nets.
#pragma once

#include "world/shared/pitch.hpp"

namespace cubes::pitch {

/// Moves a round body out of any wall, and turns its speed away from that wall. `at.y` is the
/// height above the floor. The body must not have moved further than its radius since the last
/// call.
void keep_inside(Point& at, Point& speed, Fixed radius, int bounce_percent);

}  // namespace cubes::pitch
